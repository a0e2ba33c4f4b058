//! Every drone of a match, and the waves that bring them.

mod combat;
mod drone;
mod lanes;
mod waves;

use bankshot_content::{DroneKind, Id};
use glam::Vec2;

use self::combat::Volley;
pub use self::{
    combat::Attacks,
    drone::{Drone, DroneId, Mood, fly_drones},
};
use crate::{Orb, PlayerId, Stage, Tick, Timer};

/// While this many are in the arena, no more come. They still get faster.
pub const MAX_DRONES: usize = 1000;

/// What passed between a drone and a player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strike {
    pub drone: DroneId,
    pub kind: Id<DroneKind>,
    pub player: PlayerId,
    pub struck: Struck,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Struck {
    /// `combo` counts the kills of one attack, this one included.
    Destroyed {
        combo: u16,
        points: i32,
        is_bank: bool,
    },
    Dented,
    /// Its shield ended this shot of the player's.
    Blocked {
        number: u16,
        pellet: u8,
    },
    /// It flew into the player, and is gone.
    Rammed(Ram),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ram {
    /// A shield or a newcomer's protection took it.
    Harmless,
    Hurt,
    Fatal,
}

impl Strike {
    pub fn ends_drone(&self) -> bool {
        matches!(self.struck, Struck::Destroyed { .. } | Struck::Rammed(_))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SwarmState {
    seed: u64,
    /// In order of their ids.
    pub drones: Vec<Drone>,
    next_id: u32,
    wave: u16,
    next_wave: Timer,
    /// The attacks that have struck a drone, and may strike more.
    volleys: Vec<Volley>,
}

impl SwarmState {
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    /// Goes on from the drones of a checkpoint. The next wave is a whole period away, and
    /// combos start again.
    pub fn resume(seed: u64, drones: Vec<Drone>, wave: u16, stage: &Stage) -> Self {
        let period = match stage.mode().waves {
            Some(waves) if wave > 0 => waves.period_ticks,
            _ => 0,
        };
        let mut swarm = Self { wave, next_wave: Timer::ticks(period), ..Self::new(seed) };
        swarm.replace_drones(drones);
        swarm
    }

    /// They must be in order of their ids.
    pub fn replace_drones(&mut self, mut drones: Vec<Drone>) {
        drones.truncate(MAX_DRONES);
        self.next_id = drones.last().map_or(0, |newest| newest.id.0.saturating_add(1));
        self.drones = drones;
    }

    /// The swarm's phase of a tick: a wave may come, the drones fly, and blows are traded.
    pub fn hunt(&mut self, tick: Tick, attacks: &Attacks, orbs: &[Orb], stage: &Stage) -> Hunted {
        let Some(waves) = &stage.mode().waves else { return Hunted::default() };
        if self.drones.is_empty() {
            self.next_wave.0 = self.next_wave.0.min(Timer::ticks(waves.breather_ticks).0);
        }
        self.next_wave.advance(stage.speed());
        if !self.next_wave.is_running() {
            self.next_wave = Timer::ticks(waves.period_ticks);
            self.muster(waves, orbs, stage);
        }
        fly_drones(&mut self.drones, orbs, self.wave, stage);
        self.fight(tick, attacks, orbs, waves, stage)
    }

    fn add(&mut self, kind: Id<DroneKind>, position: Vec2, arrives_in: u32) {
        if self.drones.len() < MAX_DRONES && self.next_id < u32::MAX {
            self.drones.push(Drone {
                id: DroneId(self.next_id),
                kind,
                position,
                heading: (-position).normalize_or(Vec2::X),
                mood: Mood::Arriving,
                timer: Timer::ticks(arrives_in),
                ..Drone::default()
            });
            self.next_id += 1;
        }
    }
}

/// What a tick of the swarm leaves for the referee.
#[derive(Debug, Default)]
pub struct Hunted {
    pub wave: u16,
    /// What the players did to drones.
    pub strikes: Vec<Strike>,
    /// For each attack that has just struck its first drone, whose it was.
    pub on_target: Vec<PlayerId>,
    /// The drones that flew into an orb, with that orb as they found it.
    pub rams: Vec<(Drone, Orb)>,
}
