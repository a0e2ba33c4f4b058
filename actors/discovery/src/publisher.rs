//! Makes a room findable, and follows how it can be reached.

use std::{sync::Arc, time::Duration};

use bankshot_link::{
    NetOptions, Network, RoomId, Ticket, Visibility,
    transport::{RELAY_TIMEOUT, Task, random_bytes, unblock},
};
use iroh::Watcher;
use n0_future::time::sleep;
use tokio::sync::watch;
use web_time::Instant;

use crate::{
    Discovery, RoomCode,
    code::CodeKeys,
    messages::MAX_SUMMARY_BYTES,
    rendezvous,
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

/// While it lives, a room's code works, and the room is listed as widely as was asked.
#[derive(Debug)]
pub(crate) struct RoomPublisher {
    discovery: Discovery,
    room: RoomId,
    serial: u64,
    pub(crate) invite: watch::Receiver<InviteState>,
    _answering: Task,
}

impl RoomPublisher {
    /// Without a `chosen` code, the room gets one that depends only on its id and its host's key.
    pub(crate) fn start(
        discovery: &Discovery,
        room: RoomId,
        visibility: Visibility,
        chosen: Option<RoomCode>,
    ) -> Self {
        let endpoint = discovery.endpoint();
        endpoint.dialer_for(room).home_relay.want();
        let serial = u64::from_le_bytes(random_bytes());
        discovery.state.users.send_modify(|users| {
            users.rooms.insert(room, PublishedRoom { visibility, summary: None, serial });
        });
        let (sender, mut invite) = watch::channel(InviteState {
            ticket: endpoint.ticket(room),
            code: chosen,
            visibility,
            reachability: reachability(endpoint.direct().options(), false, Duration::ZERO),
            is_ready: false,
        });
        invite.mark_changed();
        let answering = endpoint.spawn(answer_code(discovery.state.clone(), room, sender));
        Self { discovery: discovery.clone(), room, serial, invite, _answering: answering }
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

async fn answer_code(state: Arc<DiscoveryState>, room: RoomId, invite: watch::Sender<InviteState>) {
    let began = Instant::now();
    let InviteState { ticket, code, .. } = invite.borrow().clone();
    let hashing = unblock(move || {
        let code = code.unwrap_or_else(|| RoomCode::generate(&ticket));
        (code.derive_keys(), code)
    });
    let Some((keys, code)) = hashing.await else { return };
    invite.send_modify(|invite| invite.code = Some(code));

    let (tried, has_tried) = watch::channel(false);
    let answer = || keys.encrypt(&state.endpoint.ticket(room));
    let report = |is_open: bool| {
        let is_first_try = !tried.send_replace(true);
        if is_first_try && !is_open {
            tracing::warn!("a room's code does not answer yet; its ticket works without it");
        }
    };
    let dialer = state.endpoint.dialer_for(room);
    tokio::select! {
        () = update_invite(&state, &keys, began, has_tried, &invite) => {}
        never = rendezvous::answer(dialer, &keys.secret, answer, report) => match never {},
    }
}

/// Keeps `invite`, and the answer that mDNS gives, up to date.
async fn update_invite(
    state: &DiscoveryState,
    keys: &CodeKeys,
    began: Instant,
    mut has_tried: watch::Receiver<bool>,
    invite: &watch::Sender<InviteState>,
) {
    let room = invite.borrow().ticket.room();
    let dialer = state.endpoint.dialer_for(room);
    let mut relay = dialer.home_relay.watch();
    let mut addresses = dialer.iroh.watch_addr();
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
        let ticket = state.endpoint.ticket(room);
        if let Some(record) = &record
            && published.as_ref() != Some(&ticket)
        {
            record.set(&keys.encrypt(&ticket));
            published = Some(ticket.clone());
        }
        invite.send_if_modified(|invite| {
            let new = InviteState { ticket, reachability, is_ready, ..invite.clone() };
            std::mem::replace(invite, new) != *invite
        });

        let time_left = RELAY_TIMEOUT.saturating_sub(offline_for);
        tokio::select! {
            () = sleep(time_left), if reachability == Reachability::Connecting => {}
            _ = relay.changed() => {}
            _ = has_tried.changed() => {}
            updated = addresses.updated() => if updated.is_err() { return },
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
mod tests {
    use std::pin::pin;

    use futures_util::StreamExt;

    use super::*;
    use crate::messages::{HOSTS, LIST_HOSTS, LIST_ROOMS, ROOMS};
    use crate::{CodeLookupError, Invite, scanner::RoomScanner};
    use bankshot_link::{Endpoint, Identity};

    async fn start(options: NetOptions) -> Discovery {
        Discovery::start(&Endpoint::bind(&Identity::ephemeral(), &options).await.unwrap())
    }

    async fn endpoint() -> Discovery {
        start(Network::Loopback.into()).await
    }

    async fn code_of(publisher: &RoomPublisher) -> RoomCode {
        let mut invite = publisher.invite.clone();
        invite.wait_for(|invite| invite.is_ready).await.unwrap().code.clone().unwrap()
    }

    #[tokio::test]
    async fn a_code_gives_the_ticket_for_as_long_as_its_room_is_published() {
        let (host, guest, room) = (endpoint().await, endpoint().await, RoomId::random());
        let publisher = RoomPublisher::start(&host, room, Visibility::Private, None);
        let code = code_of(&publisher).await;
        let heard = Invite::find(&code.to_string().to_lowercase()).unwrap();
        assert_eq!(guest.resolve(&heard).await, Ok(host.endpoint().ticket(room)));

        drop(publisher);
        assert_eq!(guest.resolve(&heard).await, Err(CodeLookupError::NotFound(code)));
    }

    #[tokio::test]
    async fn a_public_room_is_listed_until_its_host_stops_answering() {
        let (host, room) = (endpoint().await, RoomId::random());
        let publisher = RoomPublisher::start(&host, room, Visibility::Public, None);
        let ticket = host.endpoint().ticket(room.widened(Visibility::Public));
        let peers = vec![host.endpoint().ticket(room)];
        let scanner =
            RoomScanner::start(&start(NetOptions { peers, ..Network::Loopback.into() }).await);
        let shows = async |name: Option<&str>| {
            let ours = || scanner.rooms().into_iter().find(|room| room.ticket == ticket);
            while ours().map(|room| room.summary.name).as_deref() != name {
                sleep(Duration::from_millis(20)).await;
            }
        };
        // It only keeps a broken test from hanging.
        let limit = Duration::from_secs(30);
        for name in ["lobby", "match"] {
            let summary = serde_json::json!({
                "name": name, "mode": "", "mode_name": "", "map": "", "map_name": "",
                "people": 1, "seats": 2, "phase": "play", "version": "",
            });
            publisher.describe(summary.to_string().into_bytes());
            tokio::time::timeout(limit, shows(Some(name))).await.unwrap();
        }
        host.endpoint().close().await;
        tokio::time::timeout(limit, shows(None)).await.unwrap();
    }

    #[tokio::test]
    async fn someone_who_knows_a_generated_code_cannot_pose_as_its_host() {
        let (host, impostor, guest) = (endpoint().await, endpoint().await, endpoint().await);
        let room = RoomId::random();
        let code = RoomCode::generate(&host.endpoint().ticket(room));
        let posing = RoomPublisher::start(&impostor, room, Visibility::Private, Some(code.clone()));
        let outcome = guest.resolve(&Invite::Code(code_of(&posing).await)).await;
        assert_eq!(outcome, Err(CodeLookupError::Impostor(code)));
    }

    #[tokio::test]
    async fn the_public_key_of_a_code_earns_no_ticket() {
        let (host, guest, room) = (endpoint().await, endpoint().await, RoomId::random());
        let publisher = RoomPublisher::start(&host, room, Visibility::Private, None);
        let key = code_of(&publisher).await.derive_keys().secret.public();
        let mut answers =
            pin!(rendezvous::ask(guest.endpoint().direct(), key, Duration::from_secs(30)));
        let answer = answers.next().await.unwrap();
        assert!(!answer.windows(16).any(|bytes| bytes == room.as_bytes()));
    }

    #[tokio::test]
    async fn a_stranger_is_told_of_no_local_or_private_room() {
        let (host, guest) = (endpoint().await, endpoint().await);
        let publishers = [Visibility::Private, Visibility::Local]
            .map(|visibility| RoomPublisher::start(&host, RoomId::random(), visibility, None));
        publishers.iter().for_each(|publisher| publisher.describe(b"a room".to_vec()));

        let dialer = guest.endpoint().direct();
        let address = host.endpoint().ticket(RoomId::random()).address();
        for (kind, token) in
            [(LIST_ROOMS, None), (LIST_ROOMS, Some([0_u8; 16])), (LIST_HOSTS, None)]
        {
            let connection = dialer.connect(address.clone()).await.unwrap();
            let kind_and_length = dialer.request::<(u8, usize)>(&connection, (kind, token)).await;
            assert_eq!(kind_and_length, Ok((if kind == LIST_ROOMS { ROOMS } else { HOSTS }, 0)));
        }
    }

    #[test]
    fn a_relay_is_waited_for_only_where_there_is_one() {
        let after = |network: Network, seconds| {
            reachability(&network.into(), false, Duration::from_secs(seconds))
        };
        assert_eq!(after(Network::Internet, 9), Reachability::Connecting);
        assert_eq!(after(Network::Internet, 10), Reachability::NoRelay);
        assert_eq!(after(Network::Lan, 0), Reachability::LocalNetwork);
        assert_eq!(after(Network::Loopback, 0), Reachability::ThisMachine);
    }
}
