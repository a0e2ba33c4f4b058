//! The `Match`'s dealings with its `Swarm`.

use bankshot_rules::{Attacks, Drone, Fact, Launch, Shot, ShotId, Struck};
use kameo::prelude::*;

use super::Match;
use crate::swarm::{Hunt, Regroup, Swarm, Swarmed};

pub(super) struct Drones {
    seed: u64,
    /// It is spawned for the first tick that needs it, from `seen`.
    pub(super) swarm: Option<ActorRef<Swarm>>,
    /// The swarm's last answer.
    pub(super) seen: Vec<Drone>,
}

impl Drones {
    pub(super) fn new(seed: u64, seen: Vec<Drone>) -> Self {
        Self { seed, swarm: None, seen }
    }

    /// Stops the swarm, as its last reference drops.
    pub(super) fn clear(&mut self) {
        self.go_back_to(Vec::new());
    }

    pub(super) fn go_back_to(&mut self, seen: Vec<Drone>) {
        *self = Self::new(self.seed, seen);
    }
}

impl Match {
    /// The shots that may strike a drone in this tick, in a mode that has any. Call it before the sweep.
    pub(super) fn shots_at_drones(&self, launches: &[Launch]) -> Option<Vec<Shot>> {
        self.stage.mode().waves?;
        let fired = launches.iter().flat_map(|launch| launch.shots(&self.stage.content));
        Some(self.live.shots().iter().copied().chain(fired).collect())
    }

    pub(super) async fn hunt(&mut self, attacks: Attacks) -> Vec<Fact> {
        let swarm = match self.drones.swarm.clone() {
            Some(swarm) => swarm,
            None => self.drones.swarm.insert(Swarm::spawn(Swarm::new(self.last_swarm()))).clone(),
        };
        let (orbs, stage) = (self.seats.orbs.clone(), self.stage.clone());
        let Ok(Swarmed { hunted, drones }) =
            swarm.ask(Hunt { tick: self.tick, attacks, orbs, stage }).await
        else {
            swarm.tell(Regroup(self.last_swarm())).await.ok();
            return Vec::new();
        };
        self.drones.seen = drones;

        let flying = self.live.shots().len();
        for strike in &hunted.strikes {
            if let Struck::Blocked { number, pellet } = strike.struck {
                self.live.end(ShotId { shooter: strike.player, number, pellet });
            }
        }
        if self.live.shots().len() < flying {
            self.refill_pool().await;
        }
        let ruling = self.referee.resolve_hunt(&mut self.seats.orbs, hunted, &self.stage);
        self.enforce(ruling).await
    }

    /// The swarm as the last frame has it.
    fn last_swarm(&self) -> bankshot_rules::Swarm {
        let (seed, wave) =
            (self.drones.seed ^ u64::from(self.room.round), self.referee.board().run.wave);
        bankshot_rules::Swarm::resume(seed, self.drones.seen.clone(), wave, &self.stage)
    }
}

/// Replaces the drones.
pub(crate) struct Muster(pub(crate) Vec<Drone>);

impl Message<Muster> for Match {
    type Reply = ();

    async fn handle(&mut self, Muster(drones): Muster, _: &mut Context<Self, ()>) {
        self.drones.go_back_to(drones);
    }
}
