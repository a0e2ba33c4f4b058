//! Wherever miniquad names keys by position: Windows, macOS, Android and browsers.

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

#[cfg(not(target_family = "wasm"))]
impl bankshot_render::ui::Clipboard for System {
    fn get(&mut self) -> Option<String> {
        miniquad::window::clipboard_get()
    }

    fn set(&mut self, text: &str) {
        miniquad::window::clipboard_set(text);
    }
}
