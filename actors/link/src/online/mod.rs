//! Links between machines, over iroh.

mod admission;
mod code;
mod dialer;
mod endpoint;
mod finding;
mod frame;
mod gate;
mod identity;
mod invite;
#[cfg(not(target_family = "wasm"))]
mod metronome;
mod options;
mod pump;
mod question;
mod reach;
#[cfg(not(target_family = "wasm"))]
mod sockets;
mod task;
mod throttle;
mod ticket;
mod transport;

pub use code::{CodeError, RoomCode};
pub use dialer::ConnectError;
pub use endpoint::Endpoint;
#[cfg(feature = "fuzzing")]
pub use finding::fuzzing;
pub use finding::{Beacon, MAX_ROOMS, Scout, Sighting, Visibility};
pub use identity::{Identity, IdentityError};
pub use invite::{Invite, InviteError};
pub use iroh::RelayUrl;
pub use options::{
    BadCertificate, NetOptions, Network, Region, RelayCertificate, UnknownNetwork, UnknownRegion,
};
pub use ticket::{Ticket, TicketError};
pub use transport::BindError;

pub(crate) fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system has random numbers");
    bytes
}
