//! What passes between drones and players.

use bankshot_content::{DroneKind, Id};

use crate::{Drone, DroneId, Orb, PlayerId};

/// What passed between a drone and a player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DroneContact {
    pub drone: DroneId,
    pub kind: Id<DroneKind>,
    pub player: PlayerId,
    pub struck: DroneContactResult,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DroneContactResult {
    /// `combo` counts the kills of one attack, this one included.
    Destroyed { combo: u16, points: i32, is_bank: bool },
    /// It is wounded, and flies on.
    Dented,
    /// Its shield ended this shot of the player's.
    Blocked { number: u16, pellet: u8 },
    /// It flew into the player, and is gone.
    Rammed(RamResult),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RamResult {
    /// A shield or a newcomer's protection took it.
    Harmless,
    Hurt,
    Fatal,
}

impl DroneContact {
    pub fn ends_drone(&self) -> bool {
        matches!(self.struck, DroneContactResult::Destroyed { .. } | DroneContactResult::Rammed(_))
    }
}

/// What a tick of the swarm leaves for the referee.
#[derive(Debug, Default)]
pub struct SwarmReport {
    pub wave: u16,
    /// What the players did to drones.
    pub strikes: Vec<DroneContact>,
    /// For each attack that has just struck its first drone, whose it was.
    pub on_target: Vec<PlayerId>,
    /// The drones that flew into an orb, with that orb as they found it.
    pub rams: Vec<(Drone, Orb)>,
}
