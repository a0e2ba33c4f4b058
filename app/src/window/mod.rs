//! The window: devices in, screens and sound out.
//!
//! ```text
//!  Handler, Gamepads ─ DeviceEvent ─▶ Controls ─ Signal ─▶ Interface ─▶ screens ─ Action ─▶ App
//!                                         └───── Input ──▶ Visit ◀─ Request ┘
//! ```

mod app;
mod attract;
mod chat;
mod controls;
mod couch;
mod customs;
#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod dialog;
mod editor;
mod gamepads;
mod handler;
#[cfg(not(target_family = "wasm"))]
mod icon;
mod lesson;
mod player;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod probes;
mod replays;
mod screens;
mod shell;
mod stopwatch;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod studio;
mod system;
#[cfg(test)]
mod tests;
mod toasts;
mod visit;
#[cfg(target_family = "wasm")]
mod web;

pub(crate) use self::controls::ControlSettings;
#[cfg(not(target_family = "wasm"))]
pub(crate) use self::desktop::run;
