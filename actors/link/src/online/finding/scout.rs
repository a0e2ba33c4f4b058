//! Looks for open rooms, and keeps asking their hosts how they are.

use std::collections::BTreeMap;
use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use iroh::{EndpointAddr, PublicKey};
use n0_future::time::sleep;
use tokio::sync::watch;

use super::board::{Board, ListedRoom, MAX_ROOMS, MAX_SUMMARY_BYTES};
use super::hosts::{MAX_HOSTS, unix_seconds};
use super::mdns::{Change, Search, Service};
use crate::online::dialer::{Call, Dialer};
use crate::online::question::{Answer, Pass, Question};
use crate::online::task::Task;
use crate::{Endpoint, Ticket};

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
    pub is_local: bool,
    pub is_public: bool,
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

    /// The rooms that are open now, each once. It does not wait.
    pub fn sightings(&self) -> Vec<Sighting> {
        let mut rooms = BTreeMap::new();
        for sighting in self.sightings.borrow().values().flatten() {
            let room = (sighting.ticket.host(), sighting.ticket.room());
            rooms.entry(room).or_insert_with(|| sighting.clone());
        }
        rooms.into_values().collect()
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
    let mut search = board.mdns().and_then(|mdns| mdns.search(Service::Host));
    let mut public_hosts = board.public_hosts.subscribe();
    public_hosts.mark_changed();
    let mut followed = BTreeMap::new();
    let follow = |followed: &mut BTreeMap<Lead, Followed>, lead, way| match followed.get(&lead) {
        Some(host) => drop(host.way.send_replace(way)),
        None => {
            let way = watch::Sender::new(way);
            let pinging = ping(board.dialer.clone(), lead, way.subscribe(), sightings.clone());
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
        let rooms = call.map(|call| rooms_in(call, is_local)).unwrap_or_default();
        sightings.send_modify(|all| drop(all.insert(lead, rooms)));
        sleep(interval).await;
    }
}

fn rooms_in(Call { connection, answer, round_trip }: Call, is_local: bool) -> Vec<Sighting> {
    let Answer::Rooms(rooms) = answer else { return Vec::new() };
    let sighting = |ListedRoom { ticket, is_public, summary }| {
        let ticket = Ticket::from_bytes(&ticket).ok()?;
        // Otherwise a listing could send players to someone who never offered a room.
        let is_own = ticket.address().id == connection.remote_id();
        (is_own && summary.len() <= MAX_SUMMARY_BYTES).then_some(Sighting {
            ticket,
            summary,
            round_trip,
            is_local,
            is_public,
        })
    };
    rooms.into_iter().take(MAX_ROOMS).filter_map(sighting).collect()
}
