//! Who hosts: the state machine of host migration.

use std::time::Duration;

use bankshot_client::{Client, Status};
use bankshot_link::Link;
use bankshot_wire::{HostStatus, ProbeAnswer};

use crate::{
    command::{CommandQueue, DialTarget, SessionCommand},
    election::{Election, HOST_SILENCE, count_votes},
    pending_clients::PendingClients,
    probes::{FoundHost, Probes},
    rival_search::RivalSearch,
};

/// What this machine is to its room.
///
/// ```text
///        ── loses the host ──────────────▶          ── is elected ─▶
///  Guest                                   Electing                  Host
///    ▲   ◀─ hears it again, or another ───                            │
///    └──────────────── finds a host with a stronger claim ────────────┘
/// ```
///
/// A client cannot tell a dead host from its own outage, so both sides of a broken network may play on.
/// When it heals, the side that lacks the majority finds the other and joins it.
#[derive(Debug)]
pub enum Role {
    /// It plays with another machine. If it found that by an election, it has its `status` from the start.
    Guest { host: DialTarget, status: Option<HostStatus> },
    /// It has lost its host, and looks for the next one.
    Electing(Election),
    /// The room runs on this machine.
    Host(RivalSearch),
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
        Self::Guest { host: DialTarget::Invited, status: None }
    }

    /// Of a machine that runs the room.
    pub fn host() -> Self {
        Self::Host(RivalSearch::default())
    }

    pub fn is_host(&self) -> bool {
        matches!(self, Self::Host(_))
    }

    pub(crate) fn probes(&mut self) -> Option<&mut Probes> {
        match self {
            Self::Guest { .. } => None,
            Self::Electing(election) => Some(&mut election.probes),
            Self::Host(search) => search.probes.as_mut(),
        }
    }

    pub(crate) fn update(
        &mut self,
        client: &mut Client,
        pending: &mut PendingClients,
        now: Duration,
        commands: &mut CommandQueue,
    ) -> Option<HostChange> {
        // The link is kept meanwhile, so a host that speaks again ends the election.
        let is_silent = client.room().is_some() && client.host_silence(now) >= HOST_SILENCE;
        let has_ended = matches!(client.status(), Status::Ended(_));
        let is_host_lost = (is_silent || client.needs_host()) && !has_ended;
        match self {
            Self::Guest { host, .. } if is_host_lost => {
                *self = Self::Electing(Election::start(host.clone(), client, now));
            }
            Self::Electing(election) if !is_host_lost => {
                *self = Self::Guest { host: election.lost_host.clone(), status: None };
            }
            _ => {}
        }

        match self {
            Self::Guest { status, .. } => {
                let host = client.current_succession().map(|succession| &succession.host);
                let host = host.or(status.as_ref()).cloned();
                pending.update(host.map_or(ProbeAnswer::Waiting, ProbeAnswer::Following));
                None
            }
            Self::Electing(election) => {
                if let Some(host) = election.update(client, now, commands) {
                    return Some(self.follow(host));
                }
                pending.update(election.answer(client));
                if !election.is_won(client, pending, now) {
                    return None;
                }
                commands.push(SessionCommand::TakeOver(Box::new(client.checkpoint()?)));
                let probes = std::mem::replace(&mut election.probes, Probes::new(now));
                *self = Self::Host(RivalSearch::after_election(
                    probes,
                    count_votes(client, pending) as u8,
                    now,
                ));
                Some(HostChange::TookOver)
            }
            Self::Host(search) => {
                let rival =
                    search.update(client.current_succession()?, client.room()?, now, commands)?;
                commands.push(SessionCommand::StepDown(rival.status.clone()));
                Some(self.follow(rival))
            }
        }
    }

    fn follow(&mut self, FoundHost { target, status, link }: FoundHost) -> HostChange {
        // An announcement may lead elsewhere the next time.
        let host = match target {
            DialTarget::Invited => target,
            _ => DialTarget::Machine(status.address.clone()),
        };
        *self = Self::Guest { host, status: Some(status) };
        HostChange::Followed(link)
    }
}
