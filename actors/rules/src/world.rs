//! All of a match at one tick.

use std::sync::Arc;

use bankshot_content::{Item, MAX_SEATS};
use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::{
    BrickDamage, FinalShot, ModeObject, Orb, Phase, PlayerId, Projectiles, Room, Score, Scoreboard,
    Stage, StowedMagazines, SwarmState, Tick,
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
    pub bricks: Arc<BrickDamage>,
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
    /// The finest kill so far, if it was a bank shot.
    pub best_shot: Option<FinalShot>,
    /// The latest launches whose aim line met an enemy off a wall.
    pub called_shots: Vec<CalledShot>,
    /// The scores of the latest people to leave in mid-match. One who returns gets theirs back.
    pub leavers: Vec<Score>,
}

pub const MAX_CALLED_SHOTS: usize = 4 * MAX_SEATS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CalledShot {
    pub shooter: PlayerId,
    /// That of the launch.
    pub number: u16,
    pub target: PlayerId,
}

/// The parts of a [`World`] that snapshots leave out. With them, a client has all of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HiddenState {
    pub referee: RefereeState,
    rng: u64,
    /// Without its drones.
    pub swarm: SwarmState,
    /// For each orb that has a kit, the weapons that are not in its hand.
    pub stowed: Vec<(PlayerId, StowedMagazines)>,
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
            bricks: Arc::default(),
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

    /// Gives each orb a score, keeping those that exist. Those of people who have left are put aside.
    pub fn seat_scores(&mut self, room: &Room, stage: &Stage) {
        let has_entrants = self.referee.entrants > 0;
        let has_begun = has_entrants || room.phase == Phase::Play;
        debug_assert!(!has_entrants || room.phase != Phase::Lobby, "a warm-up is no match");
        let mut known = std::mem::take(&mut self.referee.leavers);
        // Where there are no respawns, a latecomer is out from the start, as is someone who returns.
        let outlasted = (has_entrants && !stage.spec.respawns).then_some(0);
        for leaver in &mut known {
            leaver.outlasted = leaver.outlasted.or(outlasted);
        }
        known.append(&mut self.scoreboard.scores);
        for orb in &self.orbs {
            let newcomer = Score { player: orb.player, outlasted, ..Score::default() };
            let score = known.extract_if(.., |score| score.player == orb.player).last();
            self.scoreboard.scores.push(Score { team: orb.team, ..score.unwrap_or(newcomer) });
        }
        known.retain(|score| {
            has_begun && room.anyone(score.player).is_some_and(|it| it.bot.is_none())
        });
        self.referee.leavers = known.split_off(known.len().saturating_sub(MAX_SEATS));
    }

    pub fn hidden_state(&self) -> HiddenState {
        let with_kits = self.orbs.iter().filter(|orb| orb.kit().is_some());
        HiddenState {
            referee: self.referee.clone(),
            rng: self.rng.get_seed(),
            swarm: self.swarm.without_drones(),
            stowed: with_kits.map(|orb| (orb.player, orb.stowed)).collect(),
        }
    }

    /// Makes a client's world whole, for a new host to go on from. `hidden` is as it was `age` ticks
    /// earlier. Both come from another machine, so their numbers are bounded.
    pub fn restore(&mut self, hidden: HiddenState, age: u32, stage: &Stage) {
        let HiddenState { referee, rng, mut swarm, stowed } = hidden;
        self.referee = referee;
        self.rng.seed(rng);
        for orb in &mut self.orbs {
            *orb = orb.fitted(stage);
            // A snapshot has them only for the client's own orbs.
            if orb.kit().is_some()
                && orb.stowed == StowedMagazines::default()
                && let Some(&(_, magazines)) =
                    stowed.iter().find(|(player, _)| *player == orb.player)
            {
                orb.stowed = magazines;
            }
        }
        for score in self.scoreboard.scores.iter_mut().chain(&mut self.referee.leavers) {
            score.bound_counts();
        }
        swarm.catch_up(self.swarm.drones.clone(), self.scoreboard.run.wave, self.tick, age, stage);
        self.swarm = Arc::new(swarm);

        // A spot that was emptied since its time was noted waits its whole time from now.
        let latest = self.tick + stage.pickup_return_ticks();
        self.referee.pickups_return.resize(self.pickups.len(), latest);
        for (due, item) in self.referee.pickups_return.iter_mut().zip(&self.pickups) {
            if *due > latest || (item.is_none() && *due < self.tick) {
                *due = latest;
            }
        }
    }

    /// Makes it safe to go on from after a crash that keeps coming back: no shot flies, and the orbs are
    /// at rest.
    pub fn calm(&mut self, stage: &Stage) {
        for orb in &mut self.orbs {
            *orb = orb.rested(stage);
        }
        for score in &mut self.scoreboard.scores {
            score.bound_counts();
        }
        self.projectiles = Arc::default();
        Arc::make_mut(&mut self.swarm).end_combos();
    }
}
