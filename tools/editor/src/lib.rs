//! The map editor.

pub mod model;
#[cfg(feature = "screen")]
pub mod screen;
