//! Why a session could not start, or has ended.

use bankshot_discovery::CodeLookupError;
use bankshot_host::RoomStopped;
use bankshot_link::{BindError, ConnectError};

#[derive(Debug, thiserror::Error)]
pub enum SessionError {
    #[error("cannot start a thread: {0}")]
    NoThread(std::io::Error),
    #[error("cannot host: {0}")]
    CannotHost(Box<Self>),
    #[error(transparent)]
    Bind(#[from] BindError),
    #[error(transparent)]
    CodeLookup(#[from] CodeLookupError),
    #[error(transparent)]
    Connect(#[from] ConnectError),
    #[error(transparent)]
    RoomStopped(#[from] RoomStopped),
    #[error("the host's checkpoint lacks your seat")]
    NoSeat,
    #[error("the host has no such bot: {0}")]
    UnknownBot(String),
    /// What the program around the session has failed with.
    #[error("{0:#}")]
    Environment(anyhow::Error),
}
