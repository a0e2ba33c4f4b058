//! A browser, which shows the clipboard only when the player asks.

use std::{
    sync::{Arc, OnceLock},
    task::Poll,
};

use bankshot_ui::Clipboard;

use super::WindowSystem;
use crate::platform::page;

pub(crate) struct System;

impl WindowSystem for System {
    /// A browser counts pixels.
    const WHEEL_NOTCH: f32 = 100.0;

    fn connect() -> Self {
        Self
    }

    fn ask_about_stillness(answer: Arc<OnceLock<bool>>) {
        answer.get_or_init(page::prefers_stillness);
    }

    fn set_fullscreen(&mut self, is_on: bool) {
        page::set_fullscreen(is_on);
    }

    fn has_left_fullscreen(&mut self) -> bool {
        page::has_left_fullscreen()
    }
}

impl Clipboard for System {
    /// What was last pasted into the page.
    fn get(&mut self) -> Option<String> {
        miniquad::window::clipboard_get()
    }

    fn ask(&mut self) -> Poll<Option<String>> {
        page::poll_clipboard().map_or(Poll::Pending, |text| Poll::Ready(Some(text)))
    }

    fn set(&mut self, text: &str) {
        page::copy(text);
    }
}
