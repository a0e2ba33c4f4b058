//! What passes between a driver and its executor.

use std::collections::VecDeque;

use bankshot_link::{ConnectError, Link, PeerKey};
use bankshot_rules::Room;
use bankshot_wire::{Checkpoint, HostStatus, MachineAddress, Succession};

/// Tells the answer to one dial from another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DialId(u64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DialTarget {
    /// Wherever this machine's invite leads now. It is for a client that has yet to get in.
    Invite,
    /// The machine that the invite led to.
    Invited,
    Machine(MachineAddress),
    /// Any other machine that announces the room, and proves by these that it is a member.
    Announced {
        credentials: Vec<u8>,
        invite_password: u64,
    },
}

impl DialTarget {
    pub(crate) fn announced(succession: &Succession, room: &Room) -> Self {
        let credentials = succession.credentials.clone();
        Self::Announced { credentials, invite_password: room.invite_password }
    }
}

/// What a driver needs done. Commands must be run in order.
#[derive(Debug)]
pub enum SessionCommand {
    Dial(DialId, DialTarget),
    /// Open a link to the room on this machine.
    DialOwnRoom(DialId),
    /// Run the room on this machine, from this checkpoint on.
    TakeOver(Box<Checkpoint>),
    /// Stop the room on this machine, and send its clients on to this host.
    StepDown(HostStatus),
    /// Pass someone who dialed before the takeover on to the room on this machine.
    Admit(PeerKey, Link),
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
