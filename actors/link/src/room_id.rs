//! Which room is meant.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A room's lasting name, which it keeps from host to host. It cannot be guessed, and whoever
/// knows it may come in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RoomId([u8; 16]);

impl RoomId {
    #[cfg(feature = "iroh")]
    pub fn random() -> Self {
        Self(crate::online::random_bytes())
    }

    pub const fn from_bytes(bytes: [u8; 16]) -> Self {
        Self(bytes)
    }

    pub const fn as_bytes(&self) -> &[u8; 16] {
        &self.0
    }
}

/// Enough to tell rooms apart in a log, and too little to enter one.
impl fmt::Debug for RoomId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "RoomId({:02x}{:02x})", self.0[0], self.0[1])
    }
}
