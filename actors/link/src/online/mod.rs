//! Links between machines, over iroh.

mod admission;
mod code;
#[cfg(not(target_family = "wasm"))]
mod diagnosis;
mod dialer;
mod endpoint;
mod finding;
mod frame;
mod gate;
mod identity;
mod invite;
mod join_request;
mod lookup;
#[cfg(not(target_family = "wasm"))]
mod metronome;
mod options;
#[cfg(not(target_family = "wasm"))]
mod proxy;
mod pump;
mod question;
mod reach;
mod relay;
#[cfg(not(target_family = "wasm"))]
mod sockets;
mod task;
mod throttle;
mod ticket;
mod transport;
mod worker;

pub use code::{CodeError, RoomCode};
#[cfg(not(target_family = "wasm"))]
pub use diagnosis::{Diagnosis, Probe, ProbeFailure, diagnose};
pub use dialer::ConnectError;
pub use endpoint::{Endpoint, Joined};
#[cfg(feature = "fuzzing")]
pub use finding::fuzzing;
pub use finding::{Beacon, InviteState, MAX_ROOMS, Reachability, Scout, Sighting};
pub use identity::{Identity, IdentityError};
pub use invite::{Invite, InviteError};
pub use iroh::RelayUrl;
pub use options::{
    BadCertificate, NetOptions, Network, Region, RelayCertificate, UnknownNetwork, UnknownRegion,
};
pub use ticket::{Ticket, TicketError};
pub use transport::BindError;
pub use worker::Worker;

pub(crate) fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system has random numbers");
    bytes
}
