//! Immediate-mode widgets for the menus.
//!
//! Screens are laid out on a [page](Ui::page_area), which is scaled to fit the window. Devices
//! reach them only as [`UiSignal`]s, so whatever can send those can work every screen.
//!
//! ```
//! use bankshot_gfx::{Canvas, Rect};
//! use bankshot_ui::{Button, UiState, Nav, UiSignal};
//!
//! let (mut canvas, mut interface) = (Canvas::new(), UiState::default());
//! let mut clipboard = String::new();
//! let mut is_pressed = |interface: &mut UiState| {
//!     canvas.begin(glam::vec2(1920.0, 1080.0), 1.0);
//!     interface.frame(&mut canvas, &mut clipboard, 0.016, |ui| {
//!         ui.button(Rect::new(520.0, 330.0, 240.0, 56.0), Button::new("Practice"))
//!     })
//! };
//! assert!(!is_pressed(&mut interface));
//! interface.send(UiSignal::Nav(Nav::Accept));
//! assert!(is_pressed(&mut interface));
//! ```

mod code;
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
mod system_keyboard;
#[cfg(test)]
mod tests;
mod theme;
mod transcript;
mod ui;
mod widgets;

pub use bankshot_language::{
    Language, content_text, stored_content_name, tr, tr_content, use_browser_wording,
};

pub use self::{
    code::{CodeText, number_ranges},
    field::{FieldEvent, TextField},
    page::FULL_PAGE,
    prompts::{InputDevice, Prompt, Prompts, UiCommand},
    signal::{Clipboard, EditorShortcut, Nav, TextEdit, UiSignal},
    system_keyboard::{KeyboardCloseReason, SystemKeyboard},
    theme::{Theme, UiStyle},
    transcript::{DrawnLabel, PageText},
    ui::{Interaction, Ui, UiSound, UiState},
    widgets::{Button, CodeEvent, ListRows},
};
