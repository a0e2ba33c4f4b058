//! What the arena's pieces show only in a match: damaged bricks, and the spawns of each team.

use bankshot_client::View;
use bankshot_content::Outline;
use bankshot_gfx::{Canvas, Color, Shape};
use bankshot_rules::{BrickRecord, Team};
use glam::{Vec2, vec2};

use crate::{Camera, draw_tracks, material_color, outline_shape, team_color};

/// From an edge toward the middle, in shares of a brick's size.
const CRACKS: [[Vec2; 3]; 4] = [
    [vec2(-0.3, 0.5), vec2(-0.12, 0.12), vec2(0.08, -0.05)],
    [vec2(0.22, -0.5), vec2(0.24, -0.18), vec2(0.08, -0.05)],
    [vec2(-0.5, -0.2), vec2(-0.22, -0.22), vec2(-0.12, 0.12)],
    [vec2(0.5, 0.3), vec2(0.3, 0.08), vec2(0.08, -0.05)],
];
/// A brick that is coming back fills in over this many ticks.
const RETURN_TICKS: f64 = 20.0;

/// What lies beneath the walls.
pub(crate) fn draw_on_floor(canvas: &mut Canvas, view: &View, camera: Camera) {
    let (stage, map) = (&view.stage, view.stage.map());
    if stage.arena.scale() == 1.0 {
        draw_tracks(canvas, map, camera);
    }
    for spawn in map.spawns.iter().filter(|_| stage.mode().teams) {
        let Some(team) = spawn.team.map(|index| Team::BOTH[index]) else { continue };
        draw_team_pad(
            canvas,
            camera,
            stage.spot(spawn.spot.at),
            team,
            team_color(view.content(), team),
        );
    }
}

/// Round for the first team and a diamond for the second, as their shots are.
pub(crate) fn draw_team_pad(
    canvas: &mut Canvas,
    camera: Camera,
    at: Vec2,
    team: Team,
    color: Color,
) {
    let pad = match team {
        Team::First => camera.circle(at, 0.7),
        Team::Second => Shape::polygon(camera.point(at), camera.length(0.9), 4),
    };
    canvas
        .draw(pad.fill(color.alpha(0.07)).stroke(camera.length(0.05).max(1.0), color.alpha(0.45)));
}

pub(crate) fn draw_bricks(canvas: &mut Canvas, view: &View, camera: Camera) {
    let (arena, content) = (&view.stage.arena, view.content());
    for record @ BrickRecord { hits, gone_at, back_at, .. } in arena.damaged_bricks() {
        let wall = arena.wall(record.wall);
        let Some(breaks) = wall.material.and_then(|it| content.materials[it].physics.breaks) else {
            continue;
        };
        let color = material_color(content, view.stage.map(), &wall, wall.outline.center);
        let shape = outline_shape(&wall.outline, camera, 0.0);
        if !record.is_gone(arena.played()) {
            let share = f32::from(hits) / f32::from(breaks.hits);
            let glare = if gone_at.is_some() {
                color.pale(0.6).times(1.3).alpha(0.8)
            } else {
                Color::BLACK.alpha(0.45)
            };
            canvas.draw(shape.fill(glare));
            draw_cracks(canvas, camera, &wall.outline, share, color.pale(0.6).times(1.6));
        } else if breaks.return_ticks.is_some() {
            let left = back_at.map_or(RETURN_TICKS, |tick| f64::from(tick) - arena.played());
            let filled = 1.0 - (left / RETURN_TICKS).min(1.0) as f32;
            canvas.draw(
                shape.fill(color.alpha(0.6 * filled)).stroke(1.0, color.alpha(0.16 + 0.7 * filled)),
            );
        }
    }
}

fn draw_cracks(canvas: &mut Canvas, camera: Camera, outline: &Outline, share: f32, color: Color) {
    let space = camera.space(outline.center, outline.axis(), 1.0);
    let size = outline.size * if outline.is_round { 0.8 } else { 1.0 };
    for crack in CRACKS.iter().take((share * CRACKS.len() as f32).ceil() as usize) {
        space.path(canvas, &crack.map(|point| point * size), 0.06, color);
    }
}
