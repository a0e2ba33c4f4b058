//! How a joiner names a room, and proves its key there.

use iroh::{EndpointId, PublicKey, Signature};
use serde::{Deserialize, Serialize};

use super::Identity;
use crate::{PeerKey, RoomId, Visibility};

/// The first byte of a request to join, in every version.
pub(super) const JOIN: u8 = 0;

/// `Welcome` must stay first in every version: it gives a caller whose request cannot be read a link,
/// on which to be told why.
#[derive(Debug, Serialize, Deserialize)]
pub(super) enum JoinResponse {
    /// The connection goes on as a link. It says how widely the room is open.
    Welcome(Visibility),
    Refused,
    NoSuchRoom,
}

/// The signature covers both ends of the connection, so a host cannot use it anywhere else.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct JoinRequest {
    pub(super) room: RoomId,
    key: PublicKey,
    signature: Signature,
}

impl JoinRequest {
    pub(super) fn sign(player: &Identity, room: RoomId, from: EndpointId, to: EndpointId) -> Self {
        let secret = player.secret_in(room);
        Self { room, key: secret.public(), signature: secret.sign(&signed_bytes(room, from, to)) }
    }

    /// The player's key, if the request was made for this very connection.
    pub(super) fn verify(&self, from: EndpointId, to: EndpointId) -> Option<PeerKey> {
        self.key.verify(&signed_bytes(self.room, from, to), &self.signature).ok()?;
        Some(PeerKey::from_bytes(*self.key.as_bytes()))
    }
}

fn signed_bytes(room: RoomId, from: EndpointId, to: EndpointId) -> Vec<u8> {
    [b"bankshot join", &room.as_bytes()[..], from.as_bytes(), to.as_bytes()].concat()
}

#[cfg(test)]
mod tests {
    use iroh::SecretKey;

    use super::*;

    #[test]
    fn a_request_holds_only_for_its_own_room_and_connection() {
        let [joiner, host, other] = [1, 2, 3].map(|it| SecretKey::from_bytes(&[it; 32]).public());
        let (player, room) = (Identity::from_secret(&[4; 32]), RoomId::from_bytes([5; 16]));
        let request = JoinRequest::sign(&player, room, joiner, host);
        assert_eq!(request.verify(joiner, host), Some(player.key_in(room)));
        assert_eq!((request.verify(other, host), request.verify(joiner, other)), (None, None));
        let redirected = JoinRequest { room: RoomId::from_bytes([6; 16]), ..request };
        assert_eq!(redirected.verify(joiner, host), None);
    }
}
