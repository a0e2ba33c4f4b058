//! What the program prints and logs, in a terminal or in a browser's console. Start at [`output`].

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod native;
pub mod output;
mod redact;
mod usage_error;

#[cfg(target_family = "wasm")]
pub use browser::start_logging;
#[cfg(not(target_family = "wasm"))]
pub use native::{failure, logging, terminal};
pub use redact::redact;
pub use usage_error::UsageError;
