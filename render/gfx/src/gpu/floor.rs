//! Draws the floor.
//!
//! Its lights and waves are first added up in two small pictures. However many there are, the
//! floor then costs one pass over its pixels.

use bankshot_content::FloorPattern;
use glam::Vec2;
use miniquad::{Pipeline, TextureFormat};

use super::{
    device::{BlendMode, Gpu, RenderError, RenderTarget, ShaderProgram},
    quad_program::{QUADS, view_uniform},
};
use crate::{Canvas, Color, Floor, Shape};

const LINES: ShaderProgram = ShaderProgram {
    fragment: include_str!("shaders/floor.frag"),
    defines: &["UPRIGHT"],
    uniforms: &["u_view", "u_grid", "u_across", "u_down"],
    textures: &["u_light", "u_bend"],
    blend: BlendMode::Replace,
    ..QUADS
};
const HEXAGONS: ShaderProgram = ShaderProgram { defines: &["UPRIGHT", "HEXAGONS"], ..LINES };
const LIGHTS: ShaderProgram = ShaderProgram {
    fragment: include_str!("shaders/touch.frag"),
    uniforms: &["u_view", "u_grid"],
    textures: &[],
    blend: BlendMode::Add,
    ..LINES
};
const WAVES: ShaderProgram = ShaderProgram { defines: &["UPRIGHT", "BEND"], ..LIGHTS };

/// The height of the small pictures.
const ROWS: f32 = 180.0;
/// The farthest that the grid can be bent, in cells.
const MAX_BEND: f32 = 0.8;

pub(super) struct FloorPainter {
    lines: Pipeline,
    hexagons: Pipeline,
    lights: Pipeline,
    waves: Pipeline,
    /// The light, then the bends.
    pictures: [RenderTarget; 2],
}

impl FloorPainter {
    pub(super) fn new(gpu: &mut Gpu) -> Result<Self, RenderError> {
        Ok(Self {
            lines: gpu.pipeline(LINES)?,
            hexagons: gpu.pipeline(HEXAGONS)?,
            lights: gpu.pipeline(LIGHTS)?,
            waves: gpu.pipeline(WAVES)?,
            pictures: [(); 2].map(|()| gpu.target((1, 1), TextureFormat::RGBA8)),
        })
    }

    /// Adds up the lights and the waves. It has passes of its own, so call it outside any.
    pub(super) fn prepare(&mut self, gpu: &mut Gpu, canvas: &Canvas) {
        let Some(floor) = canvas.floor else { return };
        let size =
            (canvas.size() * ROWS / canvas.size().y).clamp(Vec2::ONE, Vec2::splat(4.0 * ROWS));
        let size = (size.x as u32, size.y as u32);
        let uniforms = [view_uniform(canvas, 1.0, 1.0), grid_uniform(floor)];
        let touches = [(self.lights, &canvas.lights), (self.waves, &canvas.waves)];
        for (picture, (pipeline, touches)) in self.pictures.iter_mut().zip(touches) {
            if picture.size != size {
                gpu.delete(*picture);
                *picture = gpu.target(size, TextureFormat::RGBA8);
            }
            gpu.pass(Some(*picture), Some(Color::CLEAR), |gpu| {
                gpu.draw(pipeline, uniforms, &[], Some(touches));
            });
        }
    }

    pub(super) fn draw(&self, gpu: &mut Gpu, canvas: &Canvas, view: [f32; 4]) {
        let Some(floor) = canvas.floor else { return };
        let (pipeline, degrees) = match floor.pattern {
            FloorPattern::Squares => (self.lines, [0.0, 90.0, 90.0]),
            FloorPattern::Diamonds => (self.lines, [45.0, 135.0, 135.0]),
            FloorPattern::Triangles => (self.lines, [30.0, 90.0, 150.0]),
            FloorPattern::Hexagons => (self.hexagons, [0.0; 3]),
        };
        let [a, b, c] = degrees.map(|angle: f32| Vec2::from_angle(angle.to_radians()));
        let across = [a.x, b.x, c.x, 0.0];
        let down = [a.y, b.y, c.y, 0.0];
        let shape = Shape::rect(floor.area)
            .gradient(floor.color, floor.color.mix(floor.middle_line_color, 0.09))
            .stroke(0.0, floor.line_color)
            .glow(0.0, floor.middle_line_color);
        let quad = shape.instance(1.0, canvas.floor_clip);
        let uniforms = [view, grid_uniform(floor), across, down];
        gpu.draw(pipeline, uniforms, &self.pictures.map(|it| it.texture), Some(&[quad]));
    }
}

fn grid_uniform(floor: Floor) -> [f32; 4] {
    [floor.origin.x, floor.origin.y, floor.cell, MAX_BEND * floor.cell]
}
