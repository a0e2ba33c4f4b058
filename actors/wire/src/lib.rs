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
mod messages;
mod orbs;
mod snapshot;
mod stream;
mod succession;

pub use drones::DRONE_BUDGET_BYTES;
pub use inputs::{Inputs, MAX_INPUTS};
pub use messages::{Hello, HelloError, Keyframe, PROTOCOL_VERSION, Ping, ToClient, ToHost, encode};
pub use snapshot::Snapshot;
pub use stream::{Decoder, Echo, Encoder, Outgoing, Update};
pub(crate) use succession::MAX_ADDRESS_BYTES;
pub use succession::{Checkpoint, Estate, Heir, MAX_BANS, MAX_HEIRS};

/// Why some bytes are not a message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Malformed {
    #[error("it is cut short")]
    CutShort,
    #[error("it has bytes left over")]
    LeftOver,
    #[error("its {0} is out of range")]
    OutOfRange(&'static str),
    #[error("it is over the limit of {} files", bankshot_content::MAX_FILES)]
    TooManyFiles,
    #[error("{0}")]
    Encoding(#[from] postcard::Error),
}

/// `value`, if it is one that `T` can hold.
fn narrow<T: TryFrom<i64>>(value: i64, what: &'static str) -> Result<T, Malformed> {
    T::try_from(value).map_err(|_| Malformed::OutOfRange(what))
}
