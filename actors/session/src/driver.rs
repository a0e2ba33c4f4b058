//! Carries packets between a client and its link, and moves that link when the host changes.

use std::time::Duration;

use bankshot_client::{Client, Command, Disconnect};
use bankshot_link::{
    FaultyLink, Link, LinkClosed, LinkFaults, OTHER_VERSION_REASON, Packet, Route,
};
use bankshot_rules::{Input, PerSlot, PlayerProfile};
use bankshot_wire::CloseReason;

use crate::{
    command::{CommandQueue, DialId, DialTarget, LinkEvent, SessionCommand},
    pending_clients::PendingClients,
    role::{HostChange, Role},
};

/// Packets taken in one frame. The rest wait, so that a flood cannot freeze the window.
const MAX_PACKETS_PER_FRAME: usize = 512;
/// A frame that takes this long means that the machine stood still, as it does when it sleeps.
const STALL: Duration = Duration::from_secs(1);

/// Drives one client and its [`Role`], with no I/O of its own.
///
/// In each frame, call [`handle_event`](Self::handle_event) for what the executor has reported, then
/// [`receive`](Self::receive), then [`update`](Self::update), and then run every command that
/// [`poll_command`](Self::poll_command) gives.
#[derive(Debug)]
pub struct SessionDriver {
    pub client: Client,
    role: Role,
    link: Option<FaultyLink>,
    /// The dial that is to give the client its next link.
    dialing: Option<DialId>,
    last_frame: Duration,
    pending: PendingClients,
    commands: CommandQueue,
    /// Added to every link, for whoever wants to feel a bad one.
    faults: LinkFaults,
    rng: fastrand::Rng,
}

impl SessionDriver {
    pub fn new(role: Role, profile: PlayerProfile, faults: LinkFaults, seed: u64) -> Self {
        Self {
            client: Client::new(profile),
            role,
            link: None,
            dialing: None,
            last_frame: Duration::ZERO,
            pending: PendingClients::default(),
            commands: CommandQueue::default(),
            faults,
            rng: fastrand::Rng::with_seed(seed),
        }
    }

    pub fn role(&self) -> &Role {
        &self.role
    }

    pub fn route(&self) -> Option<Route> {
        self.link.as_ref().map(FaultyLink::route)
    }

    pub fn poll_command(&mut self) -> Option<SessionCommand> {
        self.commands.pop()
    }

    pub fn handle_event(&mut self, event: LinkEvent, now: Duration) {
        match event {
            LinkEvent::Dialed(id, outcome) if self.dialing == Some(id) => {
                self.dialing = None;
                match outcome {
                    Ok(link) => self.use_link(link, now),
                    Err(error) => self.client.handle_closed(Disconnect::from_driver(error), now),
                }
            }
            LinkEvent::Dialed(id, outcome) => {
                let mut link = outcome.ok();
                if let Some(probes) = self.role.probes() {
                    probes.handle_dialed(id, &mut link, now);
                }
                if let Some(unwanted) = link {
                    unwanted.close("");
                }
            }
            // The executor had not heard of the takeover yet.
            LinkEvent::Accepted(key, link) if self.role.is_host() => {
                self.commands.push(SessionCommand::Admit(key, link));
            }
            LinkEvent::Accepted(key, link) => self.pending.add(key, link),
        }
    }

    /// Hands the client the packets that have arrived.
    pub fn receive(&mut self, now: Duration) {
        if now >= std::mem::replace(&mut self.last_frame, now) + STALL {
            self.client.excuse_silence(now);
        }
        for _ in 0..MAX_PACKETS_PER_FRAME {
            let Some(link) = &mut self.link else { return };
            match link.poll(now) {
                Ok(Some(Packet::Reliable(bytes))) => self.client.handle_reliable(&bytes, now),
                Ok(Some(Packet::Datagram(bytes))) => self.client.handle_datagram(&bytes, now),
                Ok(None) => return,
                Err(closed) => {
                    self.link = None;
                    self.client.handle_closed(disconnect_of(closed), now);
                }
            }
        }
    }

    pub fn update(&mut self, now: Duration, input: impl Into<PerSlot<Input>>) {
        self.client.update(now, input);
        while let Some(command) = self.client.poll_command() {
            match command {
                Command::SendReliable(bytes) => self.send(Packet::Reliable(bytes.into()), now),
                Command::SendDatagram(bytes) => self.send(Packet::Datagram(bytes.into()), now),
                Command::Dial => self.dial_host(),
                Command::HangUp => self.link = None,
            }
        }
        self.update_role(now);
    }

    /// Says goodbye, so that the host frees the seat.
    pub fn leave(&mut self) {
        // It closes any probes.
        self.role = Role::guest();
        if let Some(link) = &mut self.link {
            link.close("");
        }
    }

    fn update_role(&mut self, now: Duration) {
        match self.role.update(&mut self.client, &mut self.pending, now, &mut self.commands) {
            Some(HostChange::Followed(link)) => self.use_link(link, now),
            Some(HostChange::TookOver) => {
                self.link = None;
                self.client.handle_closed(Disconnect::HostSilent, now);
                self.dial_host();
                for (key, link) in self.pending.take_all() {
                    self.commands.push(SessionCommand::Admit(key, link));
                }
            }
            // Its own room was held up for so long that the client let go of it.
            None if self.role.is_host() && self.client.needs_host() && self.dialing.is_none() => {
                self.dial_host();
            }
            None => {}
        }
    }

    fn dial_host(&mut self) {
        let id = self.commands.new_dial_id();
        self.dialing = Some(id);
        self.commands.push(match self.role {
            Role::Host(_) => SessionCommand::DialOwnRoom(id),
            _ => SessionCommand::Dial(id, DialTarget::Invite),
        });
    }

    fn use_link(&mut self, link: Link, now: Duration) {
        self.dialing = None;
        self.link = Some(FaultyLink::new(link, self.faults.clone(), self.rng.u64(..)));
        self.client.handle_connected(now);
    }

    fn send(&mut self, packet: Packet, now: Duration) {
        if let Some(link) = &mut self.link {
            // The next `receive` finds a link that has closed.
            link.send(now, packet).ok();
        }
    }
}

fn disconnect_of(closed: LinkClosed) -> Disconnect {
    Disconnect::Closed(match closed {
        LinkClosed::Deliberately(it) if it == OTHER_VERSION_REASON => CloseReason::UnknownVersion,
        LinkClosed::Deliberately(reason) => CloseReason::decode(&reason),
        LinkClosed::Lost(error) => return Disconnect::from_driver(error),
    })
}
