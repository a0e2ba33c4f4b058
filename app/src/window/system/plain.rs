//! Windows and macOS, where miniquad names keys by position and its clipboard is sound.

use bankshot_render::ui::Clipboard;

use crate::window::controls::MovementKeys;

pub(crate) struct System;

impl System {
    pub(crate) fn connect() -> Self {
        Self
    }

    pub(crate) fn has_gpu(&self) -> bool {
        true
    }

    pub(crate) fn movement_keys(&self) -> MovementKeys {
        MovementKeys::WASD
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
