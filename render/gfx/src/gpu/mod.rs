//! Draws a [`Canvas`] with miniquad. The shaders suit OpenGL 3.1, OpenGL ES 3 and WebGL 2.

mod batch;
mod device;
mod floor;
mod post_process;
mod quad_program;
mod quads;
mod quality;

use miniquad::TextureFormat;

pub use self::{
    device::RenderError,
    quality::{Quality, QualitySetting, UnknownQuality, WorldDetail},
};
use self::{
    device::{Gpu, RenderTarget},
    post_process::PostProcess,
    quads::QuadPainter,
};
use crate::{Canvas, Color};

/// What one frame asked of the GPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameStats {
    pub draw_calls: u32,
    pub shapes: usize,
}

/// A finished picture, as opaque RGBA bytes with the top row first.
#[derive(Clone, Debug)]
pub struct Screenshot {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

/// Owns the window's graphics context. Always give it the same [`Canvas`], whose glyphs it mirrors.
pub struct Renderer {
    gpu: Gpu,
    quads: QuadPainter,
    post: PostProcess,
    detail: WorldDetail,
}

impl Renderer {
    /// Call this once miniquad's window exists: in the closure given to `miniquad::start`.
    pub fn new() -> Result<Self, RenderError> {
        let mut gpu = Gpu::new()?;
        let quads = QuadPainter::new(&mut gpu)?;
        Ok(Self { quads, post: PostProcess::new(&mut gpu)?, gpu, detail: WorldDetail::default() })
    }

    /// For a driver that draws with the processor, where floats are slow. At medium quality the world
    /// then has 8 bits a channel, which reach to twice white.
    pub fn in_software(mut self) -> Self {
        self.post.floats_from = self.post.floats_from.and(Some(Quality::High));
        self
    }

    pub fn set_detail(&mut self, detail: WorldDetail) {
        self.detail = detail;
    }

    /// Draws the canvas over the whole window, and ends the frame.
    pub fn draw(&mut self, canvas: &mut Canvas) -> FrameStats {
        self.render(canvas, None)
    }

    /// Draws the canvas off screen at its own size in physical pixels, and reads it back.
    pub fn screenshot(&mut self, canvas: &mut Canvas) -> Screenshot {
        let size = (canvas.size() * canvas.dpi_scale()).round();
        let (width, height) = (size.x.max(1.0) as u32, size.y.max(1.0) as u32);
        let target = self.gpu.target((width, height), TextureFormat::RGBA8);
        self.render(canvas, Some(target));
        let bottom_up = self.gpu.read(target);
        self.gpu.delete(target);
        let rgba = bottom_up.rchunks(width as usize * 4).collect::<Vec<_>>().concat();
        Screenshot { width, height, rgba }
    }

    fn render(&mut self, canvas: &mut Canvas, to: Option<RenderTarget>) -> FrameStats {
        let size = to.map_or_else(window_size, |target| target.size);
        let Self { gpu, quads, post, detail } = self;
        let quality = detail.quality;
        // A screenshot is in no hurry.
        let scale = if to.is_some() { 1.0 } else { detail.scale(size) };
        gpu.begin_frame();
        quads.begin(gpu, canvas);

        let brightness = canvas.world_brightness;
        if quality == Quality::Low && scale == 1.0 {
            gpu.pass(to, Some(Color::BACKGROUND.times(brightness)), |gpu| {
                quads.world(gpu, canvas, quality, scale, brightness);
                quads.interface(gpu, canvas);
            });
        } else {
            let scaled = |pixels: u32| ((pixels as f32 * scale).round() as u32).max(1);
            let world = post.world(gpu, (scaled(size.0), scaled(size.1)), quality);
            let gain = if quality == Quality::Low { brightness } else { post.gain() };
            gpu.pass(Some(world), Some(Color::BACKGROUND.times(gain)), |gpu| {
                quads.world(gpu, canvas, quality, scale, gain);
            });
            post.bloom(gpu);
            gpu.pass(to, None, |gpu| {
                let aberration = canvas.aberration * canvas.dpi_scale() * scale;
                post.composite(gpu, size, brightness, aberration);
                quads.interface(gpu, canvas);
            });
        }
        gpu.backend.commit_frame();
        FrameStats { draw_calls: gpu.draw_calls, shapes: canvas.shape_count() }
    }
}

/// In physical pixels.
pub fn window_size() -> (u32, u32) {
    let (width, height) = miniquad::window::screen_size();
    (width.max(1.0) as u32, height.max(1.0) as u32)
}
