//! Immediate-mode widgets for the menus.
//!
//! Screens are laid out on a [stage](Ui::stage), which is scaled to fit the window. Devices
//! reach them only as [`Signal`]s, so whatever can send those can work every screen.
//!
//! ```
//! use bankshot_gfx::{Canvas, Rect};
//! use bankshot_ui::{Button, Interface, Nav, Signal};
//!
//! let (mut canvas, mut interface) = (Canvas::new(), Interface::default());
//! let mut clipboard = String::new();
//! let mut is_pressed = |interface: &mut Interface| {
//!     canvas.begin(glam::vec2(1920.0, 1080.0), 1.0);
//!     interface.frame(&mut canvas, &mut clipboard, 0.016, |ui| {
//!         ui.button(Rect::new(520.0, 330.0, 240.0, 56.0), Button::new("Practice"))
//!     })
//! };
//! assert!(!is_pressed(&mut interface));
//! interface.send(Signal::Nav(Nav::Accept));
//! assert!(is_pressed(&mut interface));
//! ```

mod field;
mod focus;
mod keyboard;
mod motion;
mod page;
#[cfg(test)]
mod page_tests;
mod paint;
mod prompts;
mod scroll;
mod signal;
#[cfg(test)]
mod tests;
mod theme;
mod transcript;
mod ui;
mod widgets;

pub use bankshot_language::{Language, content_text, stored_content_name, tr, tr_content};

pub use self::{
    field::{FieldEvent, TextField},
    page::STAGE,
    prompts::{Command, Hands, Prompt, Prompts},
    signal::{Clipboard, Edit, Nav, Shortcut, Signal},
    theme::{Style, Theme},
    transcript::{Label, Transcript},
    ui::{Feedback, Interface, Response, Ui},
    widgets::{Button, Rows},
};
