//! The drones. Each part of a drone's file has a mark of its own, so a new kind can be read at once.

use std::f32::consts::TAU;

use bankshot_client::{DroneView, View};
use bankshot_content::DroneKind;
use bankshot_gfx::{Canvas, Color, Shape};
use bankshot_rules::{Drone, DroneState, TICK_SECONDS};
use glam::{Vec2, vec2};

use crate::{Camera, LocalSpace};

/// Past this many, drones light no floor: the lights are needed for shots and orbs.
const MAX_LIT_DRONES: usize = 40;

/// `spin` rises from 0 to 1 again and again.
pub(crate) fn draw(canvas: &mut Canvas, view: &View, camera: Camera, spin: f32) {
    let content = view.content();
    for &DroneView { drone, unconfirmed } in &view.drones {
        let kind = &content.drones[drone.kind];
        let space = camera.space(drone.position, drone.heading, kind.radius);
        if drone.mood == DroneState::Arriving {
            let warning = view.stage.mode().waves.map_or(1, |waves| waves.warning_ticks);
            draw_arrival(canvas, space, kind, 1.0 - drone.timer.share_of(warning));
            continue;
        }
        if view.drones.len() <= MAX_LIT_DRONES {
            canvas.light(space.center, 3.2 * space.unit, Color::from(kind.color).alpha(0.3));
        }
        draw_intent(canvas, view, &drone, space, camera);
        canvas.faded(if unconfirmed { 0.45 } else { 1.0 }, |canvas| {
            draw_body(canvas, view, &drone, space, TAU * spin);
        });
    }
}

/// A ring that closes on the spot where it will be.
fn draw_arrival(canvas: &mut Canvas, space: LocalSpace, kind: &DroneKind, progress: f32) {
    if progress > 0.0 {
        let color = Color::from(kind.color);
        let width = (0.1 * space.unit).max(1.2);
        let ring = space.circle(Vec2::ZERO, 1.1 + 1.8 * (1.0 - progress).powi(2));
        canvas.draw(ring.stroke(width, color.alpha(0.55 * progress)));
        let ghost = Shape::polygon(space.center, space.unit * progress, kind.sides.into());
        canvas.draw(ghost.pointing(space.facing).fill(color.alpha(0.3 * progress)));
    }
}

/// The line of a lunge that is coming, or the wake of a drone that is under way.
fn draw_intent(canvas: &mut Canvas, view: &View, drone: &Drone, space: LocalSpace, camera: Camera) {
    let kind = &view.content().drones[drone.kind];
    let color = Color::from(kind.color);
    if let Some(lunge) = kind.lunge
        && drone.mood == DroneState::WindingUp
    {
        let ready = 1.0 - drone.timer.share_of(lunge.wind_up_ticks);
        let range = lunge.speed * lunge.ticks as f32 * TICK_SECONDS;
        let length = view.stage.arena.room_ahead(drone.position, drone.heading, 0.0, range);
        let end = camera.point(drone.position + drone.heading * length);
        let line = Shape::line(space.center, end, space.unit * (1.6 - 1.3 * ready));
        canvas.draw(line.fill(color.alpha(0.1 + 0.6 * ready * ready)).fade(1.0, 0.25).additive());
    } else {
        let speed = drone.velocity(view.scoreboard.run.wave, &view.stage).length();
        let tail = space.center - space.facing * (0.5 * space.unit + camera.length(0.2 * speed));
        let wake = Shape::line(space.center, tail, 0.8 * space.unit).taper(1.0, 0.1);
        canvas.draw(wake.fill(color.alpha(0.5)).fade(1.0, 0.0).additive());
    }
}

fn draw_body(canvas: &mut Canvas, view: &View, drone: &Drone, space: LocalSpace, spin: f32) {
    let drones = &view.content().drones;
    let kind = &drones[drone.kind];
    let LocalSpace { center, unit, .. } = space;
    let mut color = Color::from(kind.color);
    if drone.slowed.is_running() {
        color = color.mix(Color::SHIELD, 0.6).times(0.7);
    }
    let sides = u32::from(kind.sides);
    let width = (0.16 * unit).clamp(1.4, 0.3 * unit + 1.4);
    let has_shield = kind.shield_degrees > 0.0;
    // A triangle is drawn larger than its circle, so that it looks as easy to hit as it is.
    let reach = unit * if has_shield { 0.8 } else { 0.9 + 1.0 / sides as f32 };
    let body = match **kind {
        DroneKind { lunge: Some(_), .. } => {
            Shape::star(center, 1.2 * reach, 0.38 * reach, sides).pointing(space.facing)
        }
        DroneKind { veer_degrees: 0.0, .. } => {
            Shape::polygon(center, reach, sides).pointing(space.facing)
        }
        _ => Shape::star(center, 1.1 * reach, 0.55 * reach, sides).rotated(4.0 * spin),
    };
    let health = 1.0 - f32::from(drone.wounds) / f32::from(kind.health);
    let is_hunting = drone.mood == DroneState::Hunting;
    let edge = if is_hunting { color.times(1.25) } else { color.pale(0.5).times(1.6) };
    let body = body.fill(color.times(0.06 + 0.2 * health.max(0.0)));
    canvas.draw(body.stroke(width, edge).glow(0.7 * unit, color.times(0.25)));

    match kind.brood {
        Some(brood) => {
            let young = &drones[brood.kind];
            for place in 0..brood.count {
                let way = Vec2::from_angle(spin + TAU * f32::from(place) / f32::from(brood.count));
                let egg =
                    Shape::polygon(center + way * 0.42 * unit, 0.25 * unit, young.sides.into());
                canvas.draw(egg.pointing(way).fill(Color::from(young.color).times(1.1)));
            }
        }
        None => canvas.draw(space.circle(vec2(0.05, 0.0), 0.17).fill(color.pale(0.7).times(1.4))),
    }
    if has_shield {
        let sweep = kind.shield_degrees.to_radians();
        let shield =
            Shape::arc(center, unit, 1.5 * width, space.facing.to_angle() - sweep / 2.0, sweep);
        canvas.draw(shield.fill(Color::SHIELD.times(1.5)).glow(0.4 * unit, color.times(0.5)));
    }
}
