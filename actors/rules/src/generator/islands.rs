//! Three islands, parted by glass that shots cross. Orbs go by a bridge, or by teleporter.

use glam::IVec2;

use super::plan::{ArenaPlan, Figure};

const THICKNESS: i32 = 7;
const BRIDGE: i32 = 38;
const DISC_RADIUS: i32 = 10;

pub(super) fn build(plan: &mut ArenaPlan) {
    let half = plan.half;
    let shore = plan.between(half.x * 3 / 10, half.x * 9 / 20);
    let bridge = 2 * plan.between(-(half.y - BRIDGE) / 2, (half.y - BRIDGE) / 2);
    let banks = [(-half.y, bridge - BRIDGE / 2), (bridge + BRIDGE / 2, half.y)];
    for (from, to) in banks {
        let size = IVec2::new(THICKNESS, to - from + 1);
        plan.wall(IVec2::new(shore, (from + to) / 2), Figure::Box(size, 0), "glass");
    }
    // The discs are at the ends that are far from the bridges, and lead across the whole arena.
    let far_end = if bridge > 0 { -1 } else { 1 };
    let disc = IVec2::new(plan.between(shore + 28, half.x - 22), far_end * (half.y - 24));
    plan.teleporter([disc, -disc], DISC_RADIUS);
    if plan.one_in(2) {
        let size = IVec2::new(2 * shore - THICKNESS, 2 * plan.between(20, half.y));
        plan.zone(IVec2::ZERO, Figure::Box(size, 0), "ice");
    }
    for _ in 0..plan.area() / 110 + 1 {
        let size = plan.between(8, 13);
        let rocks = [Figure::Disc(size), Figure::Box(IVec2::splat(3 * size / 2), 45)];
        let rock = plan.one_of(&rocks);
        if let Some(at) = plan.free_place(rock, size, 19) {
            plan.wall(at, rock, "");
        }
    }
}
