//! What the referee may touch.

use bankshot_content::Item;

use crate::{ModeContext, RefereeDecisions, RefereeState, Room, Shot, Stage, Tick, World};

/// The parts of a [`World`] that the `Match` writes, borrowed for one ruling.
pub struct Referee<'a> {
    pub(super) context: ModeContext<'a>,
    pub(super) tick: Tick,
    pub(super) shots: &'a [Shot],
    pub(super) pickups: &'a mut Vec<Option<Item>>,
    pub(super) state: &'a mut RefereeState,
}

impl<'a> Referee<'a> {
    pub fn new(world: &'a mut World, room: &'a Room, stage: &'a Stage) -> Self {
        let World { tick, orbs, projectiles, scoreboard, pickups, objects, referee, rng, .. } =
            world;
        debug_assert!(
            orbs.iter()
                .map(|orb| orb.player)
                .eq(scoreboard.scores.iter().map(|score| score.player)),
            "each orb has a score, in the same order"
        );
        let decisions = RefereeDecisions::default();
        let context = ModeContext {
            stage,
            room,
            orbs,
            objects,
            scoreboard,
            rng,
            decisions,
            respawns: Vec::new(),
        };
        Self { context, tick: *tick, shots: &projectiles.shots, pickups, state: referee }
    }
}
