//! The game's binary, tested in real processes, networks and windows.

pub mod costs;
pub mod desktop;
pub mod full_match;
pub mod hardship;
pub mod netlab;
pub mod process;
pub mod wine;
