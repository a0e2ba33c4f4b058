//! Draws a canvas's lists of quads.

use miniquad::{Pipeline, TextureFormat, TextureId, TextureParams};

use super::{
    batch,
    device::{Gpu, RenderError, ShaderProgram},
    floor::FloorPainter,
    quad_program::{QUADS, view_uniform},
};
use crate::{Canvas, Quality, canvas::QuadInstance, text::GlyphAtlas};

/// A pipeline for each [`DrawBatch`](batch::DrawBatch): by whether it has curves, and then glyphs.
type ShapePipelines = [[Pipeline; 2]; 2];

pub(super) struct QuadPainter {
    high_range: ShapePipelines,
    direct: ShapePipelines,
    floor: FloorPainter,
    atlas: TextureId,
}

impl QuadPainter {
    pub(super) fn new(gpu: &mut Gpu) -> Result<Self, RenderError> {
        let format = TextureFormat::Alpha;
        let texel = TextureParams { width: 1, height: 1, format, ..Default::default() };
        let mut with =
            |defines: &'static [&'static str]| gpu.pipeline(ShaderProgram { defines, ..QUADS });
        let high_range =
            [[with(&[])?, with(&["GLYPHS"])?], [with(&["CURVES"])?, with(&["CURVES", "GLYPHS"])?]];
        let direct = [
            [with(&["DIRECT"])?, with(&["DIRECT", "GLYPHS"])?],
            [with(&["DIRECT", "CURVES"])?, with(&["DIRECT", "CURVES", "GLYPHS"])?],
        ];
        Ok(Self {
            high_range,
            direct,
            floor: FloorPainter::new(gpu)?,
            atlas: gpu.backend.new_texture_from_data_and_format(&[0], texel),
        })
    }

    /// Starts a frame, before any of its passes.
    pub(super) fn begin(&mut self, gpu: &mut Gpu, canvas: &mut Canvas) {
        self.upload_new_glyphs(gpu, &mut canvas.atlas);
        self.floor.prepare(gpu, canvas);
    }

    fn upload_new_glyphs(&self, gpu: &mut Gpu, atlas: &mut GlyphAtlas) {
        let (width, height) = atlas.size();
        let changed_rows = atlas.changed_rows.take();
        if gpu.backend.texture_size(self.atlas) != (width as u32, height as u32) {
            let texels = Some(&atlas.coverage[..]);
            gpu.backend.texture_resize(self.atlas, width as u32, height as u32, texels);
        } else if let Some(rows) = changed_rows {
            let texels = &atlas.coverage[rows.start * width..rows.end * width];
            let top = rows.start as i32;
            let count = rows.len() as i32;
            gpu.backend.texture_update_part(self.atlas, 0, top, width as i32, count, texels);
        }
    }

    /// Draws the floor, its lights and the world layer, with every color multiplied by `gain`. The
    /// target has `scale` pixels for each of the window's.
    pub(super) fn world(
        &self,
        gpu: &mut Gpu,
        canvas: &Canvas,
        quality: Quality,
        scale: f32,
        gain: f32,
    ) {
        let view = view_uniform(canvas, scale, gain);
        self.floor.draw(gpu, canvas, view);
        // Only at low quality is it shown as it is, with no tone mapping.
        let pipelines = if quality == Quality::Low { self.direct } else { self.high_range };
        self.shapes(gpu, pipelines, view, &canvas.world);
    }

    pub(super) fn interface(&self, gpu: &mut Gpu, canvas: &Canvas) {
        self.shapes(gpu, self.direct, view_uniform(canvas, 1.0, 1.0), &canvas.interface);
    }

    fn shapes(
        &self,
        gpu: &mut Gpu,
        pipelines: ShapePipelines,
        view: [f32; 4],
        shapes: &[QuadInstance],
    ) {
        for batch in batch::split(shapes) {
            let pipeline = pipelines[usize::from(batch.has_curves)][usize::from(batch.has_glyphs)];
            gpu.draw(pipeline, [view], &[self.atlas], Some(&shapes[batch.range]));
        }
    }
}
