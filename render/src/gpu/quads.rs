//! Draws a canvas's lists of quads.

use miniquad::{
    BufferId, BufferSource, BufferType, BufferUsage, Pipeline, TextureFormat, TextureId,
    TextureParams,
};

use super::{
    RenderError, batch,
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
const BOXES: Program = Program { defines: &["BOXES"], ..SHAPES };
const DIRECT_BOXES: Program = Program { defines: &["DIRECT", "BOXES"], ..SHAPES };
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

#[derive(Clone, Copy)]
struct Painters {
    any_shape: Pipeline,
    boxes: Pipeline,
}

pub(super) struct Quads {
    high_range: Painters,
    direct: Painters,
    floor: Pipeline,
    lights: Pipeline,
    atlas: TextureId,
    /// One for each draw of a frame, so that no upload waits for an earlier draw.
    buffers: Vec<InstanceBuffer>,
    buffers_used: usize,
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
            high_range: Painters {
                any_shape: device.pipeline(SHAPES)?,
                boxes: device.pipeline(BOXES)?,
            },
            direct: Painters {
                any_shape: device.pipeline(DIRECT_SHAPES)?,
                boxes: device.pipeline(DIRECT_BOXES)?,
            },
            floor: device.pipeline(FLOOR)?,
            lights: device.pipeline(LIGHTS)?,
            atlas: device.backend.new_texture_from_data_and_format(&[0], texel),
            buffers: Vec::new(),
            buffers_used: 0,
        })
    }

    /// Starts a frame by uploading the glyphs that are new in it.
    pub(super) fn begin(&mut self, device: &mut Device, atlas: &mut Atlas) {
        self.buffers_used = 0;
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
            let uniforms = [view, [floor.origin.x, floor.origin.y, floor.cell, floor.cell.recip()]];
            let shape = Shape::rect(floor.area).fill(floor.color).stroke(0.0, floor.line_color);

            let quad = self.upload(device, &[shape.instance(1.0, canvas.floor_clip)]);
            device.draw(self.floor, uniforms, &[], Some(quad));
            let lights = self.upload(device, &canvas.lights);
            device.draw(self.lights, uniforms, &[], Some(lights));
        }
        let painters = if to == Output::Direct { self.direct } else { self.high_range };
        self.shapes(device, painters, view, &canvas.world);
    }

    pub(super) fn interface(&mut self, device: &mut Device, canvas: &Canvas) {
        self.shapes(device, self.direct, view_uniform(canvas, 1.0), &canvas.interface);
    }

    fn shapes(
        &mut self,
        device: &mut Device,
        painters: Painters,
        view: [f32; 4],
        shapes: &[Instance],
    ) {
        for batch in batch::split(shapes) {
            let pipeline = if batch.only_boxes { painters.boxes } else { painters.any_shape };
            let instances = self.upload(device, &shapes[batch.range]);
            device.draw(pipeline, [view], &[self.atlas], Some(instances));
        }
    }

    fn upload(&mut self, device: &mut Device, instances: &[Instance]) -> (BufferId, usize) {
        if self.buffers_used == self.buffers.len() {
            self.buffers.push(InstanceBuffer::new(device, 256));
        }
        self.buffers_used += 1;
        self.buffers[self.buffers_used - 1].upload(device, instances)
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
