//! What a host really did, which the clients are checked against.

use std::sync::Arc;

use bankshot_rules::{Frame, HostEpoch};

/// Every frame of a room's run on one machine.
pub struct HostLog {
    pub epoch: HostEpoch,
    /// The machine that hosts, or `None` for the dedicated host that opened the room.
    pub machine: Option<usize>,
    /// The first host's are indexed by their tick.
    pub frames: Vec<Arc<Frame>>,
}
