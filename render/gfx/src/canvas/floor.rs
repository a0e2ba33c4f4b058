//! The floor, and the lights and waves that touch it.

use bankshot_content::{FloorPattern, MapColors};
use glam::Vec2;

use super::{Canvas, Color, Rect, Shape};

/// The most lights, and the most waves, in a frame. Later ones are dropped.
const MAX_TOUCHES: usize = 320;
const FAINTEST_LIGHT: f32 = 0.02;

/// A grid that lies beneath the world layer, catches [lights](Canvas::light) and bends.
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
        let (origin, pattern) = (area.center(), colors.pattern);
        let middle_line_color = line_color.mix(accent, 0.6);
        Self { area, origin, cell, pattern, color, line_color, middle_line_color }
    }
}

impl Canvas {
    pub fn set_floor(&mut self, floor: Floor) {
        self.floor = Some(floor);
        self.floor_clip = floor.area.intersection(self.clip);
    }

    /// Casts a pool of light on the floor, which its grid lines catch.
    pub fn light(&mut self, center: Vec2, reach: f32, color: Color) {
        self.ring_of_light(center, 0.0, reach, color);
    }

    /// Lights the floor within `reach` of a circle.
    pub fn ring_of_light(&mut self, center: Vec2, radius: f32, reach: f32, color: Color) {
        let shape = Shape::circle(center, radius).glow(reach, color);
        if self.is_on_floor(&shape)
            && reach > 0.0
            && color.a * self.opacity > FAINTEST_LIGHT
            && self.lights.len() < MAX_TOUCHES
        {
            self.lights.push(shape.instance(self.opacity, self.bounds()));
        }
    }

    /// Pushes the grid outward by `push` along a circle, and less so out to `reach` from it.
    /// A negative `push` pulls.
    pub fn wave(&mut self, center: Vec2, radius: f32, reach: f32, push: f32) {
        let shape = Shape::circle(center, radius).glow(reach, Color::CLEAR);
        let push = push * self.motion * self.opacity;
        if self.is_on_floor(&shape) && reach > 0.0 && push != 0.0 && self.waves.len() < MAX_TOUCHES
        {
            self.waves.push(shape.instance(push, self.bounds()));
        }
    }

    fn is_on_floor(&self, shape: &Shape) -> bool {
        self.floor.is_some() && shape.bounds().overlaps(self.floor_clip)
    }
}
