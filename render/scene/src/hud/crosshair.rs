//! The crosshair.

use bankshot_gfx::{Canvas, Color, Shape};
use glam::Vec2;

/// Draws a crosshair centered on `at`. `hit` falls from 1 to 0 after one of your shots lands.
pub(super) fn draw(canvas: &mut Canvas, at: Vec2, color: Color, hit: f32, scale: f32) {
    // A dark copy beneath keeps it visible over an explosion.
    for (width, color) in [(4.0, Color::BACKGROUND.alpha(0.7)), (2.0, color)] {
        for outward in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|side| side * scale) {
            let line = Shape::line(at + outward * 6.0, at + outward * 12.0, width * scale);
            canvas.draw(line.fill(color));
        }
        canvas.draw(Shape::circle(at, (width / 2.0 + 0.5) * scale).fill(color));
    }
    canvas.faded(3.0 * hit, |canvas| {
        for corner in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
            let outward = Vec2::from(corner) * scale * (1.0 + 0.4 * canvas.motion * (1.0 - hit));
            let line = Shape::line(at + outward * 7.0, at + outward * 13.0, 2.5 * scale);
            canvas.draw(line.fill(Color::GOLD));
        }
    });
}
