//! The window's size and place.
//!
//! miniquad opens it in physical pixels, goes fullscreen only on the main display, and comes back
//! as large as that.

use std::{
    ptr::null_mut,
    sync::{Mutex, MutexGuard, PoisonError},
};

use glam::{IVec2, ivec2};
use windows_sys::Win32::{
    Foundation::{HWND, RECT},
    Graphics::Gdi::{GetMonitorInfoW, MONITOR_DEFAULTTONEAREST, MONITORINFO, MonitorFromWindow},
    UI::WindowsAndMessaging::*,
};

use crate::system::window_system::fitted_size;

/// The style and the place to come back to, while it is fullscreen.
fn windowed() -> MutexGuard<'static, Option<(i32, WINDOWPLACEMENT)>> {
    static WINDOWED: Mutex<Option<(i32, WINDOWPLACEMENT)>> = Mutex::new(None);
    WINDOWED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Gives it the size that suits its display, in the middle of that.
pub(super) fn fit_to_screen(window: HWND, dpi_scale: f32) {
    let Some(MONITORINFO { rcWork: screen, .. }) = monitor(window) else { return };
    let (mut outside, mut inside) = (RECT::default(), RECT::default());
    // SAFETY: each fills a rectangle.
    unsafe {
        GetWindowRect(window, &raw mut outside);
        GetClientRect(window, &raw mut inside);
    }
    let frame = size(outside) - size(inside);
    let wanted = fitted_size(dpi_scale, size(screen).as_vec2()).as_ivec2() + frame;
    place(window, corner(screen) + (size(screen) - wanted) / 2, wanted);
}

pub(super) fn is_fullscreen() -> bool {
    windowed().is_some()
}

pub(super) fn set_fullscreen(window: HWND, is_on: bool) {
    if is_on == is_fullscreen() {
        return;
    }
    let saved = windowed().take();
    if let Some((style, placement)) = saved {
        let frame_only = SWP_FRAMECHANGED | SWP_NOMOVE | SWP_NOSIZE | SWP_NOZORDER;
        // SAFETY: the placement is one that Windows filled in.
        unsafe {
            SetWindowLongW(window, GWL_STYLE, style);
            SetWindowPlacement(window, &raw const placement);
            SetWindowPos(window, null_mut(), 0, 0, 0, 0, frame_only);
        }
    } else if let Some(MONITORINFO { rcMonitor: screen, .. }) = monitor(window) {
        let length = size_of::<WINDOWPLACEMENT>() as u32;
        let mut placement = WINDOWPLACEMENT { length, ..Default::default() };
        // SAFETY: the placement has been given its length.
        unsafe {
            GetWindowPlacement(window, &raw mut placement);
            let style = GetWindowLongW(window, GWL_STYLE);
            *windowed() = Some((style, placement));
            let framed = WS_CAPTION | WS_THICKFRAME | WS_MAXIMIZE;
            SetWindowLongW(window, GWL_STYLE, style & !framed.cast_signed());
        }
        place(window, corner(screen), size(screen));
    }
}

fn place(window: HWND, corner: IVec2, size: IVec2) {
    // SAFETY: Windows checks the handles.
    unsafe { SetWindowPos(window, HWND_TOP, corner.x, corner.y, size.x, size.y, SWP_FRAMECHANGED) };
}

fn monitor(window: HWND) -> Option<MONITORINFO> {
    let mut info = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..Default::default() };
    // SAFETY: the record has been given its size.
    let found = unsafe {
        GetMonitorInfoW(MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST), &raw mut info)
    };
    (found != 0).then_some(info)
}

fn corner(area: RECT) -> IVec2 {
    ivec2(area.left, area.top)
}

fn size(area: RECT) -> IVec2 {
    ivec2(area.right, area.bottom) - corner(area)
}
