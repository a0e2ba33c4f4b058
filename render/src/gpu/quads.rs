//! Draws a canvas's lists of quads.

use miniquad::{
    BufferId, BufferSource, BufferType, BufferUsage, Pipeline, TextureFormat, TextureId,
    TextureParams,
};

use super::{
    RenderError,
    device::{Device, Program},
};
use crate::{Canvas, Shape, canvas::Instance, text::Atlas};

const SHAPES: Program = Program {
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
    blends: true,
};
const DIRECT_SHAPES: Program = Program { defines: &["DIRECT"], ..SHAPES };
const FLOOR: Program = Program {
    fragment: include_str!("shaders/floor.frag"),
    defines: &["UPRIGHT"],
    uniforms: &["u_view", "u_grid"],
    textures: &[],
    blends: false,
    ..SHAPES
};
const LIGHTS: Program = Program { defines: &["UPRIGHT", "LIGHT"], blends: true, ..FLOOR };

const _: () = assert!(size_of::<Instance>() == SHAPES.instance_attributes.len() * 16);

/// What becomes of the world layer once it is drawn.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Output {
    /// It is shown as it is.
    Direct,
    /// It is tone mapped, so it may be brighter than white.
    HighRange,
}

pub(super) struct Quads {
    shapes: Pipeline,
    direct_shapes: Pipeline,
    floor: Pipeline,
    lights: Pipeline,
    atlas: TextureId,
    // A buffer for each list, so that no upload waits for an earlier draw.
    floor_buffer: InstanceBuffer,
    light_buffer: InstanceBuffer,
    world_buffer: InstanceBuffer,
    interface_buffer: InstanceBuffer,
}

impl Quads {
    pub(super) fn new(device: &mut Device) -> Result<Self, RenderError> {
        let texel = TextureParams {
            width: 1,
            height: 1,
            format: TextureFormat::Alpha,
            ..Default::default()
        };
        Ok(Self {
            shapes: device.pipeline(SHAPES)?,
            direct_shapes: device.pipeline(DIRECT_SHAPES)?,
            floor: device.pipeline(FLOOR)?,
            lights: device.pipeline(LIGHTS)?,
            atlas: device.backend.new_texture_from_data_and_format(&[0], texel),
            floor_buffer: InstanceBuffer::new(device, 1),
            light_buffer: InstanceBuffer::new(device, 256),
            world_buffer: InstanceBuffer::new(device, 2048),
            interface_buffer: InstanceBuffer::new(device, 2048),
        })
    }

    pub(super) fn upload_glyphs(&mut self, device: &mut Device, atlas: &mut Atlas) {
        let (width, height) = atlas.size();
        let changed_rows = atlas.take_changed_rows();
        if device.backend.texture_size(self.atlas) != (width as u32, height as u32) {
            let texels = Some(atlas.coverage());
            device.backend.texture_resize(self.atlas, width as u32, height as u32, texels);
        } else if let Some(rows) = changed_rows {
            let texels = &atlas.coverage()[rows.start * width..rows.end * width];
            let (top, count) = (rows.start as i32, rows.len() as i32);
            device.backend.texture_update_part(self.atlas, 0, top, width as i32, count, texels);
        }
    }

    /// Draws the floor, its lights and the world layer, with every color multiplied by `gain`.
    pub(super) fn world(&mut self, device: &mut Device, canvas: &Canvas, to: Output, gain: f32) {
        let view = view_uniform(canvas, gain);
        if let Some(floor) = canvas.floor {
            let uniforms = [view, [floor.origin.x, floor.origin.y, floor.cell, 0.0]];
            let shape = Shape::rect(floor.area).fill(floor.color).stroke(0.0, floor.line_color);
            let visible = floor.area.intersection(canvas.bounds());
            let quad = self.floor_buffer.upload(device, &[shape.instance(1.0, visible)]);
            device.draw(self.floor, uniforms, &[], Some(quad));
            let lights = self.light_buffer.upload(device, &canvas.lights);
            device.draw(self.lights, uniforms, &[], Some(lights));
        }
        let pipeline = if to == Output::Direct { self.direct_shapes } else { self.shapes };
        let shapes = self.world_buffer.upload(device, &canvas.world);
        device.draw(pipeline, [view], &[self.atlas], Some(shapes));
    }

    pub(super) fn interface(&mut self, device: &mut Device, canvas: &Canvas) {
        let shapes = self.interface_buffer.upload(device, &canvas.interface);
        device.draw(self.direct_shapes, [view_uniform(canvas, 1.0)], &[self.atlas], Some(shapes));
    }
}

fn view_uniform(canvas: &Canvas, gain: f32) -> [f32; 4] {
    [canvas.size().x, canvas.size().y, canvas.dpi_scale(), gain]
}

struct InstanceBuffer {
    id: BufferId,
    capacity: usize,
}

impl InstanceBuffer {
    fn new(device: &mut Device, capacity: usize) -> Self {
        let source = BufferSource::empty::<Instance>(capacity);
        let id = device.backend.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, source);
        Self { id, capacity }
    }

    fn upload(&mut self, device: &mut Device, instances: &[Instance]) -> (BufferId, usize) {
        if instances.len() > self.capacity {
            let larger = Self::new(device, instances.len().next_power_of_two());
            device.backend.delete_buffer(std::mem::replace(self, larger).id);
        }
        let floats: &[f32] = bytemuck::cast_slice(instances);
        device.backend.buffer_update(self.id, BufferSource::slice(floats));
        (self.id, instances.len())
    }
}
