//! The map editor.

pub mod model;
