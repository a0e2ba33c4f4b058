//! Takes lists of quads to the GPU.

use miniquad::{BufferId, BufferSource, BufferType, BufferUsage};

use super::device::{BlendMode, GpuDevice, ShaderProgram};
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

/// A buffer for each draw of a frame, so that no upload waits for an earlier draw.
#[derive(Default)]
pub(super) struct InstancePool {
    buffers: Vec<InstanceBuffer>,
    used: usize,
}

impl InstancePool {
    pub(super) fn begin_frame(&mut self) {
        self.used = 0;
    }

    pub(super) fn upload(
        &mut self,
        device: &mut GpuDevice,
        list: &[QuadInstance],
    ) -> (BufferId, usize) {
        if self.used == self.buffers.len() {
            self.buffers.push(InstanceBuffer::new(device, 256));
        }
        self.used += 1;
        self.buffers[self.used - 1].upload(device, list)
    }
}

pub(super) fn view_uniform(canvas: &Canvas, gain: f32) -> [f32; 4] {
    [canvas.size().x, canvas.size().y, canvas.dpi_scale(), gain]
}

struct InstanceBuffer {
    id: BufferId,
    capacity: usize,
}

impl InstanceBuffer {
    fn new(device: &mut GpuDevice, capacity: usize) -> Self {
        let source = BufferSource::empty::<QuadInstance>(capacity);
        let id = device.backend.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, source);
        Self { id, capacity }
    }

    fn upload(&mut self, device: &mut GpuDevice, instances: &[QuadInstance]) -> (BufferId, usize) {
        if instances.len() > self.capacity {
            let larger = Self::new(device, instances.len().next_power_of_two());
            device.backend.delete_buffer(std::mem::replace(self, larger).id);
        }
        let floats: &[f32] = bytemuck::cast_slice(instances);
        device.backend.buffer_update(self.id, BufferSource::slice(floats));
        (self.id, instances.len())
    }
}
