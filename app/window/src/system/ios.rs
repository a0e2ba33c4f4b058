//! iOS, as miniquad has it.

use bankshot_ui::Clipboard;
use miniquad::window;

use super::WindowSystem;

pub(crate) struct System;

impl WindowSystem for System {
    const WHEEL_NOTCH: f32 = 1.0;

    fn connect() -> Self {
        Self
    }
}

impl Clipboard for System {
    fn get(&mut self) -> Option<String> {
        window::clipboard_get()
    }

    fn set(&mut self, text: &str) {
        window::clipboard_set(text);
    }
}

/// A failure is only in the log file.
pub(crate) fn show_dialog(_title: &str, _text: &str) {}
