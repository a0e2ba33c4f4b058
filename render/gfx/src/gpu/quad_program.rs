//! The shader program that draws quads, of which the others are variants.

use super::device::{BlendMode, ShaderProgram};
use crate::{Canvas, canvas::QuadInstance};

pub(super) const QUADS: ShaderProgram = ShaderProgram {
    vertex: include_str!("shaders/quad.vert"),
    fragment: include_str!("shaders/shape.frag"),
    defines: &[],
    instance_attributes: &[
        "a_frame",
        "a_size",
        "a_field",
        "a_ends",
        "a_fill_start",
        "a_fill_end",
        "a_stroke",
        "a_glow",
        "a_clip",
    ],
    uniforms: &["u_view"],
    textures: &["u_atlas"],
    blend: BlendMode::Over,
};

const _: () = assert!(size_of::<QuadInstance>() == QUADS.instance_attributes.len() * 16);

pub(super) fn view_uniform(canvas: &Canvas, scale: f32, gain: f32) -> [f32; 4] {
    [canvas.size().x, canvas.size().y, canvas.dpi_scale() * scale, gain]
}
