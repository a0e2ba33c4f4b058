//! Whole matches through real actors, processes and windows.

pub mod bot_trials;
pub mod desktop;
pub mod full_match;
pub mod harness;
pub mod netlab;
pub mod process;
pub mod recording;
mod running;
pub mod simulator;

pub(crate) use running::panics_on_this_thread;
pub use running::{block_on, on_every_core};
