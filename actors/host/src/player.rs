//! One seat: its orb and its inputs. It outlives its connection.

use std::{ops::ControlFlow, sync::Arc};

use bankshot_rules::{Effect, Input, InputQueue, Launch, Orb, Stage, Tick};
use glam::Vec2;
use kameo::{error::Infallible, prelude::*};

use crate::crash::{Tripwire, carry_on};

pub(crate) struct Player {
    orb: Orb,
    queue: InputQueue,
    /// The input of the tick in progress.
    input: Input,
    pub(crate) tripwire: Tripwire,
}

impl Player {
    pub(crate) fn new(orb: Orb, next_tick: Tick) -> Self {
        let queue = InputQueue::starting_at(next_tick);
        Self { orb, queue, input: Input::default(), tripwire: Tripwire::default() }
    }
}

impl Actor for Player {
    type Args = Self;
    type Error = Infallible;

    async fn on_start(player: Self, _: ActorRef<Self>) -> Result<Self, Infallible> {
        Ok(player)
    }

    /// The `Match` sees its ask fail, and sends the last frame's orb.
    async fn on_panic(
        &mut self,
        _: WeakActorRef<Self>,
        error: PanicError,
    ) -> Result<ControlFlow<ActorStopReason>, Infallible> {
        self.input = Input::default();
        Ok(carry_on::<Self>(&error))
    }
}

/// Inputs from a `Peer` or a `BotBrain`. The player cannot tell which.
pub(crate) struct Steer(pub(crate) Vec<(Tick, Input)>);

impl Message<Steer> for Player {
    type Reply = ();

    async fn handle(&mut self, Steer(inputs): Steer, _: &mut Context<Self, ()>) {
        for (tick, input) in inputs {
            self.queue.offer(tick, input);
        }
    }
}

/// The move phase. Outside play an orb only turns its barrel.
pub(crate) struct Move {
    pub(crate) tick: Tick,
    pub(crate) is_live: bool,
    pub(crate) stage: Arc<Stage>,
}

#[derive(Reply)]
pub(crate) struct Moved(pub(crate) Orb);

impl Message<Move> for Player {
    type Reply = Moved;

    async fn handle(&mut self, message: Move, _: &mut Context<Self, Moved>) -> Moved {
        self.input = self.queue.take(message.tick);
        if message.is_live {
            self.orb.walk(self.input, &message.stage);
        } else if self.queue.is_fresh() {
            self.orb.aim = self.input.aim;
        }
        Moved(self.orb)
    }
}

/// The act phase, from where separating the orbs has left this one.
pub(crate) struct Act {
    pub(crate) tick: Tick,
    pub(crate) position: Vec2,
    pub(crate) stage: Arc<Stage>,
}

#[derive(Reply)]
pub(crate) struct Acted {
    pub(crate) orb: Orb,
    pub(crate) launch: Option<Launch>,
}

impl Message<Act> for Player {
    type Reply = Acted;

    async fn handle(&mut self, message: Act, _: &mut Context<Self, Acted>) -> Acted {
        self.orb.position = message.position;
        let launch = self.orb.act(self.input, &message.stage, message.tick);
        if let Some(movement) = self.queue.upcoming().filter(|_| self.orb.is_alive()) {
            // Other screens predict the orb from this, and the sooner they learn of a turn the better.
            self.orb.movement = movement;
        }
        self.tripwire.cross();
        Acted { orb: self.orb, launch }
    }
}

/// A ruling of the referee's.
pub(crate) struct Apply {
    pub(crate) effect: Effect,
    pub(crate) stage: Arc<Stage>,
}

impl Message<Apply> for Player {
    type Reply = ();

    async fn handle(&mut self, message: Apply, _: &mut Context<Self, ()>) {
        self.orb.apply(message.effect, &message.stage.content);
    }
}

/// Starts again from this orb.
pub(crate) struct Restore(pub(crate) Orb);

impl Message<Restore> for Player {
    type Reply = ();

    async fn handle(&mut self, Restore(orb): Restore, _: &mut Context<Self, ()>) {
        self.orb = orb;
    }
}
