//! Puts the floor on a canvas, with the lights and waves that touch it.

use glam::Vec2;

use super::{Canvas, Color, Floor, Shape};

/// The most lights, and the most waves, in a frame. Later ones are dropped.
const MAX_LIGHTS: usize = 320;
const FAINTEST_LIGHT: f32 = 0.02;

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
            && self.lights.len() < MAX_LIGHTS
        {
            self.lights.push(shape.instance(self.opacity, self.bounds()));
        }
    }

    /// Pushes the grid outward by `push` along a circle, and less so out to `reach` from it.
    /// A negative `push` pulls.
    pub fn wave(&mut self, center: Vec2, radius: f32, reach: f32, push: f32) {
        let shape = Shape::circle(center, radius).glow(reach, Color::CLEAR);
        let push = push * self.motion * self.opacity;
        if self.is_on_floor(&shape) && reach > 0.0 && push != 0.0 && self.waves.len() < MAX_LIGHTS {
            self.waves.push(shape.instance(push, self.bounds()));
        }
    }

    fn is_on_floor(&self, shape: &Shape) -> bool {
        self.floor.is_some() && shape.bounds().overlaps(self.floor_clip)
    }
}
