//! The player's preferences, and their effect on picture and sound. Start at [`UserSettings`].

pub mod file;
mod preferences;
mod user_settings;

pub use self::{file::PreferencesFile, preferences::*, user_settings::UserSettings};
