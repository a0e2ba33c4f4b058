//! Settings, scores, keys and replays, on disk or in a browser's storage. Start at [`Folders`].

pub mod best_scores;
pub mod files;
mod folders;
pub mod known_hosts;
pub mod replays;
pub mod settings_file;
pub mod stored;

pub use folders::Folders;
