//! Windows and macOS, where miniquad names keys by position and its clipboard is sound.

use bankshot_render::ui::Clipboard;
use miniquad::KeyCode;

use crate::window::controls::Layout;

pub(crate) struct System;

impl System {
    pub(crate) fn connect() -> Self {
        Self
    }

    pub(crate) fn has_gpu(&self) -> bool {
        true
    }

    pub(crate) fn layout(&self) -> Option<Layout> {
        None
    }

    pub(crate) fn accent_down(&self, _is_shifted: bool) -> Option<char> {
        None
    }

    pub(crate) fn unnamed_keys_down(&self) -> Vec<KeyCode> {
        Vec::new()
    }
}

impl Clipboard for System {
    fn get(&mut self) -> Option<String> {
        miniquad::window::clipboard_get()
    }

    fn set(&mut self, text: &str) {
        miniquad::window::clipboard_set(text);
    }
}
