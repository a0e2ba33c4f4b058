//! The gossip swarm in which hosts announce that they have public rooms.
//!
//! A newcomer needs one member to start from. It asks the peers in its options, and the
//! [`MeetingPlace`].

use std::collections::BTreeSet;
use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::future::join_all;
use iroh::EndpointAddr;
use iroh::endpoint::{Connection, WeakConnectionHandle};
use iroh_gossip::api::{Event, GossipReceiver, GossipSender};
use iroh_gossip::{Gossip, TopicId};
use n0_future::time::{sleep, timeout};
use tokio::sync::watch;

use super::board::Board;
use super::hosts::unix_seconds;
use super::meeting_place::MeetingPlace;
use crate::Key;
use crate::online::lookup;
use crate::online::question::{Answer, Question};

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
        let dialer = board.for_strangers();
        dialer.home_relay.want();
        let gossip = Gossip::builder().spawn(dialer.iroh.clone());
        lookup::distrust_peers(&dialer.iroh, &dialer.reach);
        Self { board, gossip }
    }

    /// Listens, announces and looks for other members, until it is cancelled.
    pub(super) async fn take_part(self, incoming: flume::Receiver<Connection>) {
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
            self.visit_meeting_place(neighbors.subscribe(), &answerers),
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
                    self.board.learn(postcard::from_bytes(&message.content).ok());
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

    async fn ask_peers(&self, neighbors: watch::Receiver<Neighbors>) {
        let peers = &self.board.direct.options().peers;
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
    async fn visit_meeting_place(
        &self,
        mut neighbors: watch::Receiver<Neighbors>,
        answerers: &watch::Sender<BTreeSet<Key>>,
    ) {
        let mut place = MeetingPlace::new(Arc::clone(&self.board));
        let mut interval = FIRST_SEARCH_INTERVAL;
        loop {
            let keys = place.visit().await;
            let (first, pause) = (keys.first().copied(), self.pause(interval, &neighbors));
            answerers.send_replace(keys);
            let has_left = timeout(pause, departure(&mut neighbors, first)).await.is_ok();
            interval = if has_left {
                FIRST_SEARCH_INTERVAL
            } else {
                LAST_SEARCH_INTERVAL.min(interval * 2)
            };
        }
    }

    fn pause(&self, usual: Duration, neighbors: &watch::Receiver<Neighbors>) -> Duration {
        let is_lonely_browser = neighbors.borrow().is_empty() && !self.board.has_public_room();
        if is_lonely_browser { LONELY_BROWSER_INTERVAL } else { usual }
    }

    /// Makes neighbors of known hosts while there are too few, and of anyone who has begun to answer
    /// at the meeting place, since they may be of another swarm.
    async fn join_hosts(
        &self,
        sender: &GossipSender,
        neighbors: watch::Receiver<Neighbors>,
        mut answerers: watch::Receiver<BTreeSet<Key>>,
    ) {
        let (mut hosts, mut met) = (self.board.public_hosts.subscribe(), BTreeSet::new());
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
            join_all(chosen.map(|ticket| self.befriend(ticket.address(), sender))).await;

            sleep(FIRST_SEARCH_INTERVAL).await;
            tokio::select! {
                _ = hosts.changed(), if neighbors.borrow().is_empty() => {}
                _ = answerers.changed() => {}
            }
        }
    }

    /// Gossip dials by key alone, so the call that comes first also tells iroh the way.
    async fn befriend(&self, address: EndpointAddr, sender: &GossipSender) {
        let key = address.id;
        if self.ask_for_hosts(address).await {
            sender.join_peers(vec![key]).await.ok();
        }
    }

    /// Says whether there was an answer.
    async fn ask_for_hosts(&self, address: EndpointAddr) -> bool {
        let call = self.board.for_strangers().ask(address, Question::Hosts).await;
        let Ok(Answer::Hosts(hosts)) = call.map(|call| call.answer) else { return false };
        self.board.learn(hosts);
        true
    }
}

/// Waits until `key` has been a neighbor and no longer is.
async fn departure(neighbors: &mut watch::Receiver<Neighbors>, key: Option<Key>) {
    let Some(key) = key else { return pending().await };
    for is_there in [true, false] {
        neighbors.wait_for(|all| all.contains(&key) == is_there).await.ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::online::finding::Announcement;
    use crate::{Beacon, Endpoint, Identity, NetOptions, Network, RoomId, Visibility};

    #[tokio::test]
    async fn a_public_host_announces_itself_to_a_new_neighbor() {
        let options = NetOptions::from(Network::Loopback);
        let host = Endpoint::bind(&Identity::ephemeral(), &options).await.unwrap();
        let room = RoomId::random();
        let _beacon = Beacon::start(&host, room, Visibility::Public, None);

        let listener = Endpoint::bind_here(&Identity::ephemeral(), &options).await.unwrap();
        let swarm = Swarm::new(Arc::clone(&listener.board));
        let (sender, mut events) = swarm.gossip.subscribe(topic(), vec![]).await.unwrap().split();
        swarm.befriend(host.ticket(room).address(), &sender).await;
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
