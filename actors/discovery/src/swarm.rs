//! The gossip swarm in which hosts announce that they have public rooms.
//!
//! A newcomer needs one member to start from. It asks the peers in its options, and the
//! [`BootstrapRendezvous`].

use std::{collections::BTreeSet, future::pending, sync::Arc, time::Duration};

use bankshot_link::{
    PeerKey,
    transport::{encode, restrict_lookups},
};
use futures_util::{StreamExt, future::join_all};
use iroh::{
    EndpointAddr,
    endpoint::{Connection, WeakConnectionHandle},
};
use iroh_gossip::{
    Gossip, TopicId,
    api::{Event, GossipReceiver, GossipSender},
};
use n0_future::time::{sleep, timeout};
use tokio::sync::watch;

use crate::{
    bootstrap::BootstrapRendezvous,
    messages::{HOSTS, LIST_HOSTS},
    public_hosts::{HostAnnouncement, unix_seconds},
    state::DiscoveryState,
};

const ANNOUNCE_INTERVAL: Duration = Duration::from_secs(120);
/// Neighbors come in bursts, and one announcement does for them all.
const MIN_ANNOUNCE_INTERVAL: Duration = Duration::from_secs(2);
const FIRST_SEARCH_INTERVAL: Duration = Duration::from_secs(1);
const LAST_SEARCH_INTERVAL: Duration = Duration::from_secs(90);
/// A browser that is alone keeps looking, since someone is waiting for it.
const LONELY_BROWSER_INTERVAL: Duration = Duration::from_secs(2);
const MAX_PEERS_ASKED: usize = 16;
const HOSTS_JOINED: usize = 4;
/// With this many neighbors, joining more would only push out someone else's.
const ENOUGH_NEIGHBORS: usize = 2;
const MAX_INCOMING: usize = 64;
/// Each message costs a signature check. Past this rate, gossip drops what is not read.
const MESSAGE_INTERVAL: Duration = Duration::from_millis(5);

type Neighbors = BTreeSet<PeerKey>;

fn topic() -> TopicId {
    TopicId::from_bytes(blake3::derive_key("bankshot public rooms topic", &[]))
}

#[derive(Clone)]
pub(crate) struct GossipSwarm {
    state: Arc<DiscoveryState>,
    gossip: Gossip,
}

impl GossipSwarm {
    pub(crate) fn new(state: Arc<DiscoveryState>) -> Self {
        let dialer = state.endpoint.for_strangers();
        dialer.home_relay.want();
        let gossip = Gossip::builder().spawn(dialer.iroh.clone());
        restrict_lookups(&dialer.iroh, &dialer.policy);
        Self { state, gossip }
    }

    /// Listens, announces and looks for other members, until it is cancelled.
    pub(crate) async fn take_part(self, incoming: flume::Receiver<Connection>) {
        let (sender, receiver) = match self.gossip.subscribe(topic(), Vec::new()).await {
            Ok(subscription) => subscription.split(),
            Err(error) => return tracing::warn!("public rooms cannot be found: {error}"),
        };
        let (neighbors, answerers) = (watch::Sender::default(), watch::Sender::default());
        tokio::join!(
            self.accept(incoming),
            self.listen(receiver, &neighbors),
            self.announce(&sender, neighbors.subscribe()),
            self.ask_peers(neighbors.subscribe()),
            self.query_bootstrap(neighbors.subscribe(), &answerers),
            self.join_hosts(&sender, neighbors.subscribe(), answerers.subscribe()),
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
                    self.state.learn(postcard::from_bytes(&message.content).ok());
                    sleep(MESSAGE_INTERVAL).await;
                }
                Event::NeighborUp(_) | Event::NeighborDown(_) => {
                    let keys = receiver.neighbors().map(|id| PeerKey::from_bytes(*id.as_bytes()));
                    neighbors.send_replace(keys.collect());
                }
                Event::Lagged => {}
            }
        }
    }

    async fn announce(&self, sender: &GossipSender, mut neighbors: watch::Receiver<Neighbors>) {
        loop {
            timeout(ANNOUNCE_INTERVAL, neighbors.changed()).await.ok();
            if let Some(announcement) = self.state.announcement() {
                sender.broadcast(encode(&announcement).into()).await.ok();
            }
            sleep(MIN_ANNOUNCE_INTERVAL).await;
        }
    }

    async fn ask_peers(&self, neighbors: watch::Receiver<Neighbors>) {
        let peers = &self.state.endpoint.direct().options().peers;
        let mut interval = FIRST_SEARCH_INTERVAL;
        loop {
            if neighbors.borrow().len() < ENOUGH_NEIGHBORS {
                let asked = peers.iter().take(MAX_PEERS_ASKED);
                join_all(asked.map(|peer| self.ask_for_hosts(peer.address()))).await;
            }
            sleep(self.pause(interval, &neighbors)).await;
            interval = LAST_SEARCH_INTERVAL.min(interval * 2);
        }
    }

    /// It goes on after it has found members, so that two swarms that began apart become one.
    async fn query_bootstrap(
        &self,
        mut neighbors: watch::Receiver<Neighbors>,
        answerers: &watch::Sender<BTreeSet<PeerKey>>,
    ) {
        let mut bootstrap = BootstrapRendezvous::new(Arc::clone(&self.state));
        let mut interval = FIRST_SEARCH_INTERVAL;
        loop {
            let keys = bootstrap.query().await;
            let first = keys.first().copied();
            let pause = self.pause(interval, &neighbors);
            answerers.send_replace(keys);
            let has_left = timeout(pause, departure(&mut neighbors, first)).await.is_ok();
            let longer = LAST_SEARCH_INTERVAL.min(interval * 2);
            interval = if has_left { FIRST_SEARCH_INTERVAL } else { longer };
        }
    }

    fn pause(&self, usual: Duration, neighbors: &watch::Receiver<Neighbors>) -> Duration {
        let is_lonely_browser = neighbors.borrow().is_empty() && self.state.public_room().is_none();
        if is_lonely_browser { LONELY_BROWSER_INTERVAL } else { usual }
    }

    /// Makes neighbors of known hosts while there are too few, and of anyone who has begun to answer
    /// at the bootstrap rendezvous, since they may be of another swarm.
    async fn join_hosts(
        &self,
        sender: &GossipSender,
        neighbors: watch::Receiver<Neighbors>,
        mut answerers: watch::Receiver<BTreeSet<PeerKey>>,
    ) {
        let mut hosts = self.state.public_hosts.subscribe();
        let mut met = BTreeSet::new();
        loop {
            let earlier = std::mem::replace(&mut met, answerers.borrow_and_update().clone());
            let is_lacking = neighbors.borrow().len() < ENOUGH_NEIGHBORS;
            let mut known = hosts.borrow_and_update().tickets(unix_seconds());
            known.retain(|ticket| {
                let is_new = met.contains(&ticket.host()) && !earlier.contains(&ticket.host());
                (is_lacking || is_new) && !neighbors.borrow().contains(&ticket.host())
            });
            // Those who have just answered are surely there, so they come first.
            known.sort_by_key(|ticket| !met.contains(&ticket.host()));
            let chosen = known.iter().take(HOSTS_JOINED);
            join_all(chosen.map(|ticket| self.join_host(ticket.address(), sender))).await;

            sleep(FIRST_SEARCH_INTERVAL).await;
            tokio::select! {
                _ = hosts.changed(), if neighbors.borrow().is_empty() => {}
                _ = answerers.changed() => {}
            }
        }
    }

    /// Gossip dials by key alone, so the request that comes first also tells iroh the address.
    async fn join_host(&self, address: EndpointAddr, sender: &GossipSender) {
        let key = address.id;
        if self.ask_for_hosts(address).await.is_some() {
            sender.join_peers(vec![key]).await.ok();
        }
    }

    /// `None` if there was no answer.
    async fn ask_for_hosts(&self, address: EndpointAddr) -> Option<()> {
        let dialer = self.state.endpoint.for_strangers();
        let connection = dialer.connect(address).await.ok()?;
        let response = dialer.request::<(u8, Vec<HostAnnouncement>)>(&connection, LIST_HOSTS).await;
        let Ok((HOSTS, hosts)) = response else { return None };
        self.state.learn(hosts);
        Some(())
    }
}

/// Waits until `key` has been a neighbor and no longer is.
async fn departure(neighbors: &mut watch::Receiver<Neighbors>, key: Option<PeerKey>) {
    let Some(key) = key else { return pending().await };
    for is_there in [true, false] {
        neighbors.wait_for(|all| all.contains(&key) == is_there).await.ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Discovery,
        publisher::{Publication, RoomPublisher},
    };
    use bankshot_link::{Endpoint, Identity, NetOptions, Network, RoomId, Visibility};

    #[tokio::test]
    async fn a_public_host_announces_itself_to_a_new_neighbor() {
        let options = NetOptions::from(Network::Loopback);
        let host = Endpoint::bind(&Identity::ephemeral(), &options).await.unwrap();
        let room = RoomId::random();
        let hosting = Discovery::start(&host);
        let _publisher = RoomPublisher::start(
            &hosting,
            &Publication::new(&hosting, room, Visibility::Public, None),
        );

        let listener = Endpoint::bind_here(&Identity::ephemeral(), &options).await.unwrap();
        let discovery = Discovery::start(&listener);
        let swarm = GossipSwarm::new(discovery.state.clone());
        let (sender, mut events) = swarm.gossip.subscribe(topic(), vec![]).await.unwrap().split();
        swarm.join_host(host.ticket(room).address(), &sender).await;
        let heard = async {
            while let Some(event) = events.next().await {
                if let Event::Received(message) = event.unwrap() {
                    let announcement: HostAnnouncement =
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
