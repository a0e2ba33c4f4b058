//! A hall of posts and slanted slabs, made for bank shots.

use glam::IVec2;

use super::plan::{ArenaPlan, Figure};

const GAP: i32 = 24;
/// There is a pair of pillars for about this many square meters.
const FLOOR_PER_PAIR: i32 = 62;

pub(super) fn build(plan: &mut ArenaPlan) {
    if plan.one_in(2) {
        let cut = plan.between(20, plan.half.y / 2);
        plan.cut_corners(cut);
    }
    if plan.one_in(3) {
        let radius = plan.between(30, plan.half.y * 2 / 3);
        plan.zone(IVec2::ZERO, Figure::Disc(radius), "ice");
    }
    // Each hall keeps to two kinds of pillar and one odd material, so that it has a character.
    let kinds = [plan.between(0, 2), plan.between(0, 2)];
    let odd_material = plan.one_of(&["felt", "glass", "brick", "screen"]);
    for _ in 0..plan.area() / FLOOR_PER_PAIR {
        let size = plan.between(7, 14);
        let (figure, reach) = match plan.one_of(&kinds) {
            0 => (Figure::Disc(size), size),
            1 => (Figure::Box(IVec2::splat(3 * size / 2), 45), size),
            _ => (
                Figure::Box(IVec2::new(4 * size, 6), plan.one_of(&[0, 30, 60, 90, 120, 150])),
                size,
            ),
        };
        // An orb could hide in a thick screen.
        let is_thin = matches!(figure, Figure::Box(size, _) if size.y < 10);
        let is_odd = plan.one_in(4) && (odd_material != "screen" || is_thin);
        if let Some(at) = plan.free_place(figure, reach, GAP) {
            plan.wall(at, figure, if is_odd { odd_material } else { "" });
        }
    }
}
