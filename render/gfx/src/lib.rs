//! Draws shapes and text on the GPU.
//!
//! Everything is first recorded on a [`Canvas`], a plain list of [`Shape`]s and glyphs that needs
//! no GPU and so can be tested anywhere. A [`Renderer`] then draws that list in a few instanced
//! calls.
//!
//! ```
//! use bankshot_gfx::{Canvas, Color, Rect, Shape, TextStyle};
//! use glam::vec2;
//!
//! let mut canvas = Canvas::new();
//! canvas.begin(vec2(1280.0, 720.0), 1.0);
//! let button = Rect::centered(canvas.bounds().center(), vec2(240.0, 56.0));
//! canvas.draw(Shape::rect(button).rounded(8.0).fill(Color::PANEL).stroke(2.0, Color::ACCENT));
//! canvas.text_in("Practice", button, TextStyle::new(24.0).bold().centered());
//! // In a window: renderer.draw(&mut canvas);
//! ```

pub mod animation;
mod canvas;
mod gpu;
mod text;

pub use canvas::{Canvas, Color, Floor, Layer, QuadInstance, Rect, Shape};
pub use gpu::{
    FrameStats, Quality, QualitySetting, RenderError, Renderer, Screenshot, UnknownQuality,
    WorldDetail, window_size,
};
pub use text::{Align, SystemFont, SystemText, TextStyle, is_in_bundled_font};
