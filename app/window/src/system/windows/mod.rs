//! Windows.
#![expect(unsafe_code, reason = "Windows' own functions")]

mod links;
mod messages;
mod placement;

use std::{
    ptr::{null, null_mut},
    sync::{Arc, OnceLock},
    thread,
};

use bankshot_input::layout::{KeyboardLayout, scancodes};
use miniquad::window;
use windows_sys::{
    Win32::{
        Foundation::HWND,
        System::Threading::GetCurrentThreadId,
        UI::{
            Input::KeyboardAndMouse::{MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK, MapVirtualKeyW},
            Shell::DragAcceptFiles,
            WindowsAndMessaging::*,
        },
    },
    w,
};

use super::WindowSystem;

pub(crate) struct System {
    pub(super) clipboard: Option<arboard::Clipboard>,
    window: HWND,
    is_confined: bool,
    is_composing: bool,
}

impl WindowSystem for System {
    const WHEEL_NOTCH: f32 = WHEEL_DELTA as f32;

    fn connect() -> Self {
        let window = own_window();
        // miniquad reads whatever is dropped, and aborts on a folder.
        // SAFETY: Windows checks the handle.
        unsafe { DragAcceptFiles(window, false.into()) };
        messages::intercept(window);
        placement::fit_to_screen(window, window::dpi_scale());
        window::set_ime_enabled(false);
        Self { clipboard: None, window, is_confined: false, is_composing: false }
    }

    fn claim_links() {
        links::register();
    }

    /// The setting that is called Animation effects.
    fn query_reduced_motion(answer: Arc<OnceLock<bool>>) {
        let mut animates = 1_i32;
        // SAFETY: this setting is a BOOL.
        unsafe {
            SystemParametersInfoW(SPI_GETCLIENTAREAANIMATION, 0, (&raw mut animates).cast(), 0)
        };
        answer.get_or_init(|| animates == 0);
    }

    fn layout(&self) -> Option<KeyboardLayout> {
        let printed = |scancode: u8| {
            // SAFETY: it takes only numbers.
            let symbol = unsafe {
                MapVirtualKeyW(MapVirtualKeyW(scancode.into(), MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR)
            };
            // The top bit marks a dead key.
            let symbol = char::from_u32(symbol & 0xffff).filter(|it| !it.is_control());
            symbol.unwrap_or('?').to_ascii_lowercase()
        };
        Some(KeyboardLayout::of_positions(scancodes().map(printed)))
    }

    /// A click past the edge would go to another program. And with a Chinese, Japanese or Korean
    /// layout, the keys that move would start composing a word.
    fn set_input_mode(&mut self, is_aiming: bool, is_typing: bool) {
        // SAFETY: it takes nothing.
        let confines = is_aiming && unsafe { GetForegroundWindow() } == self.window;
        if std::mem::replace(&mut self.is_confined, confines) != confines {
            window::set_cursor_grab(confines);
        }
        if std::mem::replace(&mut self.is_composing, is_typing) != is_typing {
            window::set_ime_enabled(is_typing);
        }
    }

    fn set_fullscreen(&mut self, is_on: bool) {
        messages::ask_for_fullscreen(self.window, is_on);
    }
}

impl Drop for System {
    /// The pointer is the whole desktop's, and would stay confined.
    fn drop(&mut self) {
        if self.is_confined {
            // SAFETY: no rectangle means none.
            unsafe { ClipCursor(null()) };
        }
    }
}

/// miniquad does not tell its handle. It is null if there is none, which every function refuses.
fn own_window() -> HWND {
    let mut window = null_mut();
    loop {
        // SAFETY: the name ends in a zero, and the other pointers may be null.
        unsafe {
            window = FindWindowExW(null_mut(), window, w!("MINIQUADAPP"), null());
            if window.is_null()
                || GetWindowThreadProcessId(window, null_mut()) == GetCurrentThreadId()
            {
                return window;
            }
        }
    }
}

/// Returns once it has been dismissed.
pub(crate) fn show_dialog(title: &str, text: &str) {
    let [title, text] = [title, text].map(|it| it.encode_utf16().chain([0]).collect::<Vec<_>>());
    // SAFETY: both texts end in a zero, and the other pointers may be null.
    let show = move || unsafe {
        ClipCursor(null());
        let style = MB_ICONERROR | MB_SETFOREGROUND | MB_TOPMOST;
        MessageBoxW(null_mut(), text.as_ptr(), title.as_ptr(), style);
    };
    // On this thread, it would go on handing events to the game that has just failed.
    if let Ok(showing) = thread::Builder::new().name("dialog".to_owned()).spawn(show) {
        showing.join().ok();
    }
}
