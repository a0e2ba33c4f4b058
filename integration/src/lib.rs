//! Whole matches through real actors, processes and windows.

pub mod bot_trials;
pub mod costs;
pub mod desktop;
pub mod full_match;
pub mod hardship;
pub mod harness;
pub mod netlab;
pub mod process;
pub mod recording;
mod running;
pub mod simulator;
pub mod wine;

pub use running::block_on;
pub(crate) use running::on_every_core;
pub(crate) use running::panics_on_this_thread;
