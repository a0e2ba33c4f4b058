//! Looks for open rooms, and keeps asking their hosts how they are.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use bankshot_link::transport::{Dialer, Task, spawn_task};
use bankshot_link::{Ticket, Visibility};
use iroh::{PublicKey, TransportAddr};
use n0_future::time::sleep;
use tokio::sync::watch;
use web_time::Instant;

use crate::messages::{HostContact, LIST_ROOMS, ListedRoom, MAX_ROOMS, MAX_SUMMARY_BYTES, ROOMS};
use crate::public_hosts::{MAX_HOSTS, unix_seconds};
use crate::{Discovery, RoomSummary, state::DiscoveryState};

const LOCAL_PING_INTERVAL: Duration = Duration::from_secs(1);
const PUBLIC_PING_INTERVAL: Duration = Duration::from_secs(4);
const MAX_RETRY_INTERVAL: Duration = Duration::from_secs(60);

/// A room whose host answered its last ping.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenRoom {
    pub summary: RoomSummary,
    pub ping: Duration,
    /// It was found on the local network, and its ticket leads there directly.
    pub is_local: bool,
    pub ticket: Ticket,
}

/// A host, and how it was heard of. One that is both near and public is pinged once for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum FoundHost {
    Local(PublicKey),
    Public(PublicKey),
}

type RoomsByHost = watch::Sender<BTreeMap<FoundHost, Vec<OpenRoom>>>;

/// While it lives, its endpoint looks for rooms on the local network and for public ones.
#[derive(Debug)]
pub(crate) struct RoomScanner {
    discovery: Discovery,
    rooms: RoomsByHost,
    _scanning: Task,
}

impl RoomScanner {
    pub(crate) fn start(discovery: &Discovery) -> Self {
        discovery.state.users.send_modify(|users| users.scanners += 1);
        let rooms = RoomsByHost::default();
        let scanning = discovery.endpoint().spawn(scan(discovery.state.clone(), rooms.clone()));
        Self { discovery: discovery.clone(), rooms, _scanning: scanning }
    }

    /// The rooms that are open now, each once, and as a local room if it is one. It does not wait.
    pub(crate) fn rooms(&self) -> Vec<OpenRoom> {
        let mut by_id = BTreeMap::<_, Vec<OpenRoom>>::new();
        for room in self.rooms.borrow().values().flatten() {
            let others = by_id.entry(room.ticket.room().widened(Visibility::Public)).or_default();
            // A stranger can list any public id, and must not be able to hide its real host by that.
            if room.is_local || others.iter().all(|other| !other.is_local) {
                others.push(room.clone());
            }
        }
        by_id.into_values().flatten().collect()
    }

    /// One public ticket of each host that answers, with which to find the swarm another time.
    pub(crate) fn public_hosts(&self) -> Vec<Ticket> {
        let rooms = self.rooms.borrow();
        let first_rooms = rooms.values().filter_map(|rooms| rooms.first());
        first_rooms.filter(|room| !room.is_local).map(|room| room.ticket.clone()).collect()
    }
}

impl Drop for RoomScanner {
    fn drop(&mut self) {
        self.discovery.state.users.send_modify(|users| users.scanners -= 1);
    }
}

/// The task that pings one host, and where it is told of a new address.
struct HostPinger {
    contact: watch::Sender<HostContact>,
    _pinging: Task,
}

async fn scan(state: Arc<DiscoveryState>, rooms: RoomsByHost) {
    let mut search = state.mdns().and_then(|mdns| mdns.search_hosts());
    let mut public_hosts = state.public_hosts.subscribe();
    public_hosts.mark_changed();
    let mut pingers = BTreeMap::new();
    let follow = |pingers: &mut BTreeMap<FoundHost, HostPinger>, host, contact| {
        if let Some(pinger) = pingers.get(&host) {
            pinger.contact.send_replace(contact);
            return;
        }
        let contact = watch::Sender::new(contact);
        let pinging = spawn_task(ping(state.clone(), host, contact.subscribe(), rooms.clone()));
        pingers.insert(host, HostPinger { contact, _pinging: pinging });
    };
    loop {
        tokio::select! {
            Some((key, contact)) = async { search.as_mut()?.next().await } => match contact {
                Some(contact) if pingers.len() < 2 * MAX_HOSTS => {
                    follow(&mut pingers, FoundHost::Local(key), contact);
                }
                Some(_) => {}
                None => drop(pingers.remove(&FoundHost::Local(key))),
            },
            Ok(()) = public_hosts.changed() => {
                let tickets = public_hosts.borrow().tickets(unix_seconds());
                let current: BTreeMap<_, _> =
                    tickets.iter().map(Ticket::address).map(|at| (FoundHost::Public(at.id), at)).collect();
                pingers.retain(|host, _| matches!(host, FoundHost::Local(_)) || current.contains_key(host));
                for (host, address) in current {
                    follow(&mut pingers, host, HostContact { address, token: None });
                }
            }
        }
        rooms.send_modify(|all| all.retain(|host, _| pingers.contains_key(host)));
    }
}

async fn ping(
    state: Arc<DiscoveryState>,
    host: FoundHost,
    contact: watch::Receiver<HostContact>,
    rooms: RoomsByHost,
) {
    let (dialer, usual, audience) = match host {
        FoundHost::Local(_) => (state.endpoint.direct(), LOCAL_PING_INTERVAL, Visibility::Local),
        FoundHost::Public(_) => {
            (state.endpoint.for_strangers(), PUBLIC_PING_INTERVAL, Visibility::Public)
        }
    };
    let mut interval = usual;
    loop {
        let contact = contact.borrow().clone();
        let listed = ask_for_rooms(dialer, contact, audience).await;
        interval = if listed.is_some() { usual } else { MAX_RETRY_INTERVAL.min(interval * 2) };
        rooms.send_modify(|all| drop(all.insert(host, listed.unwrap_or_default())));
        sleep(interval).await;
    }
}

/// The host's rooms, less those that are not safe to offer. `None` if there was no answer.
async fn ask_for_rooms(
    dialer: &Dialer,
    contact: HostContact,
    audience: Visibility,
) -> Option<Vec<OpenRoom>> {
    let connection = dialer.connect(contact.address).await.ok()?;
    let asked = Instant::now();
    let response = dialer.request::<(u8, Vec<_>)>(&connection, (LIST_ROOMS, contact.token)).await;
    let ping = asked.elapsed();
    let Ok((ROOMS, rooms)) = response else { return None };
    let open_room = |ListedRoom { ticket, summary }| {
        let ticket = Ticket::from_bytes(&ticket).ok()?;
        // A page makes a ticket's relay its own, and this one may be the stranger's.
        let relay = ticket.relay().cloned().map(TransportAddr::Relay);
        if dialer.policy.is_relay_only && relay.is_some_and(|relay| !dialer.policy.allows(&relay)) {
            return None;
        }
        // Otherwise a listing could send players to someone who never offered a room.
        let is_own = ticket.address().id == connection.remote_id();
        // Any other kind of ticket would draw a player off the relay, and so give their address away.
        if !is_own || ticket.room().audience() != audience || summary.len() > MAX_SUMMARY_BYTES {
            return None;
        }
        let summary = RoomSummary::from_bytes(&summary)?;
        Some(OpenRoom { summary, ping, is_local: audience == Visibility::Local, ticket })
    };
    Some(rooms.into_iter().take(MAX_ROOMS).filter_map(open_room).collect())
}
