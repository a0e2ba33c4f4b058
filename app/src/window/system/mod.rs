//! What the window needs to know of the system, beyond what miniquad tells it.

#[cfg(not(target_os = "linux"))]
mod plain;
#[cfg(not(target_family = "wasm"))]
mod stillness;
#[cfg(target_family = "wasm")]
mod web;
#[cfg(target_os = "linux")]
mod x11;

#[cfg(not(target_family = "wasm"))]
pub(super) use miniquad::window::set_fullscreen;
#[cfg(not(target_os = "linux"))]
pub(super) use plain::System;
#[cfg(not(target_family = "wasm"))]
pub(super) use stillness::ask_about_stillness;
#[cfg(target_family = "wasm")]
pub(super) use web::{ask_about_stillness, has_left_fullscreen, set_fullscreen};
#[cfg(target_os = "linux")]
pub(super) use x11::System;

/// Whether fullscreen has been ended, or refused, behind the game's back. Only a browser does that.
#[cfg(not(target_family = "wasm"))]
pub(super) fn has_left_fullscreen() -> bool {
    false
}
