//! Host migration: what every member is told so that any can take the room over.

use std::{cmp::Reverse, sync::Arc};

use bankshot_content::{Content, MAX_SEATS};
use bankshot_rules::{
    HiddenState, HostEpoch, MAX_CALLED_SHOTS, MAX_DEPARTED, MAX_MEMBERS, PlayerId, Room, Tick,
    World,
};
use serde::{Deserialize, Serialize};

use crate::{
    Result,
    numbers::{MAX_TICK, check_final_shot},
    require,
};

pub(crate) const MAX_ADDRESS_BYTES: usize = 1024;
const MAX_CREDENTIAL_BYTES: usize = 4096;
pub const MAX_BANS: usize = 1024;
pub const MAX_MISSING: usize = 2 * MAX_MEMBERS;

/// Where a machine can be dialed, in a form that only the transport reads.
pub type MachineAddress = Vec<u8>;

/// A member whose machine can take the room over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Successor {
    pub player: PlayerId,
    pub address: MachineAddress,
}

/// A machine that went without a goodbye. It may be playing on elsewhere.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MissingMachine {
    /// A dedicated host has no player, and so no key.
    pub key: Option<[u8; 32]>,
    pub address: Option<MachineAddress>,
    /// Only players with a lower id than this were in the room with it.
    pub next_player: PlayerId,
    pub since: Tick,
}

/// A host, and how strong its claim to the room is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HostStatus {
    pub address: MachineAddress,
    pub opening_id: u64,
    pub epoch: HostEpoch,
    /// Most of the room's machines are with it, so no other host can have them.
    pub has_majority: bool,
    /// How many machines are with it, its own included.
    pub machines: u8,
    /// Whether it lets in anyone who holds the room's first invite.
    pub is_open: bool,
}

impl HostStatus {
    pub fn is_same_host(&self, other: &Self) -> bool {
        (self.opening_id, self.epoch) == (other.opening_id, other.epoch)
    }

    /// Whether the `other` side of a split room should give way to this one. Of two sides that are as
    /// large, the one with fewer takeovers survives, since less of its match was undone.
    pub fn outranks(&self, other: &Self) -> bool {
        let rank =
            |it: &Self| (it.has_majority, it.machines, Reverse(it.epoch.generation), it.epoch);
        self.opening_id == other.opening_id && self.epoch != other.epoch && rank(self) > rank(other)
    }

    pub(crate) fn check(&self) -> Result<()> {
        require(self.epoch.inherited_tick < MAX_TICK, "tick")?;
        check_address(&self.address)
    }
}

/// Who hosts, and who could.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Succession {
    pub host: HostStatus,
    /// Every member who can host, in the order in which they take over.
    pub successors: Vec<Successor>,
    pub missing: Vec<MissingMachine>,
    /// The dedicated host that opened the room. The room goes back there when it can.
    pub dedicated_host: Option<MachineAddress>,
    /// The public key of each person, and of each who has left and is remembered.
    pub keys: Vec<(PlayerId, [u8; 32])>,
    /// What keeps the room's invites working, in a form that only discovery reads.
    pub credentials: Vec<u8>,
}

impl Succession {
    pub(crate) fn check(&self) -> Result<()> {
        require(self.successors.len() <= MAX_MEMBERS, "list of successors")?;
        require(self.missing.len() <= MAX_MISSING, "list of successors")?;
        require(self.missing.iter().all(|machine| machine.since < MAX_TICK), "tick")?;
        require(self.keys.len() <= MAX_MEMBERS + MAX_DEPARTED, "roster")?;
        require(self.credentials.len() <= MAX_CREDENTIAL_BYTES, "length")?;
        (self.successors.iter().map(|successor| &successor.address))
            .chain(self.missing.iter().flat_map(|machine| &machine.address))
            .chain(&self.dedicated_host)
            .try_for_each(|address| check_address(address))?;
        self.host.check()
    }
}

/// A key that is kept out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ban {
    pub key: [u8; 32],
    /// Being voted out lasts only until this tick.
    pub until: Option<Tick>,
}

pub(crate) fn check_address(address: &[u8]) -> Result<()> {
    require(address.len() <= MAX_ADDRESS_BYTES, "address")
}

pub(crate) fn check_hidden_state(HiddenState { referee, stowed, .. }: &HiddenState) -> Result<()> {
    require(referee.pickups_return.len() <= u8::MAX.into(), "number of pickups")?;
    require(referee.leavers.len().max(stowed.len()) <= MAX_SEATS, "roster")?;
    require(referee.called_shots.len() <= MAX_CALLED_SHOTS, "number of shots")?;
    referee.final_shot.iter().chain(&referee.best_shot).try_for_each(check_final_shot)
}

/// All that a room can be resumed from.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    pub content: Arc<Content>,
    pub room: Room,
    pub world: World,
    pub succession: Succession,
    pub bans: Vec<Ban>,
    /// Whose checkpoint this is, and where their machine is.
    pub successor: Successor,
    /// The old host said goodbye, and so is not missing.
    pub is_handed_over: bool,
}
