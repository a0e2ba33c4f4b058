//! Why a client has no host.

use std::{error::Error, sync::Arc};

use bankshot_wire::{CloseReason, DecodeError};

/// Why a link ended, or could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Disconnect {
    /// The host meant it, so there is no point in trying again.
    #[error(transparent)]
    Closed(CloseReason),
    #[error("the host stopped answering")]
    HostSilent,
    #[error("lost the connection, and a minute of trying did not find the room again: {0}")]
    GaveUp(Box<Self>),
    #[error("the host left, and nobody could take over")]
    NoSuccessor,
    #[error("the host sent a message that cannot be read: {0}")]
    Unreadable(DecodeError),
    #[error("the host sent a match before its content")]
    NoContent,
    #[error("the host's content has a problem: {0}")]
    BadContent(String),
    #[error("{}", .0.0)]
    Driver(DriverError),
}

impl Disconnect {
    pub fn from_driver(error: impl Error + Send + Sync + 'static) -> Self {
        Self::Driver(DriverError(Arc::new(error)))
    }
}

/// An error of the link or of the session, whose types a client does not know.
#[derive(Clone, Debug)]
pub struct DriverError(pub Arc<dyn Error + Send + Sync>);

impl PartialEq for DriverError {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for DriverError {}
