//! How rooms are found, with no server of ours.
//!
//! | to find | a host | and a player |
//! |---|---|---|
//! | a room by its code | answers at a [`rendezvous`] and by [`mdns`], under a key that comes from the code | decrypts the ticket |
//! | the rooms nearby | says by [`mdns`] where it is | asks it for its rooms |
//! | the public rooms | says the same in a gossip [`swarm`] | asks it for its rooms |
//!
//! So a listing always comes from its own host, over a connection that proves the host's key and
//! measures the ping. A host that stops answering drops out.

mod beacon;
mod board;
mod code_lookup;
#[cfg(feature = "fuzzing")]
pub mod fuzzing;
mod hosts;
#[cfg_attr(target_family = "wasm", path = "no_loopback.rs")]
mod loopback;
#[cfg_attr(target_family = "wasm", path = "no_mdns.rs")]
mod mdns;
mod meeting_place;
mod rendezvous;
mod scout;
mod shortcut;
mod swarm;

pub use beacon::{Beacon, InviteState, Reachability};
pub use board::MAX_ROOMS;
pub(super) use board::{Board, ListedRoom};
pub(super) use code_lookup::look_up_code;
pub(super) use hosts::Announcement;
pub use scout::{Scout, Sighting};
