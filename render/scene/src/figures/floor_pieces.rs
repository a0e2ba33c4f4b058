//! What lies flat on the floor: zones, teleporters, and the tracks of walls that move.

use std::f32::consts::TAU;

use bankshot_content::{Content, FloorKind, FloorLook, Map, Motion, Outline, Wall};
use bankshot_gfx::{Canvas, Color, Shape};
use glam::Vec2;

use super::outline::{grid_in, outline_shape};
use crate::Camera;

/// One for each pair in turn.
const TELEPORTER_COLORS: [Color; 4] =
    [Color::hex(0x4de8ff), Color::hex(0xffa53d), Color::hex(0xc07bff), Color::hex(0x8dff5e)];
/// With fewer pixels to a meter than this, a pattern would be a blur.
const LEAST_SCALE: f32 = 3.0;
/// Past this many on one map, zones go without their pattern.
const MAX_PATTERNED_ZONES: usize = 16;
const ARROW_SPACING: f32 = 1.5;
const TRACK_DASHES: u32 = 36;

/// `seconds` is the time by which patterns move.
pub(crate) fn draw_floor_pieces(
    canvas: &mut Canvas,
    content: &Content,
    map: &Map,
    camera: Camera,
    seconds: f32,
) {
    canvas.clipped(camera.arena(map.size), |canvas| {
        for (rank, zone) in map.zones.iter().enumerate() {
            let floor = &content.floors[zone.floor];
            let color = Color::from(floor.color);
            let shape = outline_shape(&zone.outline, camera, 0.0).fill(color.alpha(0.1));
            canvas.draw(shape.stroke(camera.length(0.04).max(0.7), color.alpha(0.35)));
            if rank < MAX_PATTERNED_ZONES && camera.pixels_per_meter >= LEAST_SCALE {
                draw_pattern(canvas, camera, &zone.outline, floor, seconds);
            }
        }
    });
    for (pair, teleporter) in (0..).zip(&map.teleporters) {
        for at in teleporter.at {
            draw_disc(canvas, camera, (at, teleporter.radius), pair, seconds);
        }
    }
}

fn draw_pattern(
    canvas: &mut Canvas,
    camera: Camera,
    outline: &Outline,
    floor: &FloorKind,
    seconds: f32,
) {
    let space = camera.space(outline.center, outline.axis(), 1.0);
    let color = Color::from(floor.color).alpha(0.45);
    let width = (0.8 / space.unit).max(0.045);
    match floor.look {
        FloorLook::Arrows => {
            let travel = (seconds * floor.carry_speed / ARROW_SPACING).fract() - 0.5;
            for (at, _) in grid_in(outline, Vec2::splat(ARROW_SPACING), 0.6) {
                let tip = at + Vec2::X * (0.2 + travel * ARROW_SPACING);
                // It fades toward either end, so that none pops up.
                let color = color.alpha((outline.size.x / 2.0 - 0.5 - tip.x.abs()).clamp(0.0, 1.0));
                for back in [Vec2::new(-0.4, 0.4), Vec2::new(-0.4, -0.4)] {
                    canvas.draw(space.line(tip, tip + back, 2.0 * width).fill(color));
                }
            }
        }
        FloorLook::Frost => {
            let cells = grid_in(outline, Vec2::splat(1.5), 0.4);
            for (at, _) in cells.filter(|(_, [column, row])| (column + row) % 2 == 0) {
                for arm in [0.25, 0.25 + 1.0 / 6.0, 0.25 + 1.0 / 3.0]
                    .map(|it| Vec2::from_angle(it * TAU) * 0.24)
                {
                    canvas.draw(space.line(at - arm, at + arm, width).fill(color));
                }
            }
        }
    }
}

/// The two discs of a pair share a color, and a polygon with a number of sides of its own.
fn draw_disc(
    canvas: &mut Canvas,
    camera: Camera,
    (at, radius): (Vec2, f32),
    pair: u32,
    seconds: f32,
) {
    let color = teleporter_color(pair as usize);
    let (center, radius) = (camera.point(at), camera.length(radius));
    let width = camera.length(0.07).max(1.0);
    let disc =
        Shape::circle(center, radius).fill(Color::BLACK.alpha(0.7)).stroke(width, color.times(1.2));
    canvas.draw(disc.glow(0.35 * radius, color.times(0.4)));
    let turn = TAU * seconds / 6.0;
    for (share, way) in [(0.66, 1.0), (0.34, -1.0)] {
        let polygon = Shape::polygon(center, share * radius, 3 + pair % 4).rotated(way * turn);
        canvas.draw(polygon.stroke(0.7 * width, color.alpha(0.9)));
    }
}

pub(crate) fn teleporter_color(pair: usize) -> Color {
    TELEPORTER_COLORS[pair % TELEPORTER_COLORS.len()]
}

/// Shows where each wall will go. `map` must be as play begins.
pub(crate) fn draw_tracks(canvas: &mut Canvas, map: &Map, camera: Camera) {
    for wall in &map.walls {
        draw_track(canvas, camera, wall, Color::from(map.colors.accent).alpha(0.35));
    }
}

fn draw_track(canvas: &mut Canvas, camera: Camera, wall: &Wall, color: Color) {
    let Outline { center, size, is_round, .. } = wall.outline;
    let width = camera.length(0.05).max(0.8);
    match wall.motion {
        None => {}
        Some(Motion::Spin { pivot, .. }) => {
            let pivot = pivot.unwrap_or(center);
            let tip = if is_round { 0.0 } else { size.max_element() / 2.0 };
            // The way of its middle if that goes round, and otherwise of its tips.
            let radius = if pivot == center { tip } else { pivot.distance(center) };
            let dash = |index: f32| {
                camera.point(pivot + Vec2::from_angle(TAU * index / TRACK_DASHES as f32) * radius)
            };
            for index in (0..TRACK_DASHES).map(|index| index as f32) {
                canvas.draw(Shape::line(dash(index), dash(index + 0.5), width).fill(color));
            }
        }
        Some(Motion::Slide { offset, .. }) => {
            let ends = [center, center + offset].map(|end| camera.point(end));
            canvas.draw(Shape::line(ends[0], ends[1], width).fill(color));
            for end in ends {
                canvas.draw(Shape::circle(end, 3.0 * width).stroke(width, color));
            }
        }
    }
}
