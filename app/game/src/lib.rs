//! The game's screens. [`Game`] shows one at a time.
//!
//! To add one, write a file in `screens/` that implements `Screen`, and return `Transition::open` of it
//! from a button. The pages that are shown over a room are in `pages/`.

mod chat;
mod game;
mod labels;
mod lesson;
mod local_players;
mod menu_backdrop;
mod pages;
mod profile;
mod replays;
mod room;
mod screen;
mod screens;
mod sharing;
mod state;
#[cfg(test)]
mod tests;
mod toasts;
mod warning;

pub use self::game::Game;
pub(crate) use self::{
    labels::*,
    screen::{Retry, RoomKind, Screen, Transition},
    state::GameState,
};

/// The mode in which cards are played.
const DRAFT_MODE: &str = "draft";
