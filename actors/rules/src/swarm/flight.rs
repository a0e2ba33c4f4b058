//! How drones fly together. The host and prediction both call [`fly_drones`].

use glam::Vec2;

use super::drone_index::DroneIndex;
use crate::{Drone, Orb, Stage};

/// The share of an overlap between two drones that each gives up in a tick.
const JOSTLE: f32 = 0.25;

/// Moves every drone by a tick of this `wave`, each toward the nearest living orb.
pub fn fly_drones(drones: &mut [Drone], orbs: &[Orb], wave: u16, stage: &Stage) {
    jostle(drones, stage);
    let kinds = stage.content.drones.iter();
    let veers: Vec<_> =
        kinds.map(|(_, kind)| Vec2::from_angle(kind.veer_degrees.to_radians())).collect();
    for drone in drones {
        let to_orbs = orbs.iter().filter(|orb| orb.is_alive()).map(|o| o.position - drone.position);
        let to_prey = to_orbs.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        let veer = veers.get(usize::from(drone.kind.index())).copied().unwrap_or(Vec2::X);
        drone.think(to_prey, veer, stage);
        drone.advance(wave, stage);
    }
}

/// Keeps a crowd from merging into one drone.
fn jostle(drones: &mut [Drone], stage: &Stage) {
    DroneIndex::new(drones, &stage.content).each_overlap(|one, other, overlap| {
        drones[one].position -= overlap * JOSTLE;
        drones[other].position += overlap * JOSTLE;
    });
}
