//! Every drone of a room.

use std::{ops::ControlFlow, sync::Arc};

use bankshot_rules::{Attacks, Drone, Hunted, Orb, Stage, Tick};
use kameo::{error::Infallible, prelude::*};

use crate::crash::{Tripwire, carry_on};

pub(crate) struct Swarm {
    drones: bankshot_rules::Swarm,
    pub(crate) tripwire: Tripwire,
}

impl Swarm {
    pub(crate) fn new(drones: bankshot_rules::Swarm) -> Self {
        Self { drones, tripwire: Tripwire::default() }
    }
}

impl Actor for Swarm {
    type Args = Self;
    type Error = Infallible;

    async fn on_start(swarm: Self, _: ActorRef<Self>) -> Result<Self, Infallible> {
        Ok(swarm)
    }

    /// The `Match` sees its ask fail, and sends the last frame's drones.
    async fn on_panic(
        &mut self,
        _: WeakActorRef<Self>,
        error: PanicError,
    ) -> Result<ControlFlow<ActorStopReason>, Infallible> {
        Ok(carry_on::<Self>(&error))
    }
}

/// The swarm's phase.
pub(crate) struct Hunt {
    pub(crate) tick: Tick,
    pub(crate) attacks: Attacks,
    pub(crate) orbs: Vec<Orb>,
    pub(crate) stage: Arc<Stage>,
}

#[derive(Reply)]
pub(crate) struct Swarmed {
    pub(crate) hunted: Hunted,
    pub(crate) drones: Vec<Drone>,
}

impl Message<Hunt> for Swarm {
    type Reply = Swarmed;

    async fn handle(&mut self, hunt: Hunt, _: &mut Context<Self, Swarmed>) -> Swarmed {
        let hunted = self.drones.hunt(hunt.tick, &hunt.attacks, &hunt.orbs, &hunt.stage);
        self.tripwire.cross();
        Swarmed { hunted, drones: self.drones.drones().to_vec() }
    }
}

/// Starts again from this swarm.
pub(crate) struct Regroup(pub(crate) bankshot_rules::Swarm);

impl Message<Regroup> for Swarm {
    type Reply = ();

    async fn handle(&mut self, Regroup(swarm): Regroup, _: &mut Context<Self, ()>) {
        self.drones = swarm;
    }
}
