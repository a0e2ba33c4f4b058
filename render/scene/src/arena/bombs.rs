//! Bombs in the air and on the floor, and the preview of a throw.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bankshot_client::{BombView, View};
use bankshot_gfx::{Canvas, Color, Shape};
use bankshot_rules::Bomb;
use glam::Vec2;

use crate::{Camera, players};

/// A lob rises this share of its length, up the screen.
const LOFT: f32 = 0.22;
const RAYS: u8 = 48;
const ARC_DOTS_PER_METER: f32 = 2.5;
/// Past this many bombs, the older ones go without the outline of their blast.
const MAX_OUTLINES: usize = 24;

pub(super) fn height(throw_meters: f32, flown: f32) -> Vec2 {
    Vec2::Y * LOFT * throw_meters * (PI * flown).sin()
}

pub(crate) fn draw(canvas: &mut Canvas, view: &View, camera: Camera) {
    for (index, &BombView { bomb, position }) in view.bombs.iter().rev().enumerate() {
        let weapon = &view.content().weapons[bomb.launch.weapon];
        let flown = bomb.flown(view.time);
        let burnt = bomb.burnt(view.time);
        let color = Color::from(weapon.color);
        let owner = players::color_of(view, bomb.launch.shooter);
        if index < MAX_OUTLINES {
            // A blast that cannot touch anyone on this screen is only hinted at.
            let is_threat = view.local_orbs().any(|orb| !bomb.launch.spares(orb, &view.stage));
            let edge = if is_threat { color.times(0.6 + 0.9 * burnt) } else { owner.alpha(0.3) };
            draw_blast_outline(canvas, view, camera, &bomb, edge, 1.0);
        }

        let radius = camera.length(weapon.radius) * (1.0 + 0.5 * (PI * flown).sin());
        let floor = camera.point(position);
        let center =
            camera.point(position + height(bomb.launch.origin.distance(bomb.landing), flown));
        canvas.light(floor, camera.length(1.5 + 2.0 * burnt), color.alpha(0.6));
        canvas.draw(Shape::circle(floor, 0.6 * radius).fill(owner.alpha(0.35)));
        let guard = weapon.kind.throwable().map_or(0.0, |throwable| throwable.stops_arrows);
        if guard > 0.0 {
            canvas.draw(camera.circle(position, guard).fill(color.alpha(0.08)).additive());
        }
        let fill = color.pale(0.6 * burnt).times(0.7 + 1.1 * burnt);
        let body = Shape::circle(center, radius).fill(fill).stroke(0.3 * radius, owner.times(1.3));
        canvas.draw(body.glow(1.5 * radius, color.times(0.4)));
        let fuse = Shape::arc(center, 1.8 * radius, 0.25 * radius, -FRAC_PI_2, TAU * (1.0 - burnt));
        canvas.draw(fuse.fill(Color::WHITE));
    }
}

/// The arc and the blast of each local player's next throw. The dots move along by `drift`.
pub(crate) fn draw_previews(canvas: &mut Canvas, view: &View, camera: Camera, drift: f32) {
    for bomb in view.screen_orbs().filter_map(|orb| view.throw_of(orb.player)) {
        let color = players::color_of(view, bomb.launch.shooter).pale(0.15);
        let dots = (bomb.launch.origin.distance(bomb.landing) * ARC_DOTS_PER_METER).ceil();
        for flown in (2..dots as u32).map(|dot| (dot as f32 + drift) / dots) {
            let at = bomb.launch.origin.lerp(bomb.landing, flown)
                + height(bomb.launch.origin.distance(bomb.landing), flown);
            canvas.draw(Shape::circle(camera.point(at), camera.length(0.052).max(1.3)).fill(color));
        }
        canvas.draw(camera.circle(bomb.landing, 0.26).stroke(camera.length(0.05), color));
        draw_blast_outline(canvas, view, camera, &bomb, color.alpha(0.6), 0.4);
    }
}

/// The edge of what the blast reaches, cut short where a wall gives shelter. `solid` is the share of
/// each dash that is drawn.
fn draw_blast_outline(
    canvas: &mut Canvas,
    view: &View,
    camera: Camera,
    bomb: &Bomb,
    color: Color,
    solid: f32,
) {
    let blast = bomb.blast(view.content());
    let edge = |ray: u8| {
        let direction = Vec2::from_angle(TAU * f32::from(ray) / f32::from(RAYS));
        let reach = view.stage.arena.shot_room_ahead(blast.center, direction, 0.01, blast.radius);
        camera.point(blast.center + direction * reach)
    };
    let mut from = edge(0);
    for to in (1..=RAYS).map(edge) {
        let dash = Shape::line(from, from.lerp(to, solid), camera.length(0.05).max(1.0));
        canvas.draw(dash.fill(color));
        from = to;
    }
}
