//! What lets a room outlive its host.

use std::sync::Arc;

use bankshot_content::Content;
use bankshot_rules::{MAX_MEMBERS, PlayerId, RefereeState, Room, World};
use serde::{Deserialize, Serialize};

use crate::{Malformed, messages::check_final_shot, require};

pub const MAX_HEIRS: usize = 2;
pub(crate) const MAX_ADDRESS_BYTES: usize = 1024;
pub const MAX_BANS: usize = 1024;

/// A client that may take the room over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heir {
    pub player: PlayerId,
    /// How to reach them, in a form that only the link reads.
    pub address: Vec<u8>,
}

/// What a host knows and its snapshots do not tell. Heirs are sent it when it changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Estate {
    /// Each person's public key.
    pub keys: Vec<(PlayerId, [u8; 32])>,
    /// The owners of the connections from other machines, most of whom must lose the host before an
    /// heir acts.
    pub clients: Vec<PlayerId>,
    pub banned: Vec<[u8; 32]>,
    pub referee: RefereeState,
}

impl Estate {
    pub(crate) fn check(&self) -> Result<(), Malformed> {
        require(self.keys.len().max(self.clients.len()) <= MAX_MEMBERS, "roster")?;
        require(self.banned.len() <= MAX_BANS, "list of bans")?;
        require(self.referee.pickups_return.len() <= u8::MAX.into(), "number of pickups")?;
        self.referee.final_shot.as_ref().map_or(Ok(()), check_final_shot)
    }
}

/// All that a room can be resumed from: a client's newest snapshot, and the estate.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    pub content: Arc<Content>,
    pub room: Room,
    pub world: World,
    pub estate: Estate,
    /// Whose checkpoint this is.
    pub heir: PlayerId,
    /// Their place in the line of heirs, from 0.
    pub rank: u32,
}
