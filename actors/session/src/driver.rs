//! Carries packets between a client and its link, and runs its commands.

use std::time::Duration;

use bankshot_client::{Client, Command, Disconnect, Status};
use bankshot_link::{Closed, Faults, FaultyLink, Key, Link, Packet, Path, Route};
use bankshot_rules::{Input, PerSlot, Profile};
use bankshot_wire::{Checkpoint, Heir};

use crate::{DialId, Errand, Errands, petitions::Petitions, porch::Porch};

/// Packets taken in one frame. The rest wait, so that a flood cannot freeze the window.
const MAX_PACKETS_PER_FRAME: usize = 512;

#[derive(Debug)]
pub struct Driver {
    pub client: Client,
    link: Option<FaultyLink>,
    /// Added to every link, for whoever wants to feel a bad one.
    faults: Faults,
    rng: fastrand::Rng,
    /// Where the host is, once the room has moved to another machine.
    address: Option<Vec<u8>>,
    dialing: Option<DialId>,
    /// The room runs on this machine, since a takeover or as the host says.
    is_host: bool,
    /// While hosting: the members who have been heirs, and so could be hosting too.
    rivals: Vec<Heir>,
    petitions: Petitions,
    porch: Porch,
    errands: Errands,
}

impl Driver {
    pub fn new(profile: Profile, faults: Faults, seed: u64) -> Self {
        Self {
            client: Client::new(profile),
            link: None,
            faults,
            rng: fastrand::Rng::with_seed(seed),
            address: None,
            dialing: None,
            is_host: false,
            rivals: Vec::new(),
            petitions: Petitions::default(),
            porch: Porch::default(),
            errands: Errands::default(),
        }
    }

    pub fn poll_errand(&mut self) -> Option<Errand> {
        self.errands.waiting.pop_front()
    }

    pub fn route(&self) -> Option<Route> {
        self.link.as_ref().map(FaultyLink::route)
    }

    pub fn handle_dialed(&mut self, id: DialId, link: Result<Link, String>, now: Duration) {
        match (self.dialing.take_if(|dialing| *dialing == id), link) {
            (None, link) => self.petitions.handle_dialed(id, link.ok(), now),
            (Some(_), Ok(link)) => self.adopt(link, now),
            (Some(_), Err(cause)) => self.client.handle_closed(Disconnect::Lost(cause), now),
        }
    }

    /// Someone has dialed this machine.
    pub fn handle_arrival(&mut self, key: Key, link: Link) {
        match self.is_host {
            true => self.errands.waiting.push_back(Errand::Admit(key, link)),
            false => self.porch.receive(key, link),
        }
    }

    /// Hands the client what has arrived. Call it once a frame, before [`update`](Self::update).
    pub fn receive(&mut self, now: Duration) {
        for _ in 0..MAX_PACKETS_PER_FRAME {
            match self.link.as_mut().map_or(Ok(None), |link| link.poll(now)) {
                Ok(Some(Packet::Reliable(bytes))) => self.client.handle_reliable(&bytes, now),
                Ok(Some(Packet::Datagram(bytes))) => self.client.handle_datagram(&bytes, now),
                Ok(None) => return,
                Err(closed) => {
                    self.link = None;
                    let why = match closed {
                        Closed::Deliberately(reason) => Disconnect::Deliberate(reason),
                        Closed::Lost(cause) => Disconnect::Lost(cause),
                    };
                    self.client.handle_closed(why, now);
                }
            }
        }
    }

    pub fn update(&mut self, now: Duration, input: impl Into<PerSlot<Input>>) {
        self.client.update(now, input);
        self.run_commands(now);
        let is_named_host = self
            .client
            .room()
            .is_some_and(|room| room.host.is_some() && room.host == self.client.me());
        // Only a link within this process leads to a room on this machine, whatever a host says.
        self.is_host |= is_named_host
            && self.address.is_none()
            && self.route().is_some_and(|route| route.path == Path::InProcess);
        if self.is_host { self.seek_usurper(now) } else { self.seek_new_host(now) }
    }

    /// Says goodbye, so that the host frees the seat.
    pub fn leave(&mut self) {
        self.petitions.withdraw();
        if let Some(mut link) = self.link.take() {
            link.close("left");
        }
    }

    fn adopt(&mut self, link: Link, now: Duration) {
        self.petitions.withdraw();
        self.dialing = None;
        self.link = Some(FaultyLink::new(link, self.faults.clone(), self.rng.u64(..)));
        self.client.handle_connected(now);
    }

    fn run_commands(&mut self, now: Duration) {
        while let Some(command) = self.client.poll_command() {
            let packet = match command {
                Command::SendReliable(bytes) => Packet::Reliable(bytes.into()),
                Command::SendDatagram(bytes) => Packet::Datagram(bytes.into()),
                Command::Dial => {
                    self.dialing = Some(self.errands.dial(self.address.clone()));
                    continue;
                }
                Command::HangUp => {
                    self.link = None;
                    continue;
                }
            };
            // The next `receive` finds a link that has closed.
            self.link.as_mut().and_then(|link| link.send(now, packet).ok());
        }
    }

    fn seek_new_host(&mut self, now: Duration) {
        let host = self
            .client
            .room()
            .and_then(|room| room.host)
            .filter(|_| *self.client.status() == Status::InRoom);
        self.porch.sweep(
            host.zip(self.address.clone())
                .map(|(player, address)| Heir { player, address })
                .as_ref(),
        );
        let is_handed_on = *self.client.status() == Status::Migrating;
        let has_lost_host =
            is_handed_on || matches!(self.client.status(), Status::Reconnecting { .. });
        let is_seeking = has_lost_host && self.link.is_none();
        if !is_seeking {
            self.porch.is_due(false, 0, now);
            return self.petitions.withdraw();
        }
        let (heirs, me) = (self.client.heirs(), self.client.me());
        let others = heirs.iter().filter(|heir| Some(heir.player) != me);
        let epoch = self.client.room().map(|room| room.epoch);
        if let Some((address, link)) = self.petitions.press(others, epoch, now, &mut self.errands) {
            return self.follow(address, link, now);
        }
        let Some((rank, estate)) =
            heirs.iter().position(|heir| Some(heir.player) == me).zip(self.client.estate())
        else {
            return;
        };
        // A host that has said goodbye is surely gone, so its first heir need not wait for anyone.
        let is_entitled = (is_handed_on && rank == 0) || self.porch.has_majority(estate);
        if self.porch.is_due(is_entitled, rank, now)
            && let Some(checkpoint) = self.client.checkpoint()
        {
            self.take_over(checkpoint);
        }
    }

    /// A host that has lost an heir may be the one who was cut off. If that heir is hosting, the
    /// higher epoch wins, and the other host joins it as a player.
    fn seek_usurper(&mut self, now: Duration) {
        let Some(room) = self.client.room() else { return };
        for heir in self.client.heirs().iter().filter(|heir| Some(heir.player) != self.client.me())
        {
            if self.rivals.iter().all(|rival| rival.player != heir.player) {
                self.rivals.push(heir.clone());
            }
        }
        self.rivals.retain(|heir| room.member(heir.player).is_some());
        let mut missing = self.rivals.iter().filter(|heir| room.is_away(heir.player)).peekable();
        if missing.peek().is_none() {
            return self.petitions.withdraw();
        }
        if let Some((address, link)) =
            self.petitions.press(missing, Some(room.epoch), now, &mut self.errands)
        {
            self.is_host = false;
            self.errands.waiting.push_back(Errand::Abdicate);
            self.client.handle_closed(Disconnect::Lost("the room has moved".to_owned()), now);
            self.follow(address, link, now);
        }
    }

    fn follow(&mut self, address: Vec<u8>, link: Link, now: Duration) {
        self.errands.waiting.push_back(Errand::Moved(address.clone()));
        self.address = Some(address);
        self.adopt(link, now);
    }

    fn take_over(&mut self, checkpoint: Checkpoint) {
        self.petitions.withdraw();
        (self.is_host, self.address) = (true, None);
        self.errands.waiting.push_back(Errand::TakeOver(Box::new(checkpoint)));
        self.dialing = Some(self.errands.dial(None));
        let guests = self.porch.empty().into_iter().map(|(key, link)| Errand::Admit(key, link));
        self.errands.waiting.extend(guests);
    }
}
