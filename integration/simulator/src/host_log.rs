//! What a host really did, which the clients are checked against.

use std::sync::Arc;

use bankshot_rules::{Frame, HostEpoch, Room};

use crate::Node;

/// Tells one host's time in charge from every other.
pub type HostId = (u64, HostEpoch);

pub(crate) fn host_of(room: &Room) -> HostId {
    (room.opening_id, room.epoch)
}

/// Every frame of a room's run on one machine.
pub struct HostLog {
    pub id: HostId,
    pub node: Node,
    /// The first host's are indexed by their tick.
    pub frames: Vec<Arc<Frame>>,
}

impl HostLog {
    pub fn last(&self) -> &Frame {
        self.frames.last().expect("a log begins with a frame")
    }
}
