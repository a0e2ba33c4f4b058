//! Every live shot and bomb of a room.

use std::{ops::ControlFlow, sync::Arc};

use bankshot_rules::{Clashes, Launch, Orb, Pool, Stage, Tick};
use kameo::{error::Infallible, prelude::*};

#[derive(Default)]
pub(crate) struct ProjectilePool(Pool);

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
        self.0.clear();
        Ok(crate::carry_on::<Self>(&error))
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
        let clashes = self.0.sweep(sweep.tick, &sweep.launches, &sweep.orbs, &sweep.stage);
        Flown { clashes, live: self.0.clone() }
    }
}

/// Starts again from these shots and bombs.
pub(crate) struct Refill(pub(crate) Pool);

impl Message<Refill> for ProjectilePool {
    type Reply = ();

    async fn handle(&mut self, Refill(live): Refill, _: &mut Context<Self, ()>) {
        self.0.refill(&live);
    }
}
