//! What works on this machine and what to do about the rest, for `bankshot doctor` and its screen.
//!
//! The report is made to be shown to strangers. So it has no key, ticket, address or server's name, no
//! device's name, which is often its owner's, and no path but those that start with `~` or a variable.
//! It is written in the language of the thread that starts the checks.

#[cfg(feature = "devices")]
pub mod devices;
mod diagnostics;
mod files;
mod finding;
#[cfg(not(target_family = "wasm"))]
mod network;
#[cfg(all(feature = "devices", not(target_family = "wasm")))]
mod sound;

pub use diagnostics::Diagnostics;
pub use finding::{CheckStatus, CheckTopic, Finding};
