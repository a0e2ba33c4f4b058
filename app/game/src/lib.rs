//! The game's screens. Start at [`App`].

mod app;
mod attract;
mod chat;
mod couch;
mod lesson;
mod replays;
mod screens;
#[cfg(test)]
mod tests;
mod toasts;
mod visit;

pub use app::App;
