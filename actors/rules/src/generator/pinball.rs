//! A table of bumpers and spinning bars, with slanted corners that feed shots back in.

use glam::IVec2;

use super::plan::{ArenaPlan, Figure};

const GAP: i32 = 26;

pub(super) fn build(plan: &mut ArenaPlan) {
    let cut = plan.between(plan.half.y / 3, plan.half.y * 2 / 3);
    plan.cut_corners(cut);
    for _ in 0..plan.area() / 600 + 1 {
        let length = 2 * plan.between(18, 28);
        let spin = plan.between(30, 70) * plan.one_of(&[-1, 1]);
        if let Some(at) = plan.free_place(Figure::Disc(length / 2), length / 2, 16) {
            plan.spinner(at, length, spin);
        }
    }
    for _ in 0..plan.area() / 130 + 1 {
        let radius = plan.between(7, 12);
        if let Some(at) = plan.free_place(Figure::Disc(radius), radius, GAP) {
            plan.wall(at, Figure::Disc(radius), "bumper");
        }
    }
    for _ in 0..plan.area() / 260 {
        let slab = Figure::Box(IVec2::new(plan.between(28, 44), 6), plan.one_of(&[35, 145]));
        if let Some(at) = plan.free_place(slab, 15, GAP) {
            plan.wall(at, slab, "");
        }
    }
}
