//! What differs between a desktop and a browser. Both modules offer the same few names:
//!
//! | for | a desktop has | a browser has |
//! |---|---|---|
//! | `read_text`, `save`, `save_private`, `save_text`, `exists` | files | local storage |
//! | `claim_identity` | a locked key file | a key for each tab |
//! | `write_result`, `write_note` | standard output and error | the console |

#[cfg(not(target_family = "wasm"))]
pub(crate) mod console;
#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(target_family = "wasm")]
pub(crate) mod page;
#[cfg(not(target_family = "wasm"))]
mod saving;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod timers;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(target_family = "wasm")]
pub(crate) use self::web::*;
#[cfg(not(target_family = "wasm"))]
pub(crate) use self::{desktop::*, saving::*};

/// A browser cannot host, quit or keep files, and the menus leave out what needs those.
pub(crate) const IS_WEB: bool = cfg!(target_family = "wasm");
