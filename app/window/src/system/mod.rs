//! What the window needs of the system, where miniquad lacks it or gets it wrong.
//!
//! Each system has a module with a `System`, which is a [`WindowSystem`] and a clipboard. All but
//! the browser's also have `show_dialog`.

#[cfg(any(windows, target_os = "linux", target_os = "macos"))]
mod clipboard;
#[cfg_attr(target_os = "android", path = "android/mod.rs")]
#[cfg_attr(target_os = "ios", path = "ios.rs")]
#[cfg_attr(target_os = "linux", path = "x11.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(target_family = "wasm", path = "web.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
pub(crate) mod current;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod programs;
mod window_system;

pub(crate) use self::{current::System, window_system::WindowSystem};
