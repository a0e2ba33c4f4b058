//! Makes a room findable, and follows how it can be reached.

use std::{future::pending, sync::Arc, time::Duration};

use bankshot_link::{
    NetOptions, Network, RoomId, Ticket, Visibility,
    transport::{RELAY_TIMEOUT, Task, random_bytes, unblock},
};
use iroh::{SecretKey, Watcher};
use n0_future::time::sleep;
use tokio::sync::watch;
use web_time::Instant;

use crate::{
    Discovery, RoomCode, announcement,
    credentials::{RoomCredentials, SealedCode},
    messages::MAX_SUMMARY_BYTES,
    rendezvous,
    rendezvous_keys::RendezvousKeys,
    state::{DiscoveryState, PublishedRoom},
};

/// Who can reach a room just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reachability {
    /// It is still looking for its relay.
    Connecting,
    /// Anyone who can reach its relay.
    Online,
    /// Its relay does not answer, so probably only the local network. It keeps trying.
    NoRelay,
    /// The local network, as the options say.
    LocalNetwork,
    /// This machine, as the options say.
    ThisMachine,
}

/// A room's invite as it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InviteState {
    pub ticket: Ticket,
    /// There is none for the moment that it takes to hash.
    pub code: Option<RoomCode>,
    pub visibility: Visibility,
    pub reachability: Reachability,
    /// Whether there is nothing to wait for: the ticket and the code reach as far as they can.
    pub is_ready: bool,
}

/// What is published of a room, and where the outcome is kept. It outlasts any one [`RoomPublisher`].
#[derive(Clone, Debug)]
pub(crate) struct Publication {
    /// The narrowest id that this machine knows.
    pub(crate) room: RoomId,
    pub(crate) visibility: Visibility,
    /// Without one, the room gets a code that depends only on its ticket's host, id and password.
    pub(crate) chosen_code: Option<RoomCode>,
    pub(crate) invite_password: u64,
    /// How many takeovers led to this host.
    pub(crate) generation: u32,
    /// The first host's ticket, unless this is the first host.
    pub(crate) inherited: Option<Ticket>,
    pub(crate) credentials: watch::Sender<RoomCredentials>,
    pub(crate) invite: watch::Sender<InviteState>,
}

impl Publication {
    /// Of a room that opens on this machine.
    pub(crate) fn new(
        discovery: &Discovery,
        room: RoomId,
        visibility: Visibility,
        name: Option<String>,
    ) -> Self {
        let endpoint = discovery.endpoint();
        Self {
            room,
            visibility,
            chosen_code: None,
            invite_password: 0,
            generation: 0,
            inherited: None,
            credentials: watch::Sender::new(RoomCredentials::new(
                endpoint,
                room.widened(visibility),
                name,
            )),
            invite: watch::Sender::new(InviteState {
                ticket: endpoint.ticket(room),
                code: None,
                visibility,
                reachability: reachability(endpoint.direct().options(), false, Duration::ZERO),
                is_ready: false,
            }),
        }
    }

    /// The one that the host shows.
    fn ticket(&self, state: &DiscoveryState) -> Ticket {
        let ticket = self.inherited.clone().unwrap_or_else(|| state.endpoint.ticket(self.room));
        ticket.with_password(self.invite_password)
    }
}

/// While it lives, a room's invites lead to this machine, and the room is listed as widely as was asked.
#[derive(Debug)]
pub(crate) struct RoomPublisher {
    discovery: Discovery,
    room: RoomId,
    serial: u64,
    _answering: Task,
}

impl RoomPublisher {
    pub(crate) fn start(discovery: &Discovery, publication: &Publication) -> Self {
        let Publication { room, visibility, invite_password, .. } = *publication;
        discovery.endpoint().dialer_for(room).home_relay.want();
        let serial = u64::from_le_bytes(random_bytes());
        discovery.state.users.send_modify(|users| {
            users
                .rooms
                .insert(room, PublishedRoom { visibility, invite_password, summary: None, serial });
        });
        publication.invite.send_modify(|invite| {
            invite.ticket = publication.ticket(&discovery.state);
            // A chosen code would lead whoever has it to the new invite.
            invite.code = if invite_password == 0 { publication.chosen_code.clone() } else { None };
            invite.is_ready = false;
        });
        let answering =
            discovery.endpoint().spawn(publish(discovery.state.clone(), publication.clone()));
        Self { discovery: discovery.clone(), room, serial, _answering: answering }
    }

    pub(crate) fn summary(&self) -> Option<Vec<u8>> {
        self.discovery.state.users.borrow().rooms.get(&self.room)?.summary.clone()
    }

    /// Sets what browsers are told. A room is listed from the first call on, unless its summary is
    /// over [`MAX_SUMMARY_BYTES`].
    pub(crate) fn describe(&self, summary: Vec<u8>) {
        // Browsers ask, so nothing has to wake up for this.
        self.discovery.state.users.send_if_modified(|users| {
            if let Some(room) = users.rooms.get_mut(&self.room) {
                room.summary = Some(summary).filter(|bytes| bytes.len() <= MAX_SUMMARY_BYTES);
            }
            false
        });
    }
}

impl Drop for RoomPublisher {
    fn drop(&mut self) {
        let users = &self.discovery.state.users;
        users.send_modify(|users| users.rooms.retain(|_, room| room.serial != self.serial));
    }
}

async fn publish(state: Arc<DiscoveryState>, publication: Publication) {
    let Publication { room, visibility, invite_password, generation, .. } = publication;
    let shared_id = room.widened(visibility);
    tokio::select! {
        () = announcement::announce(&state, shared_id, invite_password, generation, &publication.credentials), if generation > 0 => {}
        () = answer_codes(&state, &publication) => {}
    }
}

async fn answer_codes(state: &DiscoveryState, publication: &Publication) {
    let began = Instant::now();
    let InviteState { ticket, code, .. } = publication.invite.borrow().clone();
    let hashing = unblock(move || {
        let code = code.unwrap_or_else(|| RoomCode::generate(&ticket));
        (code.derive_keys(), code)
    });
    let Some((keys, code)) = hashing.await else { return };
    publication.invite.send_modify(|invite| invite.code = Some(code));

    let (tried, has_tried) = watch::channel(false);
    let answer = || keys.encrypt(publication.ticket(state).to_bytes());
    let report = |is_open: bool| {
        let is_first_try = !tried.send_replace(true);
        if is_first_try && !is_open {
            tracing::warn!("a room's code does not answer yet; its ticket works without it");
        }
    };
    let dialer = state.endpoint.dialer_for(publication.room);
    tokio::select! {
        () = update_invite(state, publication, &keys, began, has_tried) => {}
        () = answer_first_code(state, publication, &keys) => {}
        never = rendezvous::answer(dialer, &keys.secret, answer, report) => match never {},
    }
}

/// Answers for the first host's code, if that was not the one that this host shows.
async fn answer_first_code(
    state: &DiscoveryState,
    publication: &Publication,
    own: &RendezvousKeys,
) {
    let first_code = publication.credentials.borrow().first_code.clone();
    if let Some(SealedCode { secret, answer, invite_password }) = first_code
        && publication.inherited.is_some()
        && invite_password == publication.invite_password
        && secret != own.secret.to_bytes()
    {
        let secret = SecretKey::from_bytes(&secret);
        let record = state.mdns().map(|mdns| mdns.record(secret.public()));
        if let Some(record) = &record {
            record.set(&answer);
        }
        let dialer = state.endpoint.dialer_for(publication.room);
        rendezvous::answer(dialer, &secret, || answer.clone(), |_| ()).await;
    }
    pending().await
}

/// Keeps the invite up to date, and with it the answer that mDNS gives and what later hosts will need.
async fn update_invite(
    state: &DiscoveryState,
    publication: &Publication,
    keys: &RendezvousKeys,
    began: Instant,
    mut has_tried: watch::Receiver<bool>,
) {
    let Publication { room, visibility, invite_password, .. } = *publication;
    let shared_id = room.widened(visibility);
    let dialer = state.endpoint.dialer_for(room);
    let mut relay = dialer.home_relay.watch();
    let mut addresses = dialer.iroh.watch_addr();
    let mut shared_addresses = state.endpoint.dialer_for(shared_id).iroh.watch_addr();
    let record = state.mdns().map(|mdns| mdns.record(keys.secret.public()));
    let mut published = None;
    let mut offline_since = Some(began);
    loop {
        let is_online = relay.borrow_and_update().is_some();
        offline_since = if is_online { None } else { offline_since.or(Some(Instant::now())) };
        let offline_for = offline_since.map_or(Duration::ZERO, |since| since.elapsed());
        let reachability = reachability(dialer.options(), is_online, offline_for);
        let is_ready = match reachability {
            Reachability::Connecting => false,
            Reachability::NoRelay => true,
            // There mDNS alone answers for the code.
            Reachability::LocalNetwork if !is_online => true,
            _ => *has_tried.borrow_and_update(),
        };
        let tickets = (publication.ticket(state), state.endpoint.ticket(shared_id));
        if published.as_ref() != Some(&tickets) {
            let answer = keys.encrypt(tickets.0.to_bytes());
            if let Some(record) = &record {
                record.set(&answer);
            }
            if publication.inherited.is_none() {
                publication.credentials.send_modify(|credentials| {
                    let secret = keys.secret.to_bytes();
                    credentials.first_ticket = tickets.1.to_bytes();
                    credentials.first_code = Some(SealedCode { secret, answer, invite_password });
                });
            }
            published = Some(tickets.clone());
        }
        publication.invite.send_if_modified(|invite| {
            let new = InviteState { ticket: tickets.0, reachability, is_ready, ..invite.clone() };
            std::mem::replace(invite, new) != *invite
        });

        let time_left = RELAY_TIMEOUT.saturating_sub(offline_for);
        tokio::select! {
            () = sleep(time_left), if reachability == Reachability::Connecting => {}
            _ = relay.changed() => {}
            _ = has_tried.changed() => {}
            updated = addresses.updated() => if updated.is_err() { return },
            updated = shared_addresses.updated() => if updated.is_err() { return },
        }
    }
}

fn reachability(options: &NetOptions, is_online: bool, offline_for: Duration) -> Reachability {
    let is_missing = options.has_relay() && !is_online;
    match options.network {
        _ if is_missing && offline_for < RELAY_TIMEOUT => Reachability::Connecting,
        _ if is_missing => Reachability::NoRelay,
        Network::Internet => Reachability::Online,
        Network::Lan => Reachability::LocalNetwork,
        Network::Loopback => Reachability::ThisMachine,
    }
}

#[cfg(test)]
mod tests;
