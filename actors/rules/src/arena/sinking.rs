//! When each obstacle of a closing arena sinks into the floor.
//!
//! An orb can be crushed only between walls whose gap it once fitted through, or in a pocket that
//! it could never have entered. So of two walls, one sinks before such a gap gets too narrow.

use bankshot_content::Wall;
use glam::Vec2;

use super::block::WallBox;

/// For each wall, the scale below which it is gone. `orb` is an orb's width, and `narrowest` the
/// gap that is to stay open until the scale is `least`.
pub(super) fn schedule(
    size: Vec2,
    walls: &[Wall],
    (orb, narrowest): (f32, f32),
    least: f32,
) -> Vec<(Wall, f32)> {
    let blocks: Vec<_> = walls.iter().map(WallBox::new).collect();
    // A gap that is tight from the start stays open for half the time that it safely could.
    let closes_at = |gap: f32| {
        let scale = (narrowest / gap).min((orb / gap).midpoint(1.0)).min(1.0);
        (gap > 0.98 * orb && scale > least).then_some(scale)
    };
    let mut pinches = Vec::new();
    for (index, block) in blocks.iter().enumerate() {
        let inside = size / 2.0 - block.reach();
        let to_outer = [inside - block.center, inside + block.center].map(|gaps| gaps.to_array());
        let outer = to_outer.into_iter().flatten().filter_map(closes_at);
        pinches.extend(outer.map(|scale| (scale, index, index)));
        for (earlier, other) in blocks[..index].iter().enumerate() {
            let apart = (block.center - other.center).abs() - block.reach() - other.reach();
            if apart.max_element() * least < narrowest {
                pinches.extend(closes_at(gap(block, other)).map(|scale| (scale, index, earlier)));
            }
        }
    }
    pinches.sort_by(|a, b| b.0.total_cmp(&a.0));

    let mut plan: Vec<_> = walls.iter().map(|&wall| (wall, 0.0_f32)).collect();
    let area = |index: usize| walls[index].size.element_product();
    for (scale, one, other) in pinches {
        // Walls that are alike go together, in spite of rounding, so that a fair map stays fair.
        if plan[one].1.max(plan[other].1) <= scale + 1e-4 {
            for (wall, rival) in [(one, other), (other, one)] {
                if area(wall) <= area(rival) {
                    plan[wall].1 = plan[wall].1.max(scale);
                }
            }
        }
    }
    plan
}

/// The shortest distance between two boxes, which is zero or less if they overlap.
fn gap(one: &WallBox, other: &WallBox) -> f32 {
    let from_edges = |of: &WallBox, to: &WallBox| {
        let corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]
            .map(|signs| of.center + of.axis.rotate(of.half * Vec2::from(signs)));
        let from_edge = |edge: usize| {
            let (direction, length) =
                (corners[(edge + 1) % 4] - corners[edge]).normalize_and_length();
            match to.cast(corners[edge], direction, 0.0) {
                Some(crossing) if crossing.distance < length => 0.0,
                _ => to.distance(corners[edge]).0,
            }
        };
        (0..4).map(from_edge).fold(f32::MAX, f32::min)
    };
    from_edges(one, other).min(from_edges(other, one))
}
