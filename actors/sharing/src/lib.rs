//! What players pass to each other: a definition with the files that it needs. Start at [`Bundle`].
//!
//! ```text
//!  a room, a replay, a pack ─ gather ─▶ Bundle ─ merge ─▶ new files for someone's content
//!                                        ▲  │
//!                                   find │  ▼ to_code
//!                                      share code
//! ```

mod bundle;
mod code;
mod flatten;
mod house_rules;
mod merge;
mod names;
mod references;

pub use bundle::{Bundle, author_of, name_of};
pub use code::{CodeError, MAX_CODE_BYTES};
pub use house_rules::house_rules;
pub use merge::Merged;
pub use names::{id_from_name, is_file_name, slug};
