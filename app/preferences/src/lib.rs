//! The player's preferences, and their effect on picture and sound. Start at [`Player`].

mod player;
mod preferences;

pub use player::Player;
pub use preferences::*;
