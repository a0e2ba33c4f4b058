//! Every live shot and bomb of a room.

use std::{ops::ControlFlow, sync::Arc};

use bankshot_rules::{Clashes, Launch, Orb, Pool, Stage, Tick};
use kameo::{error::Infallible, prelude::*};

use crate::crash::{Tripwire, carry_on};

#[derive(Default)]
pub(crate) struct ProjectilePool {
    live: Pool,
    pub(crate) tripwire: Tripwire,
}

impl Actor for ProjectilePool {
    type Args = Self;
    type Error = Infallible;

    async fn on_start(pool: Self, _: ActorRef<Self>) -> Result<Self, Infallible> {
        Ok(pool)
    }

    /// The `Match` sees its ask fail, and sends the last frame's shots.
    async fn on_panic(
        &mut self,
        _: WeakActorRef<Self>,
        error: PanicError,
    ) -> Result<ControlFlow<ActorStopReason>, Infallible> {
        self.live.clear();
        Ok(carry_on::<Self>(&error))
    }
}

/// The sweep phase.
pub(crate) struct Sweep {
    pub(crate) tick: Tick,
    pub(crate) launches: Vec<Launch>,
    pub(crate) orbs: Vec<Orb>,
    pub(crate) stage: Arc<Stage>,
}

#[derive(Reply)]
pub(crate) struct Flown {
    pub(crate) clashes: Clashes,
    pub(crate) live: Pool,
}

impl Message<Sweep> for ProjectilePool {
    type Reply = Flown;

    async fn handle(&mut self, sweep: Sweep, _: &mut Context<Self, Flown>) -> Flown {
        let clashes = self.live.sweep(sweep.tick, &sweep.launches, &sweep.orbs, &sweep.stage);
        self.tripwire.cross();
        Flown { clashes, live: self.live.clone() }
    }
}

/// Starts again from these shots and bombs.
pub(crate) struct Refill(pub(crate) Pool);

impl Message<Refill> for ProjectilePool {
    type Reply = ();

    async fn handle(&mut self, Refill(live): Refill, _: &mut Context<Self, ()>) {
        self.live.refill(&live);
    }
}
