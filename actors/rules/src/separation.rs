//! The phase of a tick that keeps orbs out of each other, and ahead of walls that move.

use glam::Vec2;

use crate::{Orb, POSITION_STEP, Stage, snap};

/// Each pass halves what is left of an overlap against a wall.
const PASSES: usize = 4;

/// Where each orb is once overlapping ones are pushed apart: by equal shares, in seat order, and never
/// into a wall.
#[must_use]
pub fn separate(orbs: &[Orb], stage: &Stage) -> Vec<Vec2> {
    let radius = stage.content.tuning.orb.radius;
    let ahead_of_walls = |orb: &Orb| match stage.arena.changes() && orb.is_alive() {
        true => snap(stage.arena.shove(orb.position, radius), POSITION_STEP),
        false => orb.position,
    };
    let mut positions: Vec<_> = orbs.iter().map(ahead_of_walls).collect();
    let touching = 2.0 * (radius - POSITION_STEP);
    for _ in 0..if stage.settings.orb_blocking { PASSES } else { 0 } {
        let mut any_pushed = false;
        for second in 1..orbs.len() {
            for first in 0..second {
                let between = positions[second] - positions[first];
                let overlaps = between.length_squared() < touching * touching;
                if !(overlaps && orbs[first].is_alive() && orbs[second].is_alive()) {
                    continue;
                }
                let push = between.normalize_or(Vec2::X) * (radius - between.length() / 2.0);
                for (seat, push) in [(first, -push), (second, push)] {
                    let pushed =
                        stage.arena.slide(positions[seat], push, radius, &mut push.clone());
                    positions[seat] = snap(pushed, POSITION_STEP);
                }
                any_pushed = true;
            }
        }
        if !any_pushed {
            break;
        }
    }
    positions
}
