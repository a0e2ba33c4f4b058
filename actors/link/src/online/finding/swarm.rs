//! The gossip swarm in which hosts announce that they have public rooms.
//!
//! A newcomer needs one member to start from. It asks the peers in its options, and the meeting
//! place: a [`Kiosk`] with a well-known key, which any public host opens when it finds it shut.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::{join, join_all};
use futures_util::stream::{self, BoxStream};
use futures_util::{StreamExt, future};
use iroh::address_lookup::{self, AddressLookup, EndpointInfo, Item};
use iroh::endpoint::{Connection, WeakConnectionHandle};
use iroh::{EndpointAddr, EndpointId, RelayUrl, SecretKey};
use iroh_gossip::api::{Event, GossipReceiver, GossipSender};
use iroh_gossip::{Gossip, TopicId};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use super::board::Board;
use super::hosts::{Announcement, MAX_INTRODUCTIONS, unix_seconds};
use super::kiosk::{self, Kiosk};
use crate::online::question::{Answer, Question};
use crate::online::task::Task;
use crate::online::transport::Role;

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
const MAX_INCOMING: usize = 64;
/// Each message costs a signature check. Past this rate, gossip drops what is not read.
const MESSAGE_INTERVAL: Duration = Duration::from_millis(5);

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
        let topic = TopicId::from_bytes(blake3::derive_key("bankshot public rooms topic", &[]));
        let (sender, receiver) = match self.gossip.subscribe(topic, Vec::new()).await {
            Ok(subscription) => subscription.split(),
            Err(error) => return tracing::warn!("public rooms cannot be found: {error}"),
        };
        let neighbors = watch::Sender::new(0);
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

    async fn listen(&self, mut receiver: GossipReceiver, neighbors: &watch::Sender<usize>) {
        while let Some(Ok(event)) = receiver.next().await {
            match event {
                Event::Received(message) => {
                    self.learn(postcard::from_bytes(&message.content).ok());
                    sleep(MESSAGE_INTERVAL).await;
                }
                Event::NeighborUp(_) | Event::NeighborDown(_) => {
                    neighbors.send_replace(receiver.neighbors().count());
                }
                Event::Lagged => {}
            }
        }
    }

    async fn announce(&self, sender: &GossipSender, mut neighbors: watch::Receiver<usize>) {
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
    async fn search(&self, sender: &GossipSender, neighbors: watch::Receiver<usize>) {
        let (mut meeting_place, mut interval) = (None, FIRST_SEARCH_INTERVAL);
        loop {
            let peers = self.board.dialer.options().peers.iter().take(MAX_PEERS_ASKED);
            let greetings = join_all(peers.map(|peer| self.befriend(peer.address(), sender)));
            join(self.attend_meeting(&mut meeting_place, sender), greetings).await;

            let is_lonely = *neighbors.borrow() == 0 && self.board.postings.borrow().scouts > 0;
            sleep(if is_lonely { LONELY_SCOUT_INTERVAL } else { interval }).await;
            interval = LAST_SEARCH_INTERVAL.min(interval * 2);
        }
    }

    /// `own` is the meeting place, if this host keeps it.
    async fn attend_meeting(&self, own: &mut Option<Task>, sender: &GossipSender) {
        let secret = SecretKey::from_bytes(&blake3::derive_key("bankshot meeting place", &[]));
        let options = self.board.dialer.options();
        let answer = self.ask_for_hosts(kiosk::address(secret.public(), options)).await;
        let keeper = answer.as_ref().and_then(|hosts| hosts.first()?.host());
        self.learn(answer.into_iter().flatten());

        match self.board.announcement().and_then(|announcement| announcement.host()) {
            Some(_) if keeper.is_none() => {
                // If it had one, that has been displaced by another that has since gone.
                *own = None;
                *own = Kiosk::open(&secret, options, Role::MeetingPlace).await.ok().map(|kiosk| {
                    let board = Arc::clone(&self.board);
                    let answer = move |_| Answer::Hosts(board.introductions());
                    Task::spawn(async move { kiosk.serve(answer).await })
                });
            }
            us if us == keeper => {}
            _ => *own = None,
        }

        // The keeper has just answered, while the others may have closed since they last spoke.
        let mut known = self.board.public_hosts.borrow().tickets(unix_seconds());
        known.sort_by_key(|ticket| Some(ticket.host()) != keeper);
        let chosen = known.iter().take(HOSTS_JOINED);
        join_all(chosen.map(|ticket| self.befriend(ticket.address(), sender))).await;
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

/// With a relay of your own, that is where everyone is.
#[derive(Debug)]
struct AtOwnRelay(RelayUrl);

impl AddressLookup for AtOwnRelay {
    fn resolve(
        &self,
        key: EndpointId,
    ) -> Option<BoxStream<'static, Result<Item, address_lookup::Error>>> {
        let info = EndpointInfo::from(EndpointAddr::new(key).with_relay_url(self.0.clone()));
        Some(stream::once(future::ok(Item::new(info, "own relay", None))).boxed())
    }
}
