//! Every drone of a match, and the waves that bring them.

mod combat;
mod drone;
mod drone_index;
mod flight;
mod strike;
mod waves;

use bankshot_content::{DroneKind, Id};
use glam::Vec2;
use serde::{Deserialize, Serialize};

pub use self::{
    combat::AttacksOnDrones,
    drone::{Drone, DroneId, DroneState},
    flight::fly_drones,
    strike::{DroneContact, DroneContactResult, RamResult, SwarmReport},
};
use crate::{PlayerId, Stage, Tick, Timer};

/// While this many are in the arena, no more come. They still get faster.
pub const MAX_DRONES: usize = 1000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SwarmState {
    seed: u64,
    /// In order of their ids. Snapshots carry them.
    #[serde(skip)]
    pub drones: Vec<Drone>,
    next_id: u32,
    wave: u16,
    next_wave: Timer,
    /// The attacks that have struck a drone, and may strike more.
    combos: Vec<AttackCombo>,
}

/// One swing, one blast, or one pull of a trigger with all its pellets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct AttackCombo {
    by: (PlayerId, u16),
    began: Tick,
    kills: u16,
    /// The drones that a pellet is still passing through, and when it last touched each. That takes
    /// several ticks, and strikes the drone once.
    passing: Vec<((DroneId, u8), Tick)>,
}

impl SwarmState {
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    pub(crate) fn without_drones(&self) -> Self {
        Self { drones: Vec::new(), combos: self.combos.clone(), ..*self }
    }

    /// Brings a state that is `age` ticks old up to `tick`, which has these drones and this wave.
    pub(crate) fn catch_up(
        &mut self,
        drones: Vec<Drone>,
        wave: u16,
        tick: Tick,
        age: u32,
        stage: &Stage,
    ) {
        let Some(waves) = stage.mode().waves else { return };
        let mut left = self.next_wave.0;
        if std::mem::replace(&mut self.wave, wave) < wave {
            left = left.saturating_add(Timer::ticks(waves.period_ticks).0);
        }
        self.next_wave = Timer(left.saturating_sub(age.saturating_mul(stage.speed().0.into())));
        let next_id = self.next_id;
        self.replace_drones(drones);
        self.next_id = self.next_id.max(next_id);
        self.combos.truncate(MAX_DRONES);
        self.combos.retain(|it| it.began <= tick && it.passing.iter().all(|&(_, at)| at <= tick));
    }

    pub(crate) fn end_combos(&mut self) {
        self.combos.clear();
    }

    /// They must be in order of their ids.
    pub fn replace_drones(&mut self, mut drones: Vec<Drone>) {
        drones.truncate(MAX_DRONES);
        self.next_id = drones.last().map_or(0, |newest| newest.id.0.saturating_add(1));
        self.drones = drones;
    }

    fn add(&mut self, kind: Id<DroneKind>, position: Vec2, arrives_in: u32) {
        if self.drones.len() < MAX_DRONES && self.next_id < u32::MAX {
            self.drones.push(Drone {
                id: DroneId(self.next_id),
                kind,
                position,
                heading: (-position).normalize_or(Vec2::X),
                mood: DroneState::Arriving,
                timer: Timer::ticks(arrives_in),
                ..Drone::default()
            });
            self.next_id += 1;
        }
    }
}
