//! The `Match`'s part of a tick: collisions in, and scores and effects out.
//!
//! The referee reads the orbs, and never changes one. A hit is therefore judged in two steps:
//! [`hit_effects`] says what each owner is to apply, and [`Referee::judge`] scores what came of that.

mod access;
mod drones;
mod hits;
mod pickups;
mod play;
mod spawns;

pub use self::{access::Referee, drones::ram_effects, hits::hit_effects};
