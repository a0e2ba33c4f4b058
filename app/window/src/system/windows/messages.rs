//! The window's messages that must be seen before miniquad sees them, or in its place.

use windows_sys::Win32::{
    Foundation::{HWND, LPARAM, LRESULT, WPARAM},
    UI::{
        Input::KeyboardAndMouse::{ReleaseCapture, SetCapture, VK_PROCESSKEY},
        Shell::{DefSubclassProc, SetWindowSubclass},
        WindowsAndMessaging::*,
    },
};

use super::placement;

const SET_FULLSCREEN: u32 = WM_APP;
/// The bits of a mouse message for the left, right and middle buttons.
const BUTTONS_DOWN: WPARAM = 0x01 | 0x02 | 0x10;

pub(super) fn intercept(window: HWND) {
    // SAFETY: the window is this thread's.
    unsafe { SetWindowSubclass(window, Some(handle), 0, 0) };
}

/// It is done between frames, since it makes miniquad send the game events.
pub(super) fn ask_for_fullscreen(window: HWND, is_on: bool) {
    // SAFETY: the message holds no pointer.
    unsafe { PostMessageW(window, SET_FULLSCREEN, is_on.into(), 0) };
}

unsafe extern "system" fn handle(
    window: HWND,
    message: u32,
    word: WPARAM,
    long: LPARAM,
    _id: usize,
    _data: usize,
) -> LRESULT {
    // SAFETY: a message is passed on as it came.
    unsafe {
        match message {
            // Otherwise a button that is released outside the window stays down.
            WM_LBUTTONDOWN | WM_RBUTTONDOWN | WM_MBUTTONDOWN => _ = SetCapture(window),
            WM_LBUTTONUP | WM_RBUTTONUP | WM_MBUTTONUP if word & BUTTONS_DOWN == 0 => {
                ReleaseCapture();
            }
            // The input method has taken this key, so the Enter that ends a word sends no line.
            WM_KEYDOWN if word == WPARAM::from(VK_PROCESSKEY) => {
                return DefWindowProcW(window, message, word, long);
            }
            // miniquad would switch the input method back on, and a room code needs it off.
            WM_IME_NOTIFY | WM_SETFOCUS => return DefWindowProcW(window, message, word, long),
            // A pad does not count as activity.
            WM_SYSCOMMAND if is_screen_saver(word) && placement::is_fullscreen() => return 0,
            SET_FULLSCREEN => {
                placement::set_fullscreen(window, word != 0);
                return 0;
            }
            _ => {}
        }
        DefSubclassProc(window, message, word, long)
    }
}

fn is_screen_saver(command: WPARAM) -> bool {
    const SC_SCREENSAVE: u32 = 0xf140;
    matches!(command as u32 & 0xfff0, SC_SCREENSAVE | SC_MONITORPOWER)
}
