//! What only a desktop or a phone has.

mod dialog;
mod icon;
mod open;

pub use dialog::show_failure;
pub use open::{claim_links, from_env, open, probe_graphics};
