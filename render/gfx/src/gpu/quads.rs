//! Draws a canvas's lists of quads.

use miniquad::{Pipeline, TextureFormat, TextureId, TextureParams};

use super::{
    batch,
    device::{GpuDevice, RenderError, ShaderProgram},
    floor::FloorPainter,
    instances::{InstancePool, QUADS, view_uniform},
};
use crate::{Canvas, canvas::QuadInstance, text::GlyphAtlas};

const DIRECT_SHAPES: ShaderProgram = ShaderProgram { defines: &["DIRECT"], ..QUADS };
const BOXES: ShaderProgram = ShaderProgram { defines: &["BOXES"], ..QUADS };
const DIRECT_BOXES: ShaderProgram = ShaderProgram { defines: &["DIRECT", "BOXES"], ..QUADS };

/// What becomes of the world layer once it is drawn.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ColorRange {
    /// It is shown as it is.
    Direct,
    /// It is tone mapped, so it may be brighter than white.
    HighRange,
}

pub(super) struct QuadPainter {
    /// Each has a pipeline for any shape, and then one for boxes alone.
    high_range: [Pipeline; 2],
    direct: [Pipeline; 2],
    floor: FloorPainter,
    atlas: TextureId,
    instances: InstancePool,
}

impl QuadPainter {
    pub(super) fn new(device: &mut GpuDevice) -> Result<Self, RenderError> {
        let texel = TextureParams {
            width: 1,
            height: 1,
            format: TextureFormat::Alpha,
            ..Default::default()
        };
        Ok(Self {
            high_range: [device.pipeline(QUADS)?, device.pipeline(BOXES)?],
            direct: [device.pipeline(DIRECT_SHAPES)?, device.pipeline(DIRECT_BOXES)?],
            floor: FloorPainter::new(device)?,
            atlas: device.backend.new_texture_from_data_and_format(&[0], texel),
            instances: InstancePool::default(),
        })
    }

    /// Starts a frame, before any of its passes.
    pub(super) fn begin(&mut self, device: &mut GpuDevice, canvas: &mut Canvas) {
        self.instances.begin_frame();
        self.upload_new_glyphs(device, &mut canvas.atlas);
        self.floor.prepare(device, &mut self.instances, canvas);
    }

    fn upload_new_glyphs(&self, device: &mut GpuDevice, atlas: &mut GlyphAtlas) {
        let (width, height) = atlas.size();
        let changed_rows = atlas.take_changed_rows();
        if device.backend.texture_size(self.atlas) != (width as u32, height as u32) {
            let texels = Some(atlas.coverage());
            device.backend.texture_resize(self.atlas, width as u32, height as u32, texels);
        } else if let Some(rows) = changed_rows {
            let texels = &atlas.coverage()[rows.start * width..rows.end * width];
            let top = rows.start as i32;
            let count = rows.len() as i32;
            device.backend.texture_update_part(self.atlas, 0, top, width as i32, count, texels);
        }
    }

    /// Draws the floor, its lights and the world layer, with every color multiplied by `gain`.
    pub(super) fn world(
        &mut self,
        device: &mut GpuDevice,
        canvas: &Canvas,
        to: ColorRange,
        gain: f32,
    ) {
        self.floor.draw(device, &mut self.instances, canvas, gain);
        self.shapes(device, to, view_uniform(canvas, gain), &canvas.world);
    }

    pub(super) fn interface(&mut self, device: &mut GpuDevice, canvas: &Canvas) {
        self.shapes(device, ColorRange::Direct, view_uniform(canvas, 1.0), &canvas.interface);
    }

    fn shapes(
        &mut self,
        device: &mut GpuDevice,
        to: ColorRange,
        view: [f32; 4],
        shapes: &[QuadInstance],
    ) {
        let [any_shape, boxes] =
            if to == ColorRange::Direct { self.direct } else { self.high_range };
        for batch in batch::split(shapes) {
            let pipeline = if batch.only_boxes { boxes } else { any_shape };
            let instances = self.instances.upload(device, &shapes[batch.range]);
            device.draw(pipeline, [view], &[self.atlas], Some(instances));
        }
    }
}
