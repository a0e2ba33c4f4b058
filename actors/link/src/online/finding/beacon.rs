//! Makes a room findable, and follows how it can be reached.

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use iroh::Watcher;
use n0_future::time::sleep;
use tokio::sync::watch;
use web_time::Instant;

use super::board::{Board, MAX_SUMMARY_BYTES, Posting};
use super::rendezvous;
use crate::online::code::CodeKeys;
use crate::online::random_bytes;
use crate::online::relay::RELAY_PATIENCE;
use crate::online::task::{Task, unblock};
use crate::{Endpoint, NetOptions, Network, RoomCode, RoomId, Ticket, Visibility};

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
pub struct Beacon {
    board: Arc<Board>,
    room: RoomId,
    serial: u64,
    invite: watch::Receiver<InviteState>,
    _serving: Task,
}

impl Beacon {
    /// Without a `chosen` code, the room gets one that depends only on its id and its host's key.
    pub fn start(
        endpoint: &Endpoint,
        room: RoomId,
        visibility: Visibility,
        chosen: Option<RoomCode>,
    ) -> Self {
        let (board, serial) = (Arc::clone(&endpoint.board), u64::from_le_bytes(random_bytes()));
        board.prepare_for(&[room], visibility);
        board.postings.send_modify(|postings| {
            postings.rooms.insert(room, Posting { visibility, summary: None, serial });
        });
        let options = board.direct.options();
        let reachability = reachability(options, false, Duration::ZERO);
        let (state, invite) = watch::channel(InviteState {
            ticket: board.ticket(room),
            code: chosen.clone(),
            visibility,
            reachability,
            is_ready: false,
        });
        let serving = Task::spawn_on(&endpoint.runtime, serve(board.clone(), room, chosen, state));
        Self { board, room, serial, invite, _serving: serving }
    }

    /// The invite, which changes as the relay and addresses come and go.
    pub fn invite(&self) -> watch::Receiver<InviteState> {
        self.invite.clone()
    }

    /// Sets what browsers are told. A room is listed from the first call on, unless its summary is
    /// over [`MAX_SUMMARY_BYTES`].
    pub fn describe(&self, summary: Vec<u8>) {
        // Browsers ask, so nothing has to wake up for this.
        self.board.postings.send_if_modified(|postings| {
            if let Some(posting) = postings.rooms.get_mut(&self.room) {
                posting.summary = Some(summary).filter(|bytes| bytes.len() <= MAX_SUMMARY_BYTES);
            }
            false
        });
    }
}

impl Drop for Beacon {
    fn drop(&mut self) {
        self.board.postings.send_modify(|postings| {
            postings.rooms.retain(|_, posting| posting.serial != self.serial);
        });
    }
}

async fn serve(
    board: Arc<Board>,
    room: RoomId,
    chosen: Option<RoomCode>,
    state: watch::Sender<InviteState>,
) {
    let (dialer, ticket, began) = (board.dialer_for(room), board.ticket(room), Instant::now());
    let hashing = unblock(move || {
        let code = chosen.unwrap_or_else(|| RoomCode::generate(&ticket));
        (code.stretch(), code)
    });
    let Some((keys, code)) = hashing.await else { return };
    state.send_modify(|state| state.code = Some(code));

    let (tried, has_tried) = watch::channel(false);
    let answer = || keys.encrypt(&board.ticket(room));
    let report = |is_open: bool| {
        let is_first_try = !tried.send_replace(true);
        if is_first_try && !is_open {
            tracing::warn!("a room's code does not answer yet; its ticket works without it");
        }
    };
    tokio::select! {
        () = follow(&board, &keys, began, has_tried, &state) => {}
        never = rendezvous::answer(dialer, &keys.secret, answer, report) => match never {},
    }
}

/// Keeps `state`, and the answer that mDNS gives, up to date.
async fn follow(
    board: &Board,
    keys: &CodeKeys,
    began: Instant,
    mut has_tried: watch::Receiver<bool>,
    state: &watch::Sender<InviteState>,
) {
    let room = state.borrow().ticket.room();
    let dialer = board.dialer_for(room);
    let (mut relay, mut addresses) = (dialer.home_relay.watch(), dialer.iroh.watch_addr());
    let record = board.mdns().map(|mdns| mdns.record(keys.secret.public()));
    let (mut published, mut offline_since) = (None, Some(began));
    loop {
        let is_online = relay.borrow_and_update().is_some();
        offline_since = (!is_online).then(|| offline_since.unwrap_or_else(Instant::now));
        let offline_for = offline_since.map_or(Duration::ZERO, |since| since.elapsed());
        let reachability = reachability(dialer.options(), is_online, offline_for);
        let is_ready = match reachability {
            Reachability::Connecting => false,
            Reachability::NoRelay => true,
            // There mDNS alone answers for the code.
            Reachability::LocalNetwork if !is_online => true,
            _ => *has_tried.borrow_and_update(),
        };
        let ticket = board.ticket(room);
        if published.replace(ticket.clone()).as_ref() != Some(&ticket) {
            record.iter().for_each(|record| record.set(&keys.encrypt(&ticket)));
        }
        state.send_if_modified(|state| {
            let new = InviteState { ticket, reachability, is_ready, ..state.clone() };
            std::mem::replace(state, new) != *state
        });

        let giving_up = async {
            match reachability {
                Reachability::Connecting => sleep(RELAY_PATIENCE - offline_for).await,
                _ => pending().await,
            }
        };
        tokio::select! {
            () = giving_up => {}
            _ = relay.changed() => {}
            _ = has_tried.changed() => {}
            updated = addresses.updated() => if updated.is_err() { return },
        }
    }
}

fn reachability(options: &NetOptions, is_online: bool, offline_for: Duration) -> Reachability {
    let is_missing = options.has_relay() && !is_online;
    match options.network {
        _ if is_missing && offline_for < RELAY_PATIENCE => Reachability::Connecting,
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
    use crate::online::question::{Answer, Question};
    use crate::{ConnectError, Identity, Invite};

    async fn endpoint() -> Endpoint {
        Endpoint::bind(&Identity::ephemeral(), &Network::Loopback.into()).await.unwrap()
    }

    async fn code_of(beacon: &Beacon) -> RoomCode {
        beacon.invite().wait_for(|invite| invite.is_ready).await.unwrap().code.clone().unwrap()
    }

    #[tokio::test]
    async fn someone_who_knows_a_generated_code_cannot_pose_as_its_host() {
        let (host, impostor, guest) = (endpoint().await, endpoint().await, endpoint().await);
        let room = RoomId::random();
        let code = RoomCode::generate(&host.ticket(room));
        let posing = Beacon::start(&impostor, room, Visibility::Private, Some(code.clone()));
        let outcome = guest.resolve(&Invite::Code(code_of(&posing).await)).await;
        assert_eq!(outcome, Err(ConnectError::Impostor(code)));
    }

    #[tokio::test]
    async fn the_public_key_of_a_code_earns_no_ticket() {
        let (host, guest, room) = (endpoint().await, endpoint().await, RoomId::random());
        let beacon = Beacon::start(&host, room, Visibility::Private, None);
        let key = code_of(&beacon).await.stretch().secret.public();
        let mut answers = pin!(rendezvous::ask(&guest.board.direct, key, Duration::from_secs(30)));
        let answer = answers.next().await.unwrap();
        assert!(!answer.windows(16).any(|bytes| bytes == room.as_bytes()));
    }

    #[tokio::test]
    async fn a_stranger_is_told_of_no_local_or_private_room() {
        let (host, guest) = (endpoint().await, endpoint().await);
        let beacons = [Visibility::Private, Visibility::Local]
            .map(|visibility| Beacon::start(&host, RoomId::random(), visibility, None));
        beacons.iter().for_each(|beacon| beacon.describe(b"a room".to_vec()));

        let address = host.ticket(RoomId::random()).address();
        for question in [Question::Rooms(None), Question::Rooms(Some([0; 16])), Question::Hosts] {
            match guest.board.direct.ask(address.clone(), question).await.unwrap().answer {
                Answer::Rooms(rooms) => assert!(rooms.is_empty()),
                Answer::Hosts(hosts) => assert!(hosts.is_empty()),
                other => panic!("{other:?}"),
            }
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
