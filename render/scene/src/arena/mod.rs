//! What is in the arena during a match, a file for each kind of thing.

pub(crate) mod bombs;
pub(crate) mod closing;
pub(crate) mod couch;
pub(crate) mod deflects;
pub(crate) mod drones;
pub(crate) mod final_shot;
pub(crate) mod names;
pub(crate) mod objects;
pub(crate) mod orbs;
pub(crate) mod pickups;
pub(crate) mod pieces;
pub(crate) mod shades;
mod shot_marks;
pub(crate) mod shots;
mod weapons;
