//! A browser, which names keys by position, and shows the clipboard only when the player asks.

use std::{
    sync::{Arc, OnceLock},
    task::Poll,
};

use bankshot_render::ui::Clipboard;
use miniquad::KeyCode;

pub(crate) use crate::platform::page::{has_left_fullscreen, set_fullscreen};
use crate::{platform::page, window::controls::Layout};

pub(crate) fn ask_about_stillness(answer: Arc<OnceLock<bool>>) {
    answer.get_or_init(page::prefers_stillness);
}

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
