//! What the actors share for getting over a panic, and for having one when a test asks.

use std::ops::ControlFlow;

use bankshot_rules::PlayerId;
use kameo::{error::PanicError, prelude::*};

/// A tick that panics this many times in a row would never stop doing so.
const ATTEMPTS: usize = 3;

/// One of a room's actors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Match,
    ProjectilePool,
    Swarm,
    Player(PlayerId),
    BotBrain(PlayerId),
    Peer(PlayerId),
}

/// Makes an actor panic once, in the middle of its work for the next tick.
pub(crate) struct Arm;

#[derive(Default)]
pub(crate) struct Tripwire {
    is_armed: bool,
}

impl Tripwire {
    pub(crate) fn arm(&mut self) {
        self.is_armed = true;
    }

    pub(crate) fn cross(&mut self) {
        assert!(!std::mem::take(&mut self.is_armed), "a test asked for this crash");
    }
}

/// Lets these actors, which each have a `tripwire`, take [`Arm`].
macro_rules! can_be_armed {
    ($($actor:ty),*) => {$(
        impl Message<Arm> for $actor {
            type Reply = ();

            async fn handle(&mut self, _: Arm, _: &mut Context<Self, ()>) {
                self.tripwire.arm();
            }
        }
    )*};
}

can_be_armed!(
    crate::bot_brain::BotBrain,
    crate::host::Host,
    crate::peer::Peer,
    crate::player::Player,
    crate::projectile_pool::ProjectilePool,
    crate::swarm::Swarm
);

/// The end of an actor's `on_panic`, once it has put itself back in order: the match goes on.
pub(crate) fn carry_on<A: Actor>(error: &PanicError) -> ControlFlow<ActorStopReason> {
    tracing::error!(actor = A::name(), %error, "an actor panicked, and carries on from the last frame");
    ControlFlow::Continue(())
}

/// Asks again while the actor panics. One that does not get over it is stopped.
pub(crate) async fn insist<A: Actor + Message<M>, M: Copy + Send + 'static>(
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
