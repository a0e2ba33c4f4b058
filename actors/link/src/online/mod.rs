//! Links between machines, over iroh.

mod acceptor;
mod address_policy;
mod bridge;
#[cfg(not(target_family = "wasm"))]
mod diagnosis;
mod dialer;
mod endpoint;
mod frame;
#[cfg(feature = "fuzzing")]
pub mod fuzzing;
mod handshake_limiter;
mod identity;
mod iroh_config;
mod join;
mod lookup;
mod options;
#[cfg(not(target_family = "wasm"))]
mod proxy;
mod rebind;
mod relay;
mod request_server;
#[cfg(not(target_family = "wasm"))]
mod sockets;
mod task;
#[cfg(not(target_family = "wasm"))]
mod tick_sync;
mod ticket;
mod util;
mod worker;

#[cfg(not(target_family = "wasm"))]
pub use diagnosis::{NetworkDiagnosis, ProbeFailure, ProbeResult, diagnose};
pub use endpoint::{Endpoint, RoomConnection};
pub use identity::{Identity, IdentityError};
pub use iroh::RelayUrl;
pub use iroh_config::BindError;
pub use options::{BadCertificate, NetOptions, Region, RelayCertificate, UnknownRegion};
pub use ticket::{TICKET_VERSION, Ticket, TicketError};
pub use worker::BackgroundWorker;

/// What a protocol needs to run on an [`Endpoint`]'s sockets beside its links, as discovery does.
pub mod transport {
    pub use super::address_policy::AddressPolicy;
    pub use super::dialer::Dialer;
    pub use super::handshake_limiter::quota;
    pub use super::iroh_config::root_cause;
    pub use super::lookup::{publish_home_relay, restrict_lookups};
    pub use super::relay::{HomeRelay, RELAY_TIMEOUT, RelayError, connect_to_relay};
    pub use super::request_server::SideProtocol;
    pub use super::task::{Task, spawn_task, unblock};
    pub use super::ticket::{GROUP_SYMBOLS, LINK_PREFIX};
    pub use super::util::{encode, random_bytes};
}
