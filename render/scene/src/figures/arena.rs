//! A map's floor and walls.

use bankshot_content::{Content, Map, MaterialLook, Outline, Wall};
use bankshot_gfx::{Canvas, Color, Floor, Rect, Shape};
use glam::{Vec2, vec2};

use super::{
    floor_pieces::{draw_floor_pieces, draw_tracks},
    materials::draw_material,
    outline::outline_shape,
};
use crate::Camera;

/// Past this many on one map, walls go without their material's pattern.
const MAX_PATTERNED_WALLS: usize = 256;
/// A wall that comes within this many meters of the arena's edge joins it.
const JOINS_RIM: f32 = 0.02;

/// Draws `map` in miniature, as large as fits in `area`.
pub(crate) fn draw_map_thumbnail(
    canvas: &mut Canvas,
    content: &Content,
    map: &Map,
    area: Rect,
) -> Camera {
    let camera = Camera::fit(map.size, area.inset(2.0, 2.0));
    let floor = Color::from(map.colors.floor).mix(map.colors.grid.into(), 0.3);
    canvas.draw(Shape::rect(camera.arena(map.size)).fill(floor));
    draw_floor_pieces(canvas, content, map, camera, 0.0);
    draw_tracks(canvas, map, camera);
    draw_walls(canvas, content, map, camera);
    for pickup in &map.pickups {
        let dot = Shape::circle(camera.point(pickup.spot.at), camera.length(0.25).max(1.2));
        canvas.draw(dot.fill(Color::GOLD.alpha(0.8)));
    }
    camera
}

pub(crate) fn draw_floor(canvas: &mut Canvas, map: &Map, camera: Camera) {
    // Lines closer than this would shimmer, so a distant camera sees fewer of them.
    const LEAST_CELL: f32 = 12.0;
    let meters = (LEAST_CELL / camera.pixels_per_meter).ceil();
    canvas.set_floor(Floor::themed(map.colors, camera.arena(map.size), camera.length(meters)));
}

/// The color of the walls at a point of the map.
fn wall_color(map: &Map, at: Vec2) -> Color {
    let middle = (1.25 - 1.5 * (2.0 * at / map.size).length_squared()).clamp(0.0, 1.0);
    dimmed(Color::from(map.colors.wall).mix(map.colors.accent.into(), middle))
}

/// A green wall is dimmed to the brightness of a blue one, so that no theme outshines the orbs.
fn dimmed(color: Color) -> Color {
    color.times((0.5 / color.luma()).min(1.0).powf(0.7))
}

pub(crate) fn material_color(content: &Content, map: &Map, wall: &Wall, at: Vec2) -> Color {
    let own = wall.material.and_then(|material| content.materials[material].color);
    own.map_or(wall_color(map, at), |color| dimmed(color.into()))
}

fn overbright(wall_color: Color) -> Color {
    wall_color.pale(0.14).times(1.4)
}

/// Draws every plain wall's edge and then every plain wall's body, so walls that touch share one outline.
pub(crate) fn draw_walls(canvas: &mut Canvas, content: &Content, map: &Map, camera: Camera) {
    let (edge_width, reach) = (camera.length(0.07).max(1.0), camera.length(0.5));
    let arena = camera.arena(map.size);
    let look =
        |wall: &Wall| wall.material.map_or(MaterialLook::Plain, |id| content.materials[id].look);
    let (plain, patterned): (Vec<_>, Vec<_>) =
        map.walls.iter().partition(|wall| look(wall) == MaterialLook::Plain);

    canvas.clipped(arena, |canvas| {
        for (rank, wall) in patterned.iter().enumerate() {
            let color = material_color(content, map, wall, wall.outline.center);
            draw_material(
                canvas,
                camera,
                &wall.outline,
                (look(wall), color),
                rank < MAX_PATTERNED_WALLS,
            );
        }
        for wall in &plain {
            let Outline { center, size, .. } = wall.outline;
            let half = wall.outline.axis() * size.x / 2.0;
            let color = |at: Vec2| material_color(content, map, wall, at);
            let [start, end] = [-half, half].map(|along| overbright(color(center + along)));
            let edge = outline_shape(&wall.outline, camera, edge_width);
            let edge = if wall.outline.is_round { edge } else { edge.rounded(edge_width) };
            canvas.draw(edge.gradient(start, end).glow(reach, color(center).times(0.5)));
        }
    });

    // Lines, since one quad around them all would shade the whole floor a second time.
    let theme = wall_color(map, map.size);
    for [from, to] in open_rim(map.size, &plain) {
        let side = Shape::line(camera.point(from), camera.point(to), edge_width);
        canvas.draw(side.fill(overbright(theme)).glow(reach * 1.3, theme.times(0.4)));
    }

    let body = Color::from(map.colors.floor).mix(theme, 0.04);
    // Half a pixel of overlap hides the seam between walls that only just meet.
    let overlap = (0.5 / canvas.dpi_scale()).min(edge_width / 4.0);
    canvas.clipped(arena.inset(-1.0, -1.0), |canvas| {
        for wall in &plain {
            // One that joins the edge is part of the outside, and gives the arena its outline.
            let is_outside = wall.motion.is_none() && reaches_rim(&wall.outline, map.size);
            let fill = if is_outside { Color::BACKGROUND } else { body };
            canvas.draw(outline_shape(&wall.outline, camera, overlap).fill(fill));
        }
        for wall in plain.iter().filter(|wall| wall.motion.is_some()) {
            draw_spine(
                canvas,
                camera,
                &wall.outline,
                overbright(wall_color(map, wall.outline.center)),
            );
        }
    });
}

/// A lit core tells a wall that moves from one that stands still.
fn draw_spine(canvas: &mut Canvas, camera: Camera, outline: &Outline, color: Color) {
    let width = (outline.size.min_element() * 0.22).min(0.3);
    let size = (outline.size - outline.size.min_element() + width).max(Vec2::splat(width));
    let core = outline_shape(&Outline { size, ..*outline }, camera, 0.0);
    canvas.draw(core.rounded(f32::MAX).fill(color.alpha(0.8)));
}

fn reaches_rim(outline: &Outline, size: Vec2) -> bool {
    let (axis, half) = (outline.axis(), outline.size / 2.0);
    let reach =
        if outline.is_round { half } else { axis.abs() * half.x + axis.perp().abs() * half.y };
    (outline.center.abs() + reach).cmpgt(size / 2.0 - JOINS_RIM).any()
}

/// The parts of the arena's edge that none of `walls` covers.
fn open_rim(size: Vec2, walls: &[&Wall]) -> Vec<[Vec2; 2]> {
    let corners = [Vec2::ONE, vec2(-1.0, 1.0), Vec2::NEG_ONE, vec2(1.0, -1.0)];
    let mut open = Vec::new();
    for (side, &sign) in corners.iter().enumerate() {
        let ends = [sign, corners[(side + 1) % corners.len()]];
        let [from, to] = ends.map(|sign| sign * size / 2.0);
        let just_inside = ends.map(|sign| sign * (size / 2.0 - JOINS_RIM));
        let still = walls.iter().filter(|wall| wall.motion.is_none());
        let mut covered: Vec<_> =
            still.filter_map(|it| covered_span(&it.outline, just_inside)).collect();
        covered.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut reached = 0.0;
        for (begins, ends) in covered.into_iter().chain([(1.0, 1.0)]) {
            if begins > reached {
                open.push([from.lerp(to, reached), from.lerp(to, begins)]);
            }
            reached = ends.max(reached);
        }
    }
    open
}

/// The shares of a line at which it enters an outline and leaves it.
fn covered_span(outline: &Outline, [from, to]: [Vec2; 2]) -> Option<(f32, f32)> {
    let local = |vector: Vec2| vec2(vector.dot(outline.axis()), vector.dot(outline.axis().perp()));
    let (start, way, half) = (local(from - outline.center), local(to - from), outline.size / 2.0);
    let (enter, exit) = if outline.is_round {
        let nearest = -start.dot(way) / way.length_squared();
        let depth = half.x * half.x - (start + way * nearest).length_squared();
        let half_chord = depth.max(0.0).sqrt() / way.length();
        (nearest - half_chord, nearest + half_chord)
    } else {
        let (low, high) = ((-half - start) / way, (half - start) / way);
        (low.min(high).max_element(), low.max(high).min_element())
    };
    let (enter, exit) = (enter.max(0.0), exit.min(1.0));
    (enter < exit).then_some((enter, exit))
}
