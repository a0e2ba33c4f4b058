//! The player's preferences, and their effect on picture and sound. Start at [`UserSettings`].

mod player;
mod preferences;

pub use player::UserSettings;
pub use preferences::*;
