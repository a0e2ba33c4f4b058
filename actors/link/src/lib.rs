//! Carries bytes between a host and its clients, and knows nothing of the game.
//!
//! A [`Link`] is one end of a connection. It is polled and never blocks, so the same code drives it
//! from an actor, a frame callback or a simulator. [`Link::pair`] joins two ends in one process,
//! and [`FaultyLink`] makes any link a bad one, reproducibly.
//!
//! With the `iroh` feature, an `Endpoint` makes links between machines: a host shares its `Ticket`
//! and listens, and a joiner connects with it. A `Beacon` makes a room findable without its ticket,
//! by a short code or by a `Scout`.
//!
//! ```
//! use bankshot_link::{Closed, Link, Packet};
//!
//! let (host, mut guest) = Link::pair();
//! host.send(Packet::Reliable("results".into()))?;
//! host.close("the room is closed");
//!
//! assert_eq!(guest.poll()?, Some(Packet::Reliable("results".into())));
//! assert_eq!(guest.poll(), Err(Closed::Deliberately("the room is closed".into())));
//! # Ok::<(), Closed>(())
//! ```

mod arrival;
mod closed;
mod faulty_line;
mod faulty_link;
mod key;
mod link;
#[cfg(feature = "iroh")]
mod online;
mod packet;
mod queue;
mod room_id;
mod visibility;

pub use arrival::Arrival;
pub use closed::Closed;
pub use faulty_line::{Faults, FaultyLine};
pub use faulty_link::FaultyLink;
pub use key::Key;
pub use link::{Link, Path, Route};
#[cfg(feature = "fuzzing")]
pub use online::fuzzing;
#[cfg(feature = "iroh")]
pub use online::{
    BadCertificate, Beacon, BindError, CodeError, ConnectError, Endpoint, Identity, IdentityError,
    Invite, InviteError, InviteState, Joined, MAX_ROOMS, NetOptions, Network, Reachability, Region,
    RelayCertificate, RelayUrl, RoomCode, Scout, Sighting, Ticket, TicketError, UnknownNetwork,
    UnknownRegion, Worker,
};
#[cfg(all(feature = "iroh", not(target_family = "wasm")))]
pub use online::{Diagnosis, Probe, ProbeFailure, diagnose};
pub use packet::{MAX_DATAGRAM_BYTES, MAX_HOST_MESSAGE_BYTES, MAX_JOINER_MESSAGE_BYTES, Packet};
pub use room_id::RoomId;
pub use visibility::Visibility;
