//! Drawing in a figure's own coordinates.

use bankshot_gfx::{Canvas, Color, Rect, Shape};
use glam::{Vec2, vec2};

/// Where a figure stands on screen. In its own coordinates it faces +x, with +y to its left.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LocalSpace {
    pub(crate) center: Vec2,
    /// A unit direction on screen.
    pub(crate) facing: Vec2,
    /// The pixels in one of the figure's units.
    pub(crate) unit: f32,
}

impl LocalSpace {
    pub(crate) fn upright(center: Vec2, unit: f32) -> Self {
        Self { center, facing: Vec2::X, unit }
    }

    /// Turned to its left, in radians.
    pub(crate) fn turned(self, angle: f32) -> Self {
        Self { facing: Vec2::from_angle(-angle).rotate(self.facing), ..self }
    }

    pub(crate) fn point(self, local: Vec2) -> Vec2 {
        self.center + self.facing.rotate(vec2(local.x, -local.y)) * self.unit
    }

    pub(crate) fn circle(self, center: Vec2, radius: f32) -> Shape {
        Shape::circle(self.point(center), radius * self.unit)
    }

    pub(crate) fn line(self, from: Vec2, to: Vec2, width: f32) -> Shape {
        Shape::line(self.point(from), self.point(to), width * self.unit)
    }

    pub(crate) fn block(self, center: Vec2, size: Vec2) -> Shape {
        Shape::rect(Rect::centered(self.point(center), size * self.unit)).pointing(self.facing)
    }

    /// Draws a line through `points`.
    pub(crate) fn path(self, canvas: &mut Canvas, points: &[Vec2], width: f32, color: Color) {
        for pair in points.windows(2) {
            canvas.draw(self.line(pair[0], pair[1], width).fill(color));
        }
    }
}
