//! Links between machines, over iroh.

mod admission;
mod endpoint;
mod frame;
mod identity;
mod options;
mod pump;
mod reach;
mod ticket;
mod transport;

pub use endpoint::{ConnectError, Endpoint};
pub use identity::{Identity, IdentityError};
pub use iroh::RelayUrl;
pub use options::{NetOptions, Network, UnknownNetwork};
pub use ticket::{Ticket, TicketError};
pub use transport::BindError;
