//! Whole matches through real actors, processes and windows.

pub mod process;
