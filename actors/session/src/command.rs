//! What passes between a driver and its executor.

use std::collections::VecDeque;

use bankshot_link::{ConnectError, Link, PeerKey};
use bankshot_wire::Checkpoint;

/// Where a successor can be dialed, in a form that only the transport reads.
pub type SuccessorAddress = Vec<u8>;

/// Tells the answer to one dial from another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DialId(u64);

/// What a driver needs done. Commands must be run in order.
#[derive(Debug)]
pub enum SessionCommand {
    /// Open a link to a successor, or with no address to the room's first host.
    Dial(DialId, Option<SuccessorAddress>),
    /// Open a link to the room on this machine.
    DialOwnRoom(DialId),
    /// Run the room on this machine, from this checkpoint on.
    TakeOver(Box<Checkpoint>),
    /// Drop the room on this machine, since another host has a later epoch. The clients that are left
    /// reconnect, and are redirected there.
    StepDown,
    /// Pass someone on to the room on this machine.
    Admit(PeerKey, Link),
    /// The room is now hosted at this address.
    Moved(SuccessorAddress),
}

/// A new link, or the lack of one, for the driver to handle.
#[derive(Debug)]
pub enum LinkEvent {
    Dialed(DialId, Result<Link, ConnectError>),
    /// Someone has dialed this machine, and no room runs here.
    Accepted(PeerKey, Link),
}

#[derive(Debug, Default)]
pub(crate) struct CommandQueue {
    commands: VecDeque<SessionCommand>,
    dials: u64,
}

impl CommandQueue {
    pub(crate) fn push(&mut self, command: SessionCommand) {
        self.commands.push_back(command);
    }

    pub(crate) fn pop(&mut self) -> Option<SessionCommand> {
        self.commands.pop_front()
    }

    pub(crate) fn new_dial_id(&mut self) -> DialId {
        self.dials += 1;
        DialId(self.dials)
    }
}
