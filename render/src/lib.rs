//! Turns a view of a match into pixels.
//!
//! Everything is first recorded on a [`Canvas`], a plain list of [`Shape`]s and glyphs that needs
//! no GPU and so can be tested anywhere. A [`Renderer`] then draws that list in a few instanced
//! calls. A [`Scene`] records a match on the canvas: its arena, effects and HUD.
//!
//! ```
//! use bankshot_render::{Canvas, Color, Rect, Shape, TextStyle};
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
mod camera;
mod canvas;
mod cast;
mod color_vision;
mod effects;
mod figures;
mod gpu;
mod hud;
pub mod language;
mod options;
mod scene;
mod text;
pub mod ui;

pub use canvas::{Canvas, Color, Floor, Layer, Rect, Shape};
pub use cast::seat_tag;
pub use color_vision::{ColorVision, UnknownColorVision};
pub use figures::{OrbLook, Paint, member_color, team_color};
pub use gpu::{FrameStats, Quality, RenderError, Renderer, Screenshot, UnknownQuality};
pub use hud::describe_stats;
pub use language::{Language, translated};
pub use options::PictureOptions;
pub use scene::{Scene, Showcase, draw_blueprint};
pub use text::{Align, TextStyle};
