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
    #[error("the host has no such bot: {0}")]
    UnknownBot(String),
    /// The program around the session could not publish the invite.
    #[error("{0:#}")]
    Publishing(anyhow::Error),
}
