//! The phase of a tick that keeps orbs out of each other, and ahead of closing walls.

use glam::Vec2;

use crate::{Orb, POSITION_STEP, Stage, snap};

/// Each pass halves what is left of an overlap against a wall.
const PASSES: usize = 4;

/// Pushes overlapping orbs apart by equal shares, in seat order, and never into a wall.
pub fn separate(orbs: &mut [Orb], stage: &Stage) {
    for orb in orbs.iter_mut().filter(|orb| stage.arena.closes() && orb.is_alive()) {
        let shoved = stage.arena.shove(orb.position, stage.content.tuning.orb.radius);
        orb.position = snap(shoved, POSITION_STEP);
    }
    if !stage.settings.orb_blocking {
        return;
    }
    for _ in 0..PASSES {
        let mut any_pushed = false;
        for later in 1..orbs.len() {
            let (earlier, rest) = orbs.split_at_mut(later);
            for orb in earlier {
                any_pushed |= push_apart(orb, &mut rest[0], stage);
            }
        }
        if !any_pushed {
            break;
        }
    }
}

fn push_apart(first: &mut Orb, second: &mut Orb, stage: &Stage) -> bool {
    let radius = stage.content.tuning.orb.radius;
    let (between, touching) = (second.position - first.position, 2.0 * (radius - POSITION_STEP));
    if between.length_squared() >= touching * touching || !first.is_alive() || !second.is_alive() {
        return false;
    }
    let push = between.normalize_or(Vec2::X) * (radius - between.length() / 2.0);
    for (orb, push) in [(first, -push), (second, push)] {
        let pushed = stage.arena.slide(orb.position, push, radius, &mut push.clone());
        orb.position = snap(pushed, POSITION_STEP);
    }
    true
}
