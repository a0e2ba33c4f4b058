//! The messages between host and client, and their encoding.
//!
//! | direction | reliable stream | datagrams |
//! |---|---|---|
//! | to the host | [`Hello`], then [`ToHost`] | [`Probe`]s until it is in the room, then [`InputPacket`]s |
//! | to a client | [`ToClient`] | [`ProbeAnswer`]s, then delta snapshots, from a [`SnapshotEncoder`] to a [`SnapshotDecoder`] |
//!
//! Nothing that a client can send holds a float, a position, a score or a seat. It names its own
//! guests by their slot on its couch.

mod bits;
mod bricks;
mod content;
mod drones;
mod host_events;
mod inputs;
mod malformed;
mod messages;
mod migration;
mod numbers;
mod objects;
mod orbs;
mod outgoing_frame;
mod probe;
mod reasons;
mod schedule;
mod snapshot;
mod stream;

pub use content::{EncodedContent, content_digest};
pub use drones::DRONE_BUDGET_BYTES;
pub use inputs::{InputPacket, MAX_INPUTS, MAX_MOVES_AHEAD};
pub use malformed::DecodeError;
use malformed::{Result, narrow, one_of, require};
pub use messages::{
    ContentDigest, Hello, Keyframe, MAX_OFFER_BYTES, PROTOCOL_VERSION, PlayerPing, ToClient,
    ToHost, encode,
};
pub use migration::{
    Ban, Checkpoint, HostStatus, MAX_BANS, MAX_MISSING, MachineAddress, MissingMachine, Succession,
    Successor,
};
pub use outgoing_frame::OutgoingFrame;
pub use probe::{Candidacy, Probe, ProbeAnswer};
pub use reasons::{CloseReason, GameVersion, Refusal};
pub use schedule::SnapshotSchedule;
pub use stream::{InputEcho, OutgoingPacket, SnapshotDecoder, SnapshotEncoder, SnapshotUpdate};
