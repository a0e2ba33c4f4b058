//! Prediction and correction: bytes and time in, a [`View`] and [`Event`]s out.
//!
//! A [`Client`] does no I/O and reads no clock. Its driver hands it what the link received, calls
//! [`Client::update`] once a frame, and carries out the [`Command`]s that it gives back.

mod autopilot;
mod bombs;
mod changes;
mod client;
mod clock;
mod confirmed;
mod connection;
mod disconnect;
mod drones;
mod event;
mod known_content;
mod movement_delay;
mod piece_events;
mod prediction;
mod replica;
mod shot_track;
mod shots;
mod stats;
mod tracked_shot;
mod view;

pub use autopilot::Autopilot;
pub use client::Client;
pub use confirmed::ConfirmedTick;
pub use connection::{Command, Status};
pub use disconnect::{Disconnect, DriverError};
pub use event::{Event, PieceEvent, counted_second};
pub use shot_track::{ShotTrack, TrackLeg};
pub use stats::ClientStats;
pub use view::{BombView, DroneView, ShotView, TeamAdvance, View};
