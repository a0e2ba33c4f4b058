//! Settings, scores, keys and replays, on disk or in a browser's storage. Start at [`UserFolders`].

#[cfg(not(target_family = "wasm"))]
pub mod bans;
pub mod best_scores;
mod error;
pub mod files;
mod folders;
pub mod known_hosts;
pub mod packs;
pub mod replays;
pub mod settings_file;
pub mod toml_file;

pub use error::{IgnoredKey, KeyError, PackError, StoreError, TomlError, WriteError};
pub use folders::UserFolders;
