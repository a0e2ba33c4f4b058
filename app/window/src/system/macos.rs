//! macOS.
//!
//! The pointer is not confined, since miniquad would then stop reporting where it is.
#![expect(unsafe_code, reason = "miniquad hands over its view as a raw pointer")]

use std::sync::{Arc, OnceLock};

use miniquad::window;
use objc2::rc::Retained;
use objc2_app_kit::{NSView, NSWindow, NSWindowStyleMask};

use super::{
    WindowSystem,
    programs::{self, SettingQuery},
};

const REDUCED_MOTION: &[SettingQuery] =
    &[(&["defaults", "read", "com.apple.universalaccess", "reduceMotion"], "1")];

pub(crate) struct System {
    pub(super) clipboard: Option<arboard::Clipboard>,
    window: Option<Retained<NSWindow>>,
    was_fullscreen: bool,
}

impl WindowSystem for System {
    const WHEEL_NOTCH: f32 = 10.0;

    fn connect() -> Self {
        // SAFETY: it is an NSView that lasts as long as the window, and this is the main thread.
        let view = unsafe { window::apple_view().cast::<NSView>().as_ref() };
        if let Some(view) = view {
            // miniquad would read all of a dropped file into memory.
            view.unregisterDraggedTypes();
        }
        let window = view.and_then(NSView::window);
        Self { clipboard: None, window, was_fullscreen: false }
    }

    fn query_reduced_motion(answer: Arc<OnceLock<bool>>) {
        programs::ask(REDUCED_MOTION, answer);
    }

    /// miniquad also says so whenever the window is moved.
    fn has_lost_focus(&self) -> bool {
        self.window.as_ref().is_none_or(|window| !window.isKeyWindow())
    }

    fn set_fullscreen(&mut self, is_on: bool) {
        self.was_fullscreen = false;
        window::set_fullscreen(is_on);
    }

    /// By the green button.
    fn has_left_fullscreen(&mut self) -> bool {
        let style = self.window.as_ref().map(|window| window.styleMask());
        let is_fullscreen = style.is_some_and(|it| it.contains(NSWindowStyleMask::FullScreen));
        std::mem::replace(&mut self.was_fullscreen, is_fullscreen) && !is_fullscreen
    }
}

/// The words are arguments, so that nothing in them is taken for script.
pub(crate) fn show_dialog(title: &str, text: &str) {
    let alert = "display alert (item 1 of argv) message (item 2 of argv) as critical";
    let script = ["-e", "on run argv", "-e", "activate", "-e", alert, "-e", "end run"];
    programs::start(&[&["/usr/bin/osascript"][..], &script, &[title, text]].concat());
}
