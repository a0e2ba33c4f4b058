//! Carries bytes between a host and its clients, and knows nothing of the game.
//!
//! A [`Link`] is one end of a connection. It is polled and never blocks, so the same code drives it
//! from an actor, a frame callback or a simulator. [`Link::pair`] joins two ends in one process,
//! and [`FaultyLink`] makes any link a bad one, reproducibly.
//!
//! With the `iroh` feature, an `Endpoint` makes links between machines: a host shares its `Ticket`
//! and listens, and a joiner connects with it. Finding a room without its ticket is the job of
//! `bankshot-discovery`.
//!
//! ```
//! use bankshot_link::{Link, LinkClosed, Packet};
//!
//! let (host, mut guest) = Link::pair();
//! host.send(Packet::Reliable("results".into()))?;
//! host.close("the room is closed");
//!
//! assert_eq!(guest.poll()?, Some(Packet::Reliable("results".into())));
//! assert_eq!(guest.poll(), Err(LinkClosed::Deliberately("the room is closed".into())));
//! # Ok::<(), LinkClosed>(())
//! ```

mod closed;
mod connect_error;
mod faulty_line;
mod faulty_link;
mod key;
mod link;
mod network;
#[cfg(feature = "iroh")]
mod online;
mod packet;
mod queue;
mod room_id;
mod visibility;

pub use closed::{LinkClosed, LinkError, OTHER_VERSION_REASON};
pub use connect_error::ConnectError;
pub use faulty_line::{FaultyLine, LinkFaults};
pub use faulty_link::FaultyLink;
pub use key::PeerKey;
pub use link::{IncomingLink, Link, PathKind, Route};
pub use network::{Network, UnknownNetwork};
#[cfg(feature = "iroh")]
pub use online::*;
pub use packet::{MAX_DATAGRAM_BYTES, MAX_HOST_MESSAGE_BYTES, MAX_JOINER_MESSAGE_BYTES, Packet};
pub use room_id::RoomId;
pub use visibility::Visibility;
