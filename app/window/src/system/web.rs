//! A browser, which shows the clipboard only when the player asks.

use std::{
    sync::{Arc, OnceLock},
    task::Poll,
};

use bankshot_ui::Clipboard;
use wasm_bindgen::prelude::wasm_bindgen;

use super::WindowSystem;

// `app/web/site/page.js` describes each function.
#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    #[wasm_bindgen(js_name = prefersStillness)]
    fn prefers_stillness() -> bool;
    fn copy(text: &str);
    #[wasm_bindgen(js_name = pollClipboard)]
    fn poll_clipboard() -> Option<String>;
    #[wasm_bindgen(js_name = setFullscreen)]
    fn set_fullscreen(is_wanted: bool);
    #[wasm_bindgen(js_name = hasLeftFullscreen)]
    fn has_left_fullscreen() -> bool;
}

pub(crate) struct System;

impl WindowSystem for System {
    /// A browser counts pixels.
    const WHEEL_NOTCH: f32 = 100.0;
    const MAY_SLEEP: bool = false;

    fn connect() -> Self {
        Self
    }

    fn query_reduced_motion(answer: Arc<OnceLock<bool>>) {
        answer.get_or_init(prefers_stillness);
    }

    fn set_fullscreen(&mut self, is_on: bool) {
        set_fullscreen(is_on);
    }

    fn has_left_fullscreen(&mut self) -> bool {
        has_left_fullscreen()
    }
}

impl Clipboard for System {
    /// What was last pasted into the page.
    fn get(&mut self) -> Option<String> {
        miniquad::window::clipboard_get()
    }

    fn ask(&mut self) -> Poll<Option<String>> {
        poll_clipboard().map_or(Poll::Pending, |text| Poll::Ready(Some(text)))
    }

    fn set(&mut self, text: &str) {
        copy(text);
    }
}
