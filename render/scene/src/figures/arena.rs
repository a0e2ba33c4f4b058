//! A map's floor and walls.

use bankshot_content::{Map, Wall};
use bankshot_gfx::{Canvas, Color, Floor, Rect, Shape};
use glam::{Vec2, vec2};

use crate::Camera;

/// Draws `map` in miniature, as large as fits in `area`.
pub(crate) fn draw_map_thumbnail(canvas: &mut Canvas, map: &Map, area: Rect) {
    let camera = Camera::fit(map.size, area.inset(2.0, 2.0));
    let floor = Color::from(map.colors.floor).mix(map.colors.grid.into(), 0.15);
    canvas.draw(Shape::rect(camera.arena(map.size)).fill(floor));
    draw_walls(canvas, map, camera);
    for pickup in &map.pickups {
        let dot = Shape::circle(camera.point(pickup.spot.at), camera.length(0.25).max(1.2));
        canvas.draw(dot.fill(Color::GOLD.alpha(0.8)));
    }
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
    let theme = Color::from(map.colors.wall).mix(map.colors.accent.into(), middle);
    // A green wall is dimmed to the brightness of a blue one, so that no theme outshines the orbs.
    theme.times((0.5 / theme.luma()).min(1.0).powf(0.7))
}

fn overbright(wall_color: Color) -> Color {
    wall_color.pale(0.14).times(1.4)
}

/// Draws every wall's edge and then every wall's body, so walls that touch share one outline.
pub(crate) fn draw_walls(canvas: &mut Canvas, map: &Map, camera: Camera) {
    let (edge_width, reach) = (camera.length(0.07).max(1.0), camera.length(0.5));
    let arena = camera.arena(map.size);

    canvas.clipped(arena, |canvas| {
        for wall in &map.walls {
            let outline = wall_shape(wall, camera, edge_width).rounded(edge_width);
            let half = Vec2::from_angle(wall.yaw_degrees.to_radians()) * wall.size.x / 2.0;
            let [start, end] =
                [-half, half].map(|along| overbright(wall_color(map, wall.center + along)));
            let glow = wall_color(map, wall.center).times(0.5);
            canvas.draw(outline.gradient(start, end).glow(reach, glow));
        }
    });

    // Four lines, since one quad around them all would shade the whole floor a second time.
    let rim = arena.inset(-edge_width / 2.0, -edge_width / 2.0);
    let theme = wall_color(map, map.size);
    for (from, to) in rim.sides() {
        let side = Shape::line(from, to, edge_width);
        canvas.draw(side.fill(overbright(theme)).glow(reach * 1.3, theme.times(0.4)));
    }

    let body = Color::from(map.colors.floor).mix(theme, 0.04);
    canvas.clipped(arena, |canvas| {
        for wall in &map.walls {
            // Half a pixel of overlap hides the seam between walls that only just meet.
            let overlap = 0.5 / canvas.dpi_scale();
            canvas.draw(wall_shape(wall, camera, overlap.min(edge_width / 4.0)).fill(body));
        }
    });
}

pub(crate) fn wall_shape(wall: &Wall, camera: Camera, margin: f32) -> Shape {
    let size = wall.size * camera.pixels_per_meter + Vec2::splat(2.0 * margin);
    let (sin, cos) = wall.yaw_degrees.to_radians().sin_cos();
    Shape::rect(Rect::centered(camera.point(wall.center), size)).pointing(vec2(cos, -sin))
}
