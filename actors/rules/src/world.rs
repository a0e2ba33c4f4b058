//! All of a match at one tick.

use std::sync::Arc;

use bankshot_content::Item;
use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::{
    FinalShot, ModeObject, Orb, PlayerId, Projectiles, Score, Scoreboard, Stage, SwarmState, Tick,
};

/// The same `World`, room and inputs always give the same next `World`. So a frame, a snapshot, a
/// checkpoint, a prediction and the recovery from a crash each hold one of these, and nothing more.
#[derive(Clone, Debug, PartialEq)]
pub struct World {
    /// The tick at whose end it stands.
    pub tick: Tick,
    /// One for each seated member, in the room's order. Each is written by its `Player` alone.
    pub orbs: Vec<Orb>,
    /// Written by the `ProjectilePool` alone.
    pub projectiles: Arc<Projectiles>,
    /// Written by the `Swarm` alone.
    pub swarm: Arc<SwarmState>,
    /// This and all that follows is the `Match`'s.
    pub scoreboard: Scoreboard,
    /// What lies on each of the map's pickup spots.
    pub pickups: Vec<Option<Item>>,
    pub objects: Vec<ModeObject>,
    pub referee: RefereeState,
    pub rng: Rng,
}

/// What the referee knows and snapshots do not show.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RefereeState {
    /// The pickups and the objects have been put out.
    pub is_set_up: bool,
    /// For each pickup spot, the tick at which it fills again if it is empty.
    pub pickups_return: Vec<Tick>,
    /// The id of the newest object so far.
    pub last_object_id: u32,
    /// How many players began the match.
    pub entrants: usize,
    /// The last kill so far.
    pub final_shot: Option<FinalShot>,
}

impl Default for World {
    fn default() -> Self {
        Self::new(0)
    }
}

impl World {
    /// With nobody and nothing in it.
    pub fn new(seed: u64) -> Self {
        Self {
            tick: 0,
            orbs: Vec::new(),
            projectiles: Arc::default(),
            swarm: Arc::default(),
            scoreboard: Scoreboard::default(),
            pickups: Vec::new(),
            objects: Vec::new(),
            referee: RefereeState::default(),
            rng: Rng::with_seed(seed),
        }
    }

    pub fn orb(&self, player: PlayerId) -> Option<&Orb> {
        self.orbs.iter().find(|orb| orb.player == player)
    }

    /// Clears all but the orbs, which their owners reset.
    pub fn clear(&mut self, swarm_seed: u64) {
        *self = Self {
            tick: self.tick,
            orbs: std::mem::take(&mut self.orbs),
            swarm: Arc::new(SwarmState::new(swarm_seed)),
            ..Self::new(self.rng.u64(..))
        };
    }

    /// Gives each orb a score, keeping those that exist, and drops the others.
    pub fn seat_scores(&mut self, stage: &Stage) {
        // Where there are no respawns, a latecomer is out from the start.
        let outlasted = (self.referee.entrants > 0 && !stage.spec.respawns).then_some(0);
        let score_of = |orb: &Orb| {
            let newcomer = Score { player: orb.player, outlasted, ..Score::default() };
            let known = self.scoreboard.score(orb.player).copied();
            Score { team: orb.team, ..known.unwrap_or(newcomer) }
        };
        self.scoreboard.scores = self.orbs.iter().map(score_of).collect();
    }

    /// Makes it safe to go on from, after a host migration or a crash that keeps coming back: no shot
    /// flies, and the orbs are at rest. It may come from another machine, so its numbers are bounded.
    pub fn calm(&mut self, swarm_seed: u64, stage: &Stage) {
        for orb in &mut self.orbs {
            *orb = orb.resumed(stage);
        }
        for score in &mut self.scoreboard.scores {
            score.bound_counts();
        }
        self.projectiles = Arc::default();
        let drones = self.swarm.drones.clone();
        self.swarm =
            Arc::new(SwarmState::resume(swarm_seed, drones, self.scoreboard.run.wave, stage));

        // A spot that was emptied since its time was noted waits its whole time from now.
        let latest = self.tick + stage.pickup_return_ticks();
        self.referee.pickups_return.resize(self.pickups.len(), latest);
        for due in &mut self.referee.pickups_return {
            if !(self.tick..latest).contains(due) {
                *due = latest;
            }
        }
    }
}
