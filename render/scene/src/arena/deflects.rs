//! An orb's deflect: ready, open, or recharging.

use std::f32::consts::TAU;

use bankshot_content::Content;
use bankshot_gfx::{Canvas, Color, Shape};
use bankshot_rules::Orb;
use glam::Vec2;

use crate::LocalSpace;

/// The guard is an arc before the orb, this many of its radii from its center.
const GUARD_RADIUS: f32 = 1.36;
const GUARD_SWEEP: f32 = 0.36 * TAU;

/// From 0, as it is used, to 1 once it is ready.
pub(crate) fn charge(orb: &Orb, content: &Content) -> f32 {
    1.0 - orb.deflect.recharge.share_of(orb.deflect_stats(content).recharge_ticks)
}

/// The unit of `space` is the orb's radius.
pub(crate) fn draw(
    canvas: &mut Canvas,
    orb: &Orb,
    content: &Content,
    space: LocalSpace,
    color: Color,
) {
    let arc = |radius: f32, width: f32, sweep: f32| {
        let start = space.facing.to_angle() - sweep / 2.0;
        Shape::arc(space.center, radius * space.unit, width * space.unit, start, sweep)
    };
    if orb.deflect.is_open() {
        let reach = 1.0 + orb.deflect_stats(content).reach / content.tuning.orb.radius;
        let ring = space.circle(Vec2::ZERO, reach).fill(color.alpha(0.16)).additive();
        let ring = ring.stroke(0.14 * space.unit, color.pale(0.7).times(1.5));
        canvas.draw(ring.glow(0.6 * space.unit, color.times(0.5)));
        canvas.draw(arc(reach, 0.36, GUARD_SWEEP).fill(Color::WHITE.times(1.8)));
    } else if orb.deflect.is_ready() {
        canvas.draw(arc(GUARD_RADIUS, 0.16, GUARD_SWEEP).fill(Color::SHIELD.times(1.15)));
    } else {
        let color =
            if orb.deflect.is_staggered() { Color::DANGER } else { Color::MUTED.alpha(0.6) };
        canvas.draw(arc(GUARD_RADIUS, 0.09, GUARD_SWEEP * charge(orb, content)).fill(color));
    }
}
