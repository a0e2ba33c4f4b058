//! The marks on a shot that tell what it will do.

use std::f32::consts::TAU;

use bankshot_client::{ShotView, View};
use bankshot_content::ShotBehaviors;
use bankshot_gfx::{Canvas, Color, Shape};
use glam::{Vec2, vec2};

use crate::LocalSpace;

/// The unit of `space` is a meter, and it faces the way that the shot flies.
pub(super) fn draw(
    canvas: &mut Canvas,
    view: &View,
    shot: &ShotView,
    behaviors: ShotBehaviors,
    space: LocalSpace,
    color: Color,
) {
    let ink = color.pale(0.4).times(1.5);
    if behaviors.pierces {
        canvas.draw(space.line(vec2(0.75, 0.0), vec2(-0.5, 0.0), 0.16).taper(0.1, 1.0).fill(ink));
    }
    if let Some(split) = behaviors.split.filter(|split| shot.bounces < split.times) {
        for prong in 0..split.into {
            let aside = f32::from(prong) / f32::from(split.into - 1) - 0.5;
            canvas.draw(space.line(Vec2::ZERO, vec2(0.45, 0.6 * aside), 0.07).fill(ink));
        }
    }
    if behaviors.turns() {
        space.path(canvas, &[vec2(-0.25, 0.3), vec2(0.25, 0.0), vec2(-0.25, -0.3)], 0.08, ink);
    }
    if let Some(mine) = behaviors.mine {
        let spikes = Shape::star(space.center, 0.42 * space.unit, 0.2 * space.unit, 4);
        canvas.draw(spikes.stroke(0.06 * space.unit, ink));
        if let Some(ticks) = shot.stuck_ticks {
            let armed = (ticks / mine.arming_ticks.max(1) as f32).min(1.0);
            draw_trigger(canvas, view, shot, space, (armed * mine.trigger_radius, color));
        }
    } else if behaviors.burst.is_some() {
        canvas.draw(space.circle(Vec2::ZERO, 0.38).stroke(0.06 * space.unit, ink));
    }
}

/// The edge of what sets a mine off, cut short where a wall gives shelter.
fn draw_trigger(
    canvas: &mut Canvas,
    view: &View,
    shot: &ShotView,
    space: LocalSpace,
    (radius, color): (f32, Color),
) {
    const RAYS: u8 = 28;
    let is_threat = view
        .local_orbs()
        .any(|orb| orb.player != shot.id.shooter && !view.stage.are_allies(orb.team, shot.team));
    let color = color.alpha(if is_threat { 0.9 } else { 0.35 });
    let upright = LocalSpace::upright(space.center, space.unit);
    for ray in 0..RAYS {
        let direction = Vec2::from_angle(TAU * f32::from(ray) / f32::from(RAYS));
        if view.stage.arena.shot_room_ahead(shot.position, direction, 0.01, radius) >= radius {
            let (at, half) = (direction * radius, direction.perp() * radius * 0.06);
            canvas.draw(upright.line(at - half, at + half, 0.06).fill(color));
        }
    }
}
