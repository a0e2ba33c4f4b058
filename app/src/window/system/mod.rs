//! What the window needs to know of the desktop, beyond what miniquad tells it.

#[cfg(not(target_os = "linux"))]
mod plain;
#[cfg(target_os = "linux")]
mod x11;

#[cfg(not(target_os = "linux"))]
pub(super) use plain::System;
#[cfg(target_os = "linux")]
pub(super) use x11::System;
