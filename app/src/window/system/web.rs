//! A browser, which shows the clipboard only when the player asks.

use std::{
    sync::{Arc, OnceLock},
    task::Poll,
};

use bankshot_render::ui::Clipboard;

use super::System;
use crate::platform::page;
pub(crate) use crate::platform::page::{has_left_fullscreen, set_fullscreen};

pub(crate) fn ask_about_stillness(answer: Arc<OnceLock<bool>>) {
    answer.get_or_init(page::prefers_stillness);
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
