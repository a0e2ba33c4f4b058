//! Host migration: what a successor needs to take a room over.

use std::sync::Arc;

use bankshot_content::Content;
use bankshot_rules::{MAX_MEMBERS, PlayerId, RefereeState, Room, World};
use serde::{Deserialize, Serialize};

use crate::{Result, numbers::check_final_shot, require};

pub const MAX_SUCCESSORS: usize = 2;
pub(crate) const MAX_ADDRESS_BYTES: usize = 1024;
pub const MAX_BANS: usize = 1024;

/// A client that may take the room over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Successor {
    pub player: PlayerId,
    /// How to reach them, in a form that only the link reads.
    pub address: Vec<u8>,
}

/// What a host knows and its snapshots do not tell. Successors are sent it when it changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MigrationState {
    /// Each person's public key.
    pub keys: Vec<(PlayerId, [u8; 32])>,
    /// The owners of the connections from other machines, most of whom must lose the host before a
    /// successor acts.
    pub clients: Vec<PlayerId>,
    pub banned: Vec<[u8; 32]>,
    pub referee: RefereeState,
}

impl MigrationState {
    pub(crate) fn check(&self) -> Result<()> {
        require(self.keys.len().max(self.clients.len()) <= MAX_MEMBERS, "roster")?;
        require(self.banned.len() <= MAX_BANS, "list of bans")?;
        require(self.referee.pickups_return.len() <= u8::MAX.into(), "number of pickups")?;
        self.referee.final_shot.as_ref().map_or(Ok(()), check_final_shot)
    }
}

/// All that a room can be resumed from: a client's newest snapshot, and the migration state.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    pub content: Arc<Content>,
    pub room: Room,
    pub world: World,
    pub migration: MigrationState,
    /// Whose checkpoint this is.
    pub successor: PlayerId,
    /// Their place in the line of successors, from 0.
    pub rank: u32,
}
