//! A browser: its keys, keyboard, fonts and clipboard, and the frames that nobody sees.

use std::{
    sync::{Arc, OnceLock},
    task::Poll,
};

use bankshot_gfx::{Canvas, SystemFont, SystemText};
use bankshot_input::{Controls, Device};
use bankshot_ui::{Clipboard, KeyboardCloseReason, UiState};
use miniquad::KeyCode;
use wasm_bindgen::prelude::wasm_bindgen;

use super::{WindowSystem, window_system::FramePlan};

// The scripts in `app/web/site/` describe each function.
#[wasm_bindgen(raw_module = "./screen.js")]
extern "C" {
    #[wasm_bindgen(js_name = prefersStillness)]
    fn prefers_stillness() -> bool;
    #[wasm_bindgen(js_name = isTouchScreen)]
    fn is_touch_screen() -> bool;
    #[wasm_bindgen(js_name = setFullscreen)]
    fn set_fullscreen(is_wanted: bool);
    #[wasm_bindgen(js_name = hasLeftFullscreen)]
    fn has_left_fullscreen() -> bool;
}

#[wasm_bindgen(raw_module = "./frames.js")]
extern "C" {
    #[wasm_bindgen(js_name = frameKind)]
    fn frame_kind() -> String;
}

#[wasm_bindgen(raw_module = "./clipboard.js")]
extern "C" {
    fn copy(text: &str);
    #[wasm_bindgen(catch, js_name = pollClipboard)]
    fn poll_clipboard() -> Result<Option<String>, wasm_bindgen::JsValue>;
}

#[wasm_bindgen(raw_module = "./keys.js")]
extern "C" {
    #[wasm_bindgen(js_name = isKeyDown)]
    fn is_key_down(code: &str) -> bool;
}

#[wasm_bindgen(raw_module = "./typing.js")]
extern "C" {
    #[wasm_bindgen(js_name = showTyping)]
    fn show_typing(hint: &str, text: &str);
    #[wasm_bindgen(js_name = hideTyping)]
    fn hide_typing();
    #[wasm_bindgen(js_name = takeTyped)]
    fn take_typed() -> Option<String>;
    #[wasm_bindgen(js_name = takeIsSubmitted)]
    fn take_is_submitted() -> Option<bool>;
}

#[wasm_bindgen(raw_module = "./labels.js")]
extern "C" {
    #[wasm_bindgen(js_name = wantsLabels)]
    fn wants_labels() -> bool;
    #[wasm_bindgen(js_name = setLabels)]
    fn set_labels(texts: Vec<String>, boxes: &[f32]);
}

#[wasm_bindgen(raw_module = "./text.js")]
extern "C" {
    #[wasm_bindgen(js_name = breakLines)]
    fn break_lines(text: &str, size: f32, bold: bool, max_width: f32, wraps: bool) -> Vec<String>;
    #[wasm_bindgen(js_name = lineWidth)]
    fn line_width(line: &str, size: f32, bold: bool) -> f32;
    #[wasm_bindgen(js_name = drawLine)]
    fn draw_line(line: &str, size: f32, bold: bool, area: &[u32], start: &[u32]) -> Vec<u8>;
}

/// The keys that miniquad's browser code has no name for, or a wrong one.
const UNNAMED_KEYS: [(&str, KeyCode); 2] =
    [("Backquote", KeyCode::GraveAccent), ("IntlBackslash", KeyCode::World1)];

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

    fn unnamed_keys_down(&self) -> Vec<KeyCode> {
        UNNAMED_KEYS.into_iter().filter(|(code, _)| is_key_down(code)).map(|it| it.1).collect()
    }

    fn set_fullscreen(&mut self, is_on: bool) {
        set_fullscreen(is_on);
    }

    fn has_left_fullscreen(&mut self) -> bool {
        has_left_fullscreen()
    }

    fn equip(&self, canvas: &mut Canvas, interface: &mut UiState, controls: &mut Controls) {
        canvas.set_system_text(&BrowserText);
        interface.has_system_keyboard = true;
        if is_touch_screen() {
            controls.activate(Device::Touch);
        }
    }

    fn follow_interface(&mut self, interface: &mut UiState) {
        if wants_labels() {
            let labels = interface.transcript().labels.iter().filter(|label| label.is_in_sight);
            let corners = labels.clone().flat_map(|it| [it.area.min, it.area.max]);
            let boxes: Vec<_> = corners.flat_map(|corner| corner.to_array()).collect();
            set_labels(labels.map(|label| label.text.clone()).collect(), &boxes);
        }
        let Some(keyboard) = &mut interface.system_keyboard else { return hide_typing() };
        match take_typed() {
            Some(text) => keyboard.set_typed(text),
            None => show_typing(&keyboard.hint, &keyboard.text),
        }
        match take_is_submitted() {
            Some(true) => keyboard.end(KeyboardCloseReason::Submitted),
            Some(false) => keyboard.end(KeyboardCloseReason::Dismissed),
            None => {}
        }
    }

    fn plan_frame(&mut self) -> FramePlan {
        let kind = frame_kind();
        FramePlan {
            is_drawn: kind == "shown" || kind == "restored",
            is_hidden: kind == "hidden",
            has_new_context: kind == "restored",
        }
    }
}

struct BrowserText;

impl SystemText for BrowserText {
    fn lines(&self, text: &str, font: SystemFont, max_width: f32, wraps: bool) -> Vec<String> {
        break_lines(text, font.size, font.is_bold, max_width, wraps)
    }

    fn width(&self, line: &str, font: SystemFont) -> f32 {
        line_width(line, font.size, font.is_bold)
    }

    fn draw(&self, line: &str, font: SystemFont, size: [u32; 2], start: [u32; 2]) -> Vec<u8> {
        draw_line(line, font.size, font.is_bold, &size, &start)
    }
}

impl Clipboard for System {
    /// What was last pasted into the page.
    fn get(&mut self) -> Option<String> {
        miniquad::window::clipboard_get()
    }

    fn ask(&mut self) -> Poll<Option<String>> {
        match poll_clipboard() {
            Ok(None) => Poll::Pending,
            answer => Poll::Ready(answer.ok().flatten()),
        }
    }

    fn set(&mut self, text: &str) {
        copy(text);
    }
}
