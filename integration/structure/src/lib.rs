//! Reads the workspace's own source, so that tests can hold it to docs/architecture.md.
//!
//! The rules are in `tests/structure.rs`. This is test code: it panics on what it cannot read.

mod conditions;
mod cycles;
mod modules;
mod paths;
mod resolve;
pub mod workspace;

pub use conditions::{allows_dead_code, platform_conditions};
pub use cycles::{ImportCycle, import_cycles};
