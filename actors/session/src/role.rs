//! Who hosts: the state machine of host migration.

use std::time::Duration;

use bankshot_client::{Client, Status};
use bankshot_link::Link;
use bankshot_wire::Successor;

use crate::command::{CommandQueue, DialId, SessionCommand, SuccessorAddress};
use crate::{pending_clients::PendingClients, successor_probes::SuccessorProbes};

/// How much longer each successor waits than the one before, so that the first has its chance.
const RANK_DELAY: Duration = Duration::from_millis(1200);

/// What this machine is to its room.
///
/// ```text
///        ── loses the host ──────────────▶          ── has a majority ─▶
///  Guest                                   Electing                      Host
///    ▲   ◀─ reconnects, or finds another ─                                │
///    └───────────────── finds a host with a later epoch ──────────────────┘
/// ```
///
/// A client cannot tell a dead host from its own outage. So it goes on trying to reconnect, and
/// meanwhile opens a link to each successor that the host named. A successor takes over only when it
/// has lost the host itself and most of the clients are waiting on it. It then greets them on those
/// same links, and they carry on there.
#[derive(Debug)]
pub enum Role {
    /// It plays with another machine: the successor at `host`, or with none the room's first host.
    Guest { host: Option<SuccessorAddress> },
    /// It has lost that `host`, and looks for the next one.
    Electing {
        host: Option<SuccessorAddress>,
        probes: SuccessorProbes,
        /// Since when it has had the right to take over.
        elected_since: Option<Duration>,
    },
    /// The room runs on this machine.
    Host {
        /// The members who have been successors, and so could be hosting too.
        rivals: Vec<Successor>,
        probes: SuccessorProbes,
    },
}

/// What a change of role means for the client's link.
pub(crate) enum HostChange {
    /// The room is now on this machine.
    TookOver,
    /// The room is now at the other end of this link.
    Followed(Link),
}

impl Role {
    /// Of a machine that joins a room.
    pub fn guest() -> Self {
        Self::Guest { host: None }
    }

    /// Of a machine that runs the room.
    pub fn host() -> Self {
        Self::Host { rivals: Vec::new(), probes: SuccessorProbes::default() }
    }

    pub fn is_host(&self) -> bool {
        matches!(self, Self::Host { .. })
    }

    /// Asks for a link to whoever hosts, as far as this machine knows.
    pub(crate) fn dial_host(&self, commands: &mut CommandQueue) -> DialId {
        let id = commands.new_dial_id();
        commands.push(match self {
            Self::Guest { host } | Self::Electing { host, .. } => {
                SessionCommand::Dial(id, host.clone())
            }
            Self::Host { .. } => SessionCommand::DialOwnRoom(id),
        });
        id
    }

    pub(crate) fn probes(&mut self) -> Option<&mut SuccessorProbes> {
        match self {
            Self::Guest { .. } => None,
            Self::Electing { probes, .. } | Self::Host { probes, .. } => Some(probes),
        }
    }

    /// Whom to redirect callers to: the successor that the client is playing with, if it is one.
    pub(crate) fn redirect(&self, client: &Client) -> Option<Successor> {
        match self {
            Self::Guest { host: Some(address) } if *client.status() == Status::InRoom => {
                Some(Successor { player: client.room()?.host?, address: address.clone() })
            }
            _ => None,
        }
    }

    /// Starts or ends an election. Ending it closes the probes, so that no successor counts this client.
    pub(crate) fn set_host_lost(&mut self, is_lost: bool) {
        match self {
            Self::Guest { host } if is_lost => {
                let probes = SuccessorProbes::default();
                *self = Self::Electing { host: host.take(), probes, elected_since: None };
            }
            Self::Electing { host, .. } if !is_lost => *self = Self::Guest { host: host.take() },
            _ => {}
        }
    }

    /// Follows a host with a later epoch if one answers, and otherwise takes over when that is due.
    pub(crate) fn update(
        &mut self,
        client: &Client,
        pending: &PendingClients,
        now: Duration,
        commands: &mut CommandQueue,
    ) -> Option<HostChange> {
        if let Some((address, link)) = self.find_later_host(client, now, commands) {
            if self.is_host() {
                commands.push(SessionCommand::StepDown);
            }
            commands.push(SessionCommand::Moved(address.clone()));
            *self = Self::Guest { host: Some(address) };
            return Some(HostChange::Followed(link));
        }
        if !self.has_won_election(client, pending, now) {
            return None;
        }
        commands.push(SessionCommand::TakeOver(Box::new(client.checkpoint()?)));
        *self = Self::host();
        Some(HostChange::TookOver)
    }

    fn find_later_host(
        &mut self,
        client: &Client,
        now: Duration,
        commands: &mut CommandQueue,
    ) -> Option<(SuccessorAddress, Link)> {
        let others = client.successors().iter().filter(|it| Some(it.player) != client.me());
        let epoch = client.room().map(|room| room.epoch);
        match self {
            Self::Guest { .. } => None,
            Self::Electing { probes, .. } => probes.update(others, epoch, now, commands),
            // A host that has lost a successor may itself be the one that was cut off.
            Self::Host { rivals, probes } => {
                let room = client.room()?;
                for successor in others {
                    if rivals.iter().all(|rival| rival.player != successor.player) {
                        rivals.push(successor.clone());
                    }
                }
                rivals.retain(|rival| room.member(rival.player).is_some());
                let mut missing = rivals.iter().filter(|it| room.is_away(it.player)).peekable();
                if missing.peek().is_none() {
                    *probes = SuccessorProbes::default();
                }
                probes.update(missing, epoch, now, commands)
            }
        }
    }

    fn has_won_election(
        &mut self,
        client: &Client,
        pending: &PendingClients,
        now: Duration,
    ) -> bool {
        let Self::Electing { elected_since, .. } = self else { return false };
        let rank = client.successors().iter().position(|it| Some(it.player) == client.me());
        let (Some(rank), Some(state)) = (rank, client.migration_state()) else { return false };
        // A host that has said goodbye is surely gone, so its first successor need not wait for anyone.
        let is_named = *client.status() == Status::Migrating && rank == 0;
        if !is_named && !pending.is_majority(state) {
            *elected_since = None;
            return false;
        }
        now >= *elected_since.get_or_insert(now) + RANK_DELAY * rank as u32
    }
}
