//! The floor.

use bankshot_content::{FloorPattern, MapColors};
use glam::Vec2;

use super::{Color, Rect};

/// A grid that lies beneath the world layer, catches [lights](super::Canvas::light) and bends.
#[derive(Clone, Copy, Debug)]
pub struct Floor {
    pub area: Rect,
    /// A point where major lines cross.
    pub origin: Vec2,
    /// The distance between neighboring lines.
    pub cell: f32,
    pub pattern: FloorPattern,
    pub color: Color,
    pub line_color: Color,
    pub middle_line_color: Color,
}

impl Floor {
    /// A floor in a map's theme, with its grid centered in `area`.
    pub fn themed(colors: MapColors, area: Rect, cell: f32) -> Self {
        let color = Color::from(colors.floor);
        let line_color = color.mix(colors.grid.into(), 0.62);
        let accent = Color::from(colors.accent);
        // The lines take the accent's hue, and only a little of its brightness.
        let accent = accent.times((1.45 * line_color.luma() / accent.luma().max(0.01)).min(1.0));
        let origin = area.center();
        let pattern = colors.pattern;
        let middle_line_color = line_color.mix(accent, 0.6);
        Self { area, origin, cell, pattern, color, line_color, middle_line_color }
    }
}
