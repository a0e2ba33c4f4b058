//! When a bot keeps out of the fight, and where.

use std::f32::consts::TAU;

use glam::Vec2;

use super::BotView;
use crate::Orb;

const WAYS: u8 = 12;
/// How far it looks for a refuge, and how far it stays from the wall behind one, in meters.
const REACH: f32 = 4.0;
const WALL_MARGIN: f32 = 1.5;
/// It expects enemies to keep their course for this many seconds.
const LOOKAHEAD: f32 = 0.3;
/// An enemy who cannot see a spot is this much of a threat there.
const UNSEEN_SHARE: f32 = 0.5;

/// Whether it has more to lose than to win: on its way in, or with one life among several enemies.
pub(super) fn is_wanted(view: &BotView<'_>) -> bool {
    view.is_on_guard
        || (view.skill.is_cautious && !view.stage.spec.respawns && enemies(view).count() > 1)
}

/// The least exposed spot nearby.
pub(super) fn refuge(view: &BotView<'_>) -> Option<Vec2> {
    let (here, arena) = (view.me.position, &view.stage.arena);
    let enemies: Vec<_> = enemies(view).collect();
    let exposure = |at: Vec2| -> f32 {
        let threat = |enemy: &Orb| {
            let share = if arena.sees(enemy.position, at) { 1.0 } else { UNSEEN_SHARE };
            share / (at.distance_squared(enemy.position + enemy.velocity * LOOKAHEAD) + 1.0)
        };
        enemies.iter().map(threat).sum()
    };
    let spot = |way: u8| {
        let direction = Vec2::from_angle(TAU * f32::from(way) / f32::from(WAYS));
        let room = arena.room_ahead(here, direction, view.orb_radius() * 0.95, REACH + WALL_MARGIN);
        (room > 2.0 * WALL_MARGIN).then_some(here + direction * (room - WALL_MARGIN))
    };
    let spots = (0..WAYS).filter_map(spot).map(|at| (at, exposure(at)));
    spots.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(at, _)| at)
}

fn enemies(view: &BotView<'_>) -> impl Iterator<Item = Orb> {
    view.now.orbs.iter().filter_map(|orb| view.opponent(orb.player))
}
