//! The rules of the game, tested through the real actors.

pub mod bot_trials;
pub mod draft_trials;
pub mod harness;
pub mod life_trials;
pub mod recording;
mod running;

pub use running::{block_on, on_every_core, panics_on_this_thread};
