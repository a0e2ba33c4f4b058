//! What the actors share for getting over a panic.

use std::ops::ControlFlow;

use kameo::{error::PanicError, prelude::*};

/// A tick that fails this many times in a row would never stop doing so.
const ATTEMPTS: usize = 3;

/// An actor panicked in the middle of a tick, which has to be run again.
#[derive(Debug)]
pub(crate) struct TickFailed;

impl<M, E> From<SendError<M, E>> for TickFailed {
    fn from(_: SendError<M, E>) -> Self {
        Self
    }
}

/// The end of an actor's `on_panic`, once it has put itself back in order: the match goes on.
pub(crate) fn carry_on<A: Actor>(error: &PanicError) -> ControlFlow<ActorStopReason> {
    tracing::error!(actor = A::name(), %error, "an actor panicked, and carries on from the last frame");
    ControlFlow::Continue(())
}

/// Asks again while the actor fails. One that does not get over it is stopped.
pub(crate) async fn ask_with_retries<A: Actor + Message<M>, M: Copy + Send + 'static>(
    actor: &ActorRef<A>,
    message: M,
) -> Option<<A::Reply as Reply>::Ok> {
    for _ in 0..ATTEMPTS {
        if let Ok(answer) = actor.ask(message).await {
            return Some(answer);
        }
    }
    actor.kill();
    None
}
