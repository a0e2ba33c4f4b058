//! The messages between host and client, and their encoding.
//!
//! | direction | reliable stream | datagrams |
//! |---|---|---|
//! | to the host | [`Hello`], then [`ToHost`] | [`Inputs`] |
//! | to a client | [`ToClient`] | delta snapshots, from an [`Encoder`] to a [`Decoder`] |
//!
//! Nothing that a client can send holds a float, a position, a score or a seat. It names its own
//! guests by their slot on its couch.

mod bits;
mod drones;
mod facts;
mod inputs;
mod malformed;
mod messages;
mod migration;
mod numbers;
mod objects;
mod orbs;
mod reasons;
mod snapshot;
mod stream;

pub use drones::DRONE_BUDGET_BYTES;
pub use inputs::{Inputs, MAX_INPUTS};
pub use malformed::Malformed;
use malformed::{narrow, require};
pub use messages::{Hello, Keyframe, PROTOCOL_VERSION, Ping, ToClient, ToHost, encode};
pub(crate) use migration::MAX_ADDRESS_BYTES;
pub use migration::{Checkpoint, MAX_BANS, MAX_SUCCESSORS, MigrationState, Successor};
pub use reasons::{CloseReason, GameVersion, Refusal};
pub use stream::{Decoder, Echo, Encoder, Outgoing, Update};
