//! The game's screens. Start at [`Game`].

mod app;
mod chat;
mod lesson;
mod local_players;
mod menu_backdrop;
mod replays;
mod room;
mod screens;
#[cfg(test)]
mod tests;
mod toasts;

pub use app::Game;
