//! Looks for open rooms, and keeps asking their hosts how they are.

use std::collections::BTreeMap;
use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use iroh::{EndpointAddr, PublicKey, TransportAddr};
use n0_future::time::sleep;
use tokio::sync::watch;

use super::board::{Board, ListedRoom, MAX_ROOMS, MAX_SUMMARY_BYTES};
use super::hosts::{MAX_HOSTS, unix_seconds};
use super::mdns::{Change, Search};
use crate::online::dialer::{Call, Dialer};
use crate::online::question::{Answer, Pass, Question};
use crate::online::task::Task;
use crate::{Endpoint, Ticket, Visibility};

const LOCAL_PING_INTERVAL: Duration = Duration::from_secs(1);
const PUBLIC_PING_INTERVAL: Duration = Duration::from_secs(4);
const MAX_RETRY_INTERVAL: Duration = Duration::from_secs(60);

/// A room whose host answered the last ping.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sighting {
    pub ticket: Ticket,
    /// Whatever the host gave to [`Beacon::describe`](super::Beacon::describe): a stranger's bytes.
    pub summary: Vec<u8>,
    pub round_trip: Duration,
    /// It was found on the local network, and its ticket leads there directly.
    pub is_local: bool,
}

/// How a host was heard of. One that is both near and public is followed once for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Lead {
    Local(PublicKey),
    Public(PublicKey),
}

type Sightings = watch::Sender<BTreeMap<Lead, Vec<Sighting>>>;

/// While it lives, its endpoint looks for rooms on the local network and for public ones.
#[derive(Debug)]
pub struct Scout {
    board: Arc<Board>,
    sightings: Sightings,
    _looking: Task,
}

impl Scout {
    pub fn start(endpoint: &Endpoint) -> Self {
        let (board, sightings) = (Arc::clone(&endpoint.board), Sightings::default());
        board.postings.send_modify(|postings| postings.scouts += 1);
        let looking = Task::spawn_on(&endpoint.runtime, look(board.clone(), sightings.clone()));
        Self { board, sightings, _looking: looking }
    }

    /// The rooms that are open now, each once, and as a local room if it is one. It does not wait.
    pub fn sightings(&self) -> Vec<Sighting> {
        let mut rooms = BTreeMap::new();
        for sighting in self.sightings.borrow().values().flatten() {
            let room = sighting.ticket.room().widened(Visibility::Public);
            let others: &mut Vec<Sighting> = rooms.entry(room).or_default();
            // A stranger can list any public id, and must not be able to hide its real host by that.
            if sighting.is_local || others.iter().all(|other| !other.is_local) {
                others.push(sighting.clone());
            }
        }
        rooms.into_values().flatten().collect()
    }

    /// Whether public rooms are out of reach so far, since no relay has answered.
    pub fn lacks_relay(&self) -> bool {
        self.board.for_strangers().lacks_relay()
    }

    /// One public ticket of each host that answers, with which to find the swarm another time.
    pub fn public_hosts(&self) -> Vec<Ticket> {
        let sightings = self.sightings.borrow();
        let first_rooms = sightings.values().filter_map(|rooms| rooms.first());
        first_rooms.filter(|room| !room.is_local).map(|room| room.ticket.clone()).collect()
    }
}

impl Drop for Scout {
    fn drop(&mut self) {
        self.board.postings.send_modify(|postings| postings.scouts -= 1);
    }
}

/// A host that is being pinged.
struct Followed {
    way: watch::Sender<(EndpointAddr, Option<Pass>)>,
    _pinging: Task,
}

async fn look(board: Arc<Board>, sightings: Sightings) {
    let mut search = board.mdns().and_then(|mdns| mdns.search_hosts());
    let mut public_hosts = board.public_hosts.subscribe();
    public_hosts.mark_changed();
    let mut followed = BTreeMap::new();
    let follow = |followed: &mut BTreeMap<Lead, Followed>, lead, way| match followed.get(&lead) {
        Some(host) => drop(host.way.send_replace(way)),
        None => {
            let way = watch::Sender::new(way);
            let dialer = match lead {
                Lead::Local(_) => &board.direct,
                Lead::Public(_) => board.for_strangers(),
            };
            let pinging = ping(dialer.clone(), lead, way.subscribe(), sightings.clone());
            followed.insert(lead, Followed { way, _pinging: Task::spawn(pinging) });
        }
    };
    loop {
        tokio::select! {
            change = next_change(&mut search) => match change {
                Change::Found(address, pass) if followed.len() < 2 * MAX_HOSTS => {
                    follow(&mut followed, Lead::Local(address.id), (address, pass));
                }
                Change::Found(..) => {}
                Change::Gone(key) => drop(followed.remove(&Lead::Local(key))),
            },
            Ok(()) = public_hosts.changed() => {
                let tickets = public_hosts.borrow().tickets(unix_seconds());
                let current: BTreeMap<_, _> =
                    tickets.iter().map(Ticket::address).map(|at| (Lead::Public(at.id), at)).collect();
                followed.retain(|lead, _| matches!(lead, Lead::Local(_)) || current.contains_key(lead));
                for (lead, address) in current {
                    follow(&mut followed, lead, (address, None));
                }
            }
        }
        sightings.send_modify(|all| all.retain(|lead, _| followed.contains_key(lead)));
    }
}

async fn next_change(search: &mut Option<Search<'_>>) -> Change {
    if let Some(search) = search
        && let Some(change) = search.next().await
    {
        return change;
    }
    pending().await
}

async fn ping(
    dialer: Dialer,
    lead: Lead,
    way: watch::Receiver<(EndpointAddr, Option<Pass>)>,
    sightings: Sightings,
) {
    let is_local = matches!(lead, Lead::Local(_));
    let usual = if is_local { LOCAL_PING_INTERVAL } else { PUBLIC_PING_INTERVAL };
    let mut interval = usual;
    loop {
        let (address, pass) = way.borrow().clone();
        let call = dialer.ask(address, Question::Rooms(pass)).await;
        interval = if call.is_ok() { usual } else { MAX_RETRY_INTERVAL.min(interval * 2) };
        let rooms = call.map(|call| rooms_in(call, &dialer, is_local)).unwrap_or_default();
        sightings.send_modify(|all| drop(all.insert(lead, rooms)));
        sleep(interval).await;
    }
}

fn rooms_in(call: Call, dialer: &Dialer, is_local: bool) -> Vec<Sighting> {
    let Call { connection, answer, round_trip } = call;
    let Answer::Rooms(rooms) = answer else { return Vec::new() };
    let sighting = |ListedRoom { ticket, summary }| {
        let ticket = Ticket::from_bytes(&ticket).ok()?;
        // A page makes a ticket's relay its own, and this one may be the stranger's.
        let relay = ticket.relay().cloned().map(TransportAddr::Relay);
        if dialer.reach.is_relay_only && relay.is_some_and(|relay| !dialer.reach.allows(&relay)) {
            return None;
        }
        // Otherwise a listing could send players to someone who never offered a room.
        let is_own = ticket.address().id == connection.remote_id();
        // Any other kind of ticket would draw a player off the relay, and so give their address away.
        let audience = if is_local { Visibility::Local } else { Visibility::Public };
        let is_sound = is_own && ticket.room().audience() == audience;
        (is_sound && summary.len() <= MAX_SUMMARY_BYTES).then_some(Sighting {
            ticket,
            summary,
            round_trip,
            is_local,
        })
    };
    rooms.into_iter().take(MAX_ROOMS).filter_map(sighting).collect()
}
