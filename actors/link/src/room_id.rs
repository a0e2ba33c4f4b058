//! Which room is meant.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Visibility;

/// A room's lasting name, which it keeps from host to host. It cannot be guessed, and whoever
/// knows it may come in.
///
/// A room has one for each audience. The local id is a hash of the private one, and the public id a
/// hash of that. So a listing gives no invite away, and its id is refused once the room is unlisted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RoomId {
    pub(crate) bytes: [u8; 16],
    pub(crate) audience: Visibility,
}

impl RoomId {
    /// The private id of a new room.
    #[cfg(feature = "iroh")]
    pub fn random() -> Self {
        Self::from_bytes(crate::online::transport::random_bytes())
    }

    /// A private id.
    pub const fn from_bytes(bytes: [u8; 16]) -> Self {
        Self { bytes, audience: Visibility::Private }
    }

    pub const fn as_bytes(&self) -> &[u8; 16] {
        &self.bytes
    }

    /// Whom this id is for.
    pub const fn audience(self) -> Visibility {
        self.audience
    }

    /// The same room's id for a wider audience. There is no way back to a narrower one.
    #[cfg(feature = "iroh")]
    #[must_use]
    pub fn widened(self, audience: Visibility) -> Self {
        let steps = Visibility::ALL.into_iter().filter(|&it| self.audience < it && it <= audience);
        steps.fold(self, |narrower, audience| {
            let hash = blake3::derive_key("bankshot wider room id", &narrower.bytes);
            Self { bytes: std::array::from_fn(|index| hash[index]), audience }
        })
    }
}

/// Enough to tell rooms apart in a log, and too little to enter one.
impl fmt::Debug for RoomId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "RoomId({:02x}{:02x}, {:?})", self.bytes[0], self.bytes[1], self.audience)
    }
}

#[cfg(all(test, feature = "iroh"))]
mod tests {
    use super::*;
    use crate::Visibility::{Local, Private, Public};

    #[test]
    fn every_holder_works_out_the_same_public_id_and_none_a_narrower_one() {
        let private = RoomId::from_bytes([1; 16]);
        let (local, public) = (private.widened(Local), private.widened(Public));
        assert_eq!((local.audience(), public.audience()), (Local, Public));
        assert_eq!(local.widened(Public), public);
        assert_eq!((local.widened(Private), public.widened(Local)), (local, public));
        assert!(private.bytes != local.bytes && local.bytes != public.bytes);
    }
}
