//! When each obstacle of a closing arena sinks into the floor.
//!
//! An orb can be crushed only between walls whose gap it once fitted through, or in a pocket that
//! it could never have entered. So of two walls, one sinks before such a gap gets too narrow.

use super::{
    keep_their_distance,
    layout::{ArenaLayout, PlacedWall},
};

/// A mover sinks while the gap that it leaves is still this many orbs wide.
const MOVER_GAP: f32 = 1.02;

/// Gives each wall the scale below which it is gone. `orb` is an orb's width, and `narrowest` the
/// gap that is to stay open until the scale is `least`.
pub(super) fn schedule(layout: &mut ArenaLayout, (orb, narrowest): (f32, f32), least: f32) {
    // A gap that is tight from the start stays open for half the time that it safely could.
    let closes_at = |gap: f32| {
        let scale = (narrowest / gap).min((orb / gap).midpoint(1.0)).min(1.0);
        (gap > 0.98 * orb && scale > least).then_some(scale)
    };
    let solid = || layout.walls.iter().filter(|wall| wall.physics.stops_orbs);
    let still: Vec<_> = solid().filter(|wall| wall.wall.motion.is_none()).collect();
    let mut pinches = Vec::new();
    for (rank, PlacedWall { index, shape, .. }) in still.iter().enumerate() {
        let inside = layout.half_size - shape.reach();
        let to_outer = [inside - shape.center, inside + shape.center].map(|gaps| gaps.to_array());
        let outer = to_outer.into_iter().flatten().filter_map(closes_at);
        pinches.extend(outer.map(|scale| (scale, *index, *index)));
        for other in &still[..rank] {
            let apart =
                (shape.center - other.shape.center).abs() - shape.reach() - other.shape.reach();
            if apart.max_element() * least < narrowest {
                let scale = closes_at(shape.gap_to(&other.shape));
                pinches.extend(scale.map(|scale| (scale, *index, other.index)));
            }
        }
    }
    pinches.sort_by(|a, b| b.0.total_cmp(&a.0));

    let mut sinks_at = vec![0.0_f32; layout.walls.len()];
    let area = |index: usize| layout.walls[index].shape.half.element_product();
    for (scale, one, other) in pinches {
        let (one, other) = (usize::from(one), usize::from(other));
        // Walls that are alike go together, in spite of rounding, so that a fair map stays fair.
        if sinks_at[one].max(sinks_at[other]) <= scale + 1e-4 {
            for (wall, rival) in [(one, other), (other, one)] {
                if area(wall) <= area(rival) {
                    sinks_at[wall] = sinks_at[wall].max(scale);
                }
            }
        }
    }
    for mover in solid().filter(|wall| wall.wall.motion.is_some()) {
        let others = solid().filter(|other| !keep_their_distance(&mover.wall, &other.wall));
        let gaps = others.map(|other| mover.area.gap_to(&other.area, MOVER_GAP * orb / least));
        let gap = gaps.fold(mover.area.gap_to_outer_walls(layout.half_size), f32::min);
        let scale = (MOVER_GAP * orb / gap.max(f32::EPSILON)).min(1.0);
        sinks_at[usize::from(mover.index)] = if scale > least { scale } else { 0.0 };
    }
    for (wall, sinks_at) in layout.walls.iter_mut().zip(sinks_at) {
        wall.sinks_at = sinks_at;
    }
}
