//! Draws a canvas's lists of quads.

use miniquad::{Pipeline, TextureFormat, TextureId, TextureParams};

use super::{
    RenderError, batch,
    device::{Device, Program},
    floor::FloorPainter,
    instances::{Instances, QUADS, view_uniform},
};
use crate::{Canvas, canvas::Instance, text::Atlas};

const DIRECT_SHAPES: Program = Program { defines: &["DIRECT"], ..QUADS };
const BOXES: Program = Program { defines: &["BOXES"], ..QUADS };
const DIRECT_BOXES: Program = Program { defines: &["DIRECT", "BOXES"], ..QUADS };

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
    floor: FloorPainter,
    atlas: TextureId,
    instances: Instances,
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
                any_shape: device.pipeline(QUADS)?,
                boxes: device.pipeline(BOXES)?,
            },
            direct: Painters {
                any_shape: device.pipeline(DIRECT_SHAPES)?,
                boxes: device.pipeline(DIRECT_BOXES)?,
            },
            floor: FloorPainter::new(device)?,
            atlas: device.backend.new_texture_from_data_and_format(&[0], texel),
            instances: Instances::default(),
        })
    }

    /// Starts a frame, before any of its passes.
    pub(super) fn begin(&mut self, device: &mut Device, canvas: &mut Canvas) {
        self.instances.begin_frame();
        self.upload_new_glyphs(device, &mut canvas.atlas);
        self.floor.prepare(device, &mut self.instances, canvas);
    }

    fn upload_new_glyphs(&self, device: &mut Device, atlas: &mut Atlas) {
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
        self.floor.draw(device, &mut self.instances, canvas, gain);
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
            let instances = self.instances.upload(device, &shapes[batch.range]);
            device.draw(pipeline, [view], &[self.atlas], Some(instances));
        }
    }
}
