//! The outline of a wall or a zone, on screen.

use bankshot_content::Outline;
use bankshot_gfx::{Rect, Shape};
use glam::{Vec2, vec2};

use crate::{Camera, camera::flip};

/// However large an outline is, a pattern has no more marks than this along each of its sides.
const MAX_MARKS_ACROSS: f32 = 40.0;

/// It is `margin` pixels larger all round.
pub(crate) fn outline_shape(outline: &Outline, camera: Camera, margin: f32) -> Shape {
    let size = (outline.size * camera.pixels_per_meter + 2.0 * margin).max(Vec2::ZERO);
    let shape = Shape::rect(Rect::centered(camera.point(outline.center), size));
    let shape = shape.pointing(flip(outline.axis()));
    if outline.is_round { shape.rounded(f32::MAX) } else { shape }
}

/// The middles of the cells of a grid, in an outline's own axes. Each is about `pitch` across, and
/// comes with its column and its row. Those within `margin` of a round rim are left out.
pub(super) fn grid_in(
    outline: &Outline,
    pitch: Vec2,
    margin: f32,
) -> impl Iterator<Item = (Vec2, [u32; 2])> {
    let counts = (outline.size / pitch).round().clamp(Vec2::ONE, Vec2::splat(MAX_MARKS_ACROSS));
    let (size, is_round) = (outline.size, outline.is_round);
    let cells = (0..counts.x as u32)
        .flat_map(move |column| (0..counts.y as u32).map(move |row| [column, row]));
    let place = move |[column, row]: [u32; 2]| {
        (((vec2(column as f32, row as f32) + 0.5) / counts - 0.5) * size, [column, row])
    };
    cells
        .map(place)
        .filter(move |(at, _)| !is_round || at.length() <= (size.x / 2.0 - margin).max(0.0))
}
