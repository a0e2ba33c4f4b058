//! The `Match`'s part of a tick: collisions in, and scores and effects out.
//!
//! The referee reads the orbs, and never changes one. A hit is therefore judged in two steps:
//! [`hit_effects`] says what each owner is to apply, and [`Referee::judge`] scores what came of that.

mod bricks;
mod drones;
mod feats;
mod final_shot;
mod hits;
mod pickups;
mod play;
mod spawns;
mod starts;

use std::sync::Arc;

use bankshot_content::Item;

pub use self::{drones::ram_effects, hits::hit_effects};
use crate::{
    BrickDamage, ModeContext, RefereeDecisions, RefereeState, Room, Shot, Stage, Tick, World,
};

/// The parts of a [`World`] that the `Match` writes, borrowed for one ruling.
pub struct Referee<'a> {
    pub(super) context: ModeContext<'a>,
    pub(super) tick: Tick,
    pub(super) shots: &'a [Shot],
    pub(super) pickups: &'a mut Vec<Option<Item>>,
    pub(super) bricks: &'a mut Arc<BrickDamage>,
    pub(super) state: &'a mut RefereeState,
}

impl<'a> Referee<'a> {
    pub fn new(world: &'a mut World, room: &'a Room, stage: &'a Stage) -> Self {
        let World {
            tick,
            orbs,
            projectiles,
            scoreboard,
            pickups,
            objects,
            bricks,
            referee,
            rng,
            ..
        } = world;
        let scored = scoreboard.scores.iter().map(|score| score.player);
        debug_assert!(
            scored.eq(orbs.iter().map(|orb| orb.player)),
            "each orb has a score, in the same order"
        );
        let decisions = RefereeDecisions::default();
        let respawns = Vec::new();
        let context =
            ModeContext { stage, room, orbs, objects, scoreboard, rng, decisions, respawns };
        Self { context, tick: *tick, shots: &projectiles.shots, pickups, bricks, state: referee }
    }
}
