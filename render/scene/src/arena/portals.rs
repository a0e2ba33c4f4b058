//! The bands and the two portals of Portals.

use std::f32::consts::{FRAC_PI_2, TAU};

use bankshot_client::View;
use bankshot_gfx::{Canvas, Color, Rect, Shape, TextStyle};
use bankshot_rules::{Field, Team};
use bankshot_ui::tr;
use glam::{Vec2, vec2};

use crate::{
    camera::{Camera, flip},
    team_color,
};

const ARMS: u8 = 3;

/// `cycle` rises from 0 to 1 again and again.
pub(crate) fn draw(canvas: &mut Canvas, view: &View, camera: Camera, cycle: f32) {
    let Some(field) = view.stage.rule.field(&view.stage) else { return };
    // The bands are not the same for the two teams, so a screen shows them as its player has them.
    let side = view.raid().map_or(Team::First, |raid| raid.team);
    canvas.clipped(camera.arena(view.stage.arena.size()), |canvas| {
        draw_bands(canvas, view, camera, field, side)
    });
    for team in Team::BOTH {
        draw_portal(canvas, view, camera, field, team, cycle);
    }
}

fn draw_bands(canvas: &mut Canvas, view: &View, camera: Camera, field: &Field, side: Team) {
    let shades = &view.stage.mode().shades;
    let (home, way) =
        (field.point_at(side, 0.0), field.point_at(side, 1.0) - field.point_at(side, 0.0));
    let along = flip(way.normalize_or(Vec2::X));
    let across = view.stage.map().size.length() * 2.0;
    // The outer bands run on past the portals, to the walls.
    let edge = |band: usize| match band {
        0 => -across,
        last if last == shades.len() => way.length() + across,
        _ => way.length() * band as f32 / shades.len() as f32,
    };
    let strip = |from: f32, to: f32| {
        let center = camera.point(home) + along * camera.length(from.midpoint(to));
        let size = vec2(camera.length(to - from), camera.length(across));
        Shape::rect(Rect::centered(center, size)).pointing(along)
    };
    for (band, &shade) in shades.iter().enumerate() {
        let color = Color::from(view.content().kits[shade].color);
        // The floor is dark already, so it takes more of a dark shade to show.
        let opacity = 0.1 + 0.4 * (1.0 - color.luma()).powi(10);
        canvas.draw(strip(edge(band), edge(band + 1)).fill(color.alpha(opacity)));
    }
    for line in (1..shades.len()).map(edge) {
        canvas.draw(strip(line - 0.03, line + 0.03).fill(Color::WHITE.alpha(0.35)));
    }
}

fn draw_portal(
    canvas: &mut Canvas,
    view: &View,
    camera: Camera,
    field: &Field,
    team: Team,
    cycle: f32,
) {
    let zone = field.portal(team);
    let color = team_color(view.content(), team);
    let center = camera.point(zone.center);
    let radius = camera.length(zone.radius);
    let width = camera.length(0.09);
    canvas.ring_of_light(center, radius, camera.length(2.2), color.alpha(0.8));
    canvas.wave(center, 0.0, 2.0 * radius, -camera.length(0.4));
    let rim = Shape::circle(center, radius).fill(color.alpha(0.1)).additive();
    canvas.draw(rim.stroke(width, color.times(1.4)).glow(3.0 * width, color.times(0.4)));
    for ring in 1..=3_u8 {
        let share = 1.0 - 0.22 * f32::from(ring);
        let speed = f32::from(ring);
        for arm in 0..ARMS {
            let start = TAU * (cycle * speed + f32::from(arm)) / f32::from(ARMS) + speed;
            let arm = Shape::arc(center, radius * share, 0.6 * width, start, 1.1);
            canvas.draw(arm.fill(color.times(1.1 - 0.6 * share)).additive());
        }
    }

    let raids = view.orbs.iter().filter_map(|orb| view.raid_of(orb.player));
    let hold = raids.filter(|raid| raid.team != team).map(|raid| raid.hold).fold(0.0, f32::max);
    if hold > 0.0 {
        let raider = team_color(view.content(), team.other()).pale(0.3).times(1.6);
        let progress =
            Shape::arc(center, radius + 3.0 * width, 3.0 * width, -FRAC_PI_2, TAU * hold);
        canvas.draw(progress.fill(raider));
    }
    if let Some(raid) = view.raid() {
        let word = if raid.team == team { tr!("arms-defend") } else { tr!("arms-capture-this") };
        let style = TextStyle::new(camera.length(0.5).max(9.0)).bold().centered().tracking(0.08);
        canvas.text(
            &word,
            center + Vec2::Y * (radius + camera.length(0.85)),
            style.color(color.pale(0.3)),
        );
    }
}
