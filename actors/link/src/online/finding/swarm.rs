//! The gossip swarm in which hosts announce that they have public rooms.
//!
//! A newcomer needs one member to start from. It asks the peers in its options, and the meeting
//! place: a [`Kiosk`] with a well-known key, which any public host opens when it finds it shut.

use std::collections::BTreeSet;
use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use futures_util::stream;
use futures_util::{StreamExt, future};
use iroh::address_lookup::{self, AddressLookup, EndpointInfo, Item};
use iroh::endpoint::{Connection, WeakConnectionHandle};
use iroh::{EndpointAddr, EndpointId, RelayUrl, SecretKey};
use iroh_gossip::api::{Event, GossipReceiver, GossipSender};
use iroh_gossip::{Gossip, TopicId};
use n0_future::boxed::BoxStream;
use n0_future::time::{sleep, timeout};
use tokio::sync::watch;

use super::board::Board;
use super::hosts::{Announcement, MAX_INTRODUCTIONS, unix_seconds};
use super::kiosk::{self, Kiosk};
use crate::online::question::{Answer, Question};
use crate::online::task::Task;
use crate::online::transport::Role;
use crate::{Key, Network};

const ANNOUNCE_INTERVAL: Duration = Duration::from_secs(120);
/// Neighbors come in bursts, and one announcement does for them all.
const MIN_ANNOUNCE_INTERVAL: Duration = Duration::from_secs(2);
const FIRST_SEARCH_INTERVAL: Duration = Duration::from_secs(1);
/// Over a minute, by when iroh has forgotten where the meeting place was and looks it up afresh.
const LAST_SEARCH_INTERVAL: Duration = Duration::from_secs(90);
/// A browser that is alone keeps looking, since someone is waiting for it.
const LONELY_SCOUT_INTERVAL: Duration = Duration::from_secs(2);
const MAX_PEERS_ASKED: usize = 16;
const HOSTS_JOINED: usize = 4;
/// With this many neighbors, joining more would only push out someone else's.
const ENOUGH_NEIGHBORS: usize = 2;
/// How long a host waits at the meeting place before taking it to be shut, and opening it. Among
/// the public servers it waits as for any call, since a mistake there would hide more rooms.
const MEETING_PATIENCE_ON_LOOPBACK: Duration = Duration::from_millis(500);
const MEETING_PATIENCE_AT_OWN_RELAY: Duration = Duration::from_secs(2);
const MAX_INCOMING: usize = 64;
/// Each message costs a signature check. Past this rate, gossip drops what is not read.
const MESSAGE_INTERVAL: Duration = Duration::from_millis(5);

type Neighbors = BTreeSet<Key>;

fn topic() -> TopicId {
    TopicId::from_bytes(blake3::derive_key("bankshot public rooms topic", &[]))
}

#[derive(Clone)]
pub(super) struct Swarm {
    board: Arc<Board>,
    gossip: Gossip,
}

impl Swarm {
    pub(super) fn new(board: Arc<Board>) -> Self {
        let iroh = &board.dialer.iroh;
        let gossip = Gossip::builder().spawn(iroh.clone());
        // Gossip has just added a lookup that believes its peers about which relays to contact.
        if let (Some(relay), Ok(lookups)) = (&board.dialer.options().relay, iroh.address_lookup()) {
            lookups.clear();
            lookups.add(AtOwnRelay(relay.clone()));
        }
        Self { board, gossip }
    }

    /// Listens, announces and looks for other members, until it is cancelled.
    pub(super) async fn take_part(self, incoming: flume::Receiver<Connection>) {
        let (sender, receiver) = match self.gossip.subscribe(topic(), Vec::new()).await {
            Ok(subscription) => subscription.split(),
            Err(error) => return tracing::warn!("public rooms cannot be found: {error}"),
        };
        let neighbors = watch::Sender::default();
        tokio::join!(
            self.accept(incoming),
            self.listen(receiver, &neighbors),
            self.announce(&sender, neighbors.subscribe()),
            self.search(&sender, neighbors.subscribe()),
        );
    }

    async fn accept(&self, incoming: flume::Receiver<Connection>) {
        let mut open: Vec<WeakConnectionHandle> = Vec::new();
        while let Ok(connection) = incoming.recv_async().await {
            open.retain(|known| known.upgrade().is_some_and(|it| it.close_reason().is_none()));
            if open.len() < MAX_INCOMING {
                open.push(connection.weak_handle());
                self.gossip.handle_connection(connection).await.ok();
            }
        }
    }

    async fn listen(&self, mut receiver: GossipReceiver, neighbors: &watch::Sender<Neighbors>) {
        while let Some(Ok(event)) = receiver.next().await {
            match event {
                Event::Received(message) => {
                    self.learn(postcard::from_bytes(&message.content).ok());
                    sleep(MESSAGE_INTERVAL).await;
                }
                Event::NeighborUp(_) | Event::NeighborDown(_) => {
                    let keys = receiver.neighbors().map(|id| Key::from_bytes(*id.as_bytes()));
                    neighbors.send_replace(keys.collect());
                }
                Event::Lagged => {}
            }
        }
    }

    async fn announce(&self, sender: &GossipSender, mut neighbors: watch::Receiver<Neighbors>) {
        loop {
            timeout(ANNOUNCE_INTERVAL, neighbors.changed()).await.ok();
            let announcement = self.board.announcement();
            if let Some(bytes) = announcement.and_then(|own| postcard::to_stdvec(&own).ok()) {
                sender.broadcast(bytes.into()).await.ok();
            }
            sleep(MIN_ANNOUNCE_INTERVAL).await;
        }
    }

    /// It goes on after it has found members, so that two swarms that began apart become one.
    async fn search(&self, sender: &GossipSender, mut neighbors: watch::Receiver<Neighbors>) {
        let (mut meeting_place, mut keeper, mut interval) = (None, None, FIRST_SEARCH_INTERVAL);
        loop {
            let wanted = if neighbors.borrow().len() < ENOUGH_NEIGHBORS { usize::MAX } else { 0 };
            let peers = self.board.dialer.options().peers.iter().take(wanted.min(MAX_PEERS_ASKED));
            let greetings = join_all(peers.map(|peer| self.befriend(peer.address(), sender)));
            let meeting = async {
                let earlier = std::mem::replace(&mut keeper, self.attend(&mut meeting_place).await);
                // The keeper has just answered, so it comes first. A new one may be of another swarm.
                let mut known = self.board.public_hosts.borrow().tickets(unix_seconds());
                known.sort_by_key(|ticket| Some(ticket.host()) != keeper);
                known.truncate(wanted.clamp((keeper != earlier).into(), HOSTS_JOINED));
                known.retain(|ticket| !neighbors.borrow().contains(&ticket.host()));
                join_all(known.iter().map(|ticket| self.befriend(ticket.address(), sender))).await;
            };
            tokio::join!(meeting, greetings);

            let is_lonely =
                neighbors.borrow().is_empty() && self.board.postings.borrow().scouts > 0;
            let pause = if is_lonely { LONELY_SCOUT_INTERVAL } else { interval };
            let left = timeout(pause, departure(&mut neighbors, keeper)).await.is_ok();
            interval =
                if left { FIRST_SEARCH_INTERVAL } else { LAST_SEARCH_INTERVAL.min(interval * 2) };
        }
    }

    /// Calls at the meeting place, and says who keeps it. `own` is the one that this host keeps.
    async fn attend(&self, own: &mut Option<Task>) -> Option<Key> {
        let secret = SecretKey::from_bytes(&blake3::derive_key("bankshot meeting place", &[]));
        let options = self.board.dialer.options();
        let us = self.board.announcement().and_then(|announcement| announcement.host());
        let patience = match options.network {
            _ if us.is_none() || options.uses_public_servers() => self.board.dialer.patience(),
            Network::Loopback => MEETING_PATIENCE_ON_LOOPBACK,
            _ => MEETING_PATIENCE_AT_OWN_RELAY,
        };
        let asking = self.ask_for_hosts(kiosk::address(secret.public(), options));
        let hosts = timeout(patience, asking).await.ok().flatten().unwrap_or_default();
        let keeper = hosts.first().and_then(Announcement::host);
        self.learn(hosts);

        if keeper != us {
            *own = None;
        }
        if keeper.is_none() && us.is_some() {
            *own = Kiosk::open(&secret, options, Role::MeetingPlace).await.ok().map(|kiosk| {
                let board = Arc::clone(&self.board);
                let answer = move |_| Answer::Hosts(board.introductions());
                Task::spawn(async move { kiosk.serve(answer).await })
            });
        }
        keeper
    }

    /// Gossip dials by key alone, so the call that comes first also tells iroh the way.
    async fn befriend(&self, address: EndpointAddr, sender: &GossipSender) {
        let key = address.id;
        if let Some(hosts) = self.ask_for_hosts(address).await {
            self.learn(hosts);
            sender.join_peers(vec![key]).await.ok();
        }
    }

    async fn ask_for_hosts(&self, address: EndpointAddr) -> Option<Vec<Announcement>> {
        match self.board.dialer.ask(address, Question::Hosts).await.ok()?.answer {
            Answer::Hosts(hosts) => Some(hosts),
            _ => None,
        }
    }

    fn learn(&self, announcements: impl IntoIterator<Item = Announcement>) {
        let us = self.board.dialer.iroh.id();
        for announcement in announcements.into_iter().take(MAX_INTRODUCTIONS) {
            if announcement.host().is_some_and(|host| host.as_bytes() != us.as_bytes()) {
                let hosts = &self.board.public_hosts;
                hosts.send_if_modified(|hosts| hosts.insert(announcement, unix_seconds()));
            }
        }
    }
}

/// Waits until `key` has been a neighbor and no longer is.
async fn departure(neighbors: &mut watch::Receiver<Neighbors>, key: Option<Key>) {
    let Some(key) = key else { return pending().await };
    for is_there in [true, false] {
        neighbors.wait_for(|all| all.contains(&key) == is_there).await.ok();
    }
}

/// With a relay of your own, that is where everyone is.
#[derive(Debug)]
struct AtOwnRelay(RelayUrl);

impl AddressLookup for AtOwnRelay {
    fn resolve(&self, key: EndpointId) -> Option<BoxStream<Result<Item, address_lookup::Error>>> {
        let info = EndpointInfo::from(EndpointAddr::new(key).with_relay_url(self.0.clone()));
        Some(Box::pin(stream::once(future::ok(Item::new(info, "own relay", None)))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Beacon, Endpoint, Identity, NetOptions, RoomId, Visibility};

    #[tokio::test]
    async fn a_public_host_announces_itself_to_a_new_neighbor() {
        let options = NetOptions::from(Network::Loopback);
        let host = Endpoint::bind(&Identity::ephemeral(), &options).await.unwrap();
        let room = RoomId::random();
        let _beacon = Beacon::start(&host, room, Visibility::Public, None).await.unwrap();

        let listener = Endpoint::bind_here(&Identity::ephemeral(), &options).await.unwrap();
        let swarm = Swarm::new(Arc::clone(&listener.board));
        let (sender, mut events) = swarm.gossip.subscribe(topic(), vec![]).await.unwrap().split();
        swarm.befriend(host.ticket(room).await.address(), &sender).await;
        let heard = async {
            while let Some(event) = events.next().await {
                if let Event::Received(message) = event.unwrap() {
                    let announcement: Announcement =
                        postcard::from_bytes(&message.content).unwrap();
                    if announcement.host() == Some(host.key()) {
                        return true;
                    }
                }
            }
            false
        };
        assert_eq!(timeout(Duration::from_secs(30), heard).await, Ok(true));
    }
}
