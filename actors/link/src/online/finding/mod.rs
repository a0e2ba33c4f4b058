//! How rooms are found, with no server of ours.
//!
//! | to find | a host | and a player |
//! |---|---|---|
//! | a room by its code | runs a [`kiosk`] whose key comes from the code | asks it for the ticket |
//! | the rooms nearby | says by [`mdns`] where it is | asks it for its rooms |
//! | the public rooms | says the same in a gossip [`swarm`] | asks it for its rooms |
//!
//! So a listing always comes from its own host, over a connection that proves the host's key and
//! measures the ping. A host that stops answering drops out.

mod beacon;
mod board;
#[cfg(feature = "fuzzing")]
pub mod fuzzing;
mod hosts;
mod kiosk;
#[cfg_attr(target_family = "wasm", path = "no_mdns.rs")]
mod mdns;
mod scout;
mod swarm;

pub use beacon::Beacon;
pub(super) use beacon::redeem;
pub(super) use board::{Board, ListedRoom};
pub use board::{MAX_ROOMS, Visibility};
pub(super) use hosts::Announcement;
pub use scout::{Scout, Sighting};
