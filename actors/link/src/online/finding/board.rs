//! What an endpoint tells others about its rooms, and the work of being found.

use std::collections::BTreeMap;
use std::future::pending;
use std::sync::{Arc, OnceLock};

use iroh::endpoint::Connection;
use serde::{Deserialize, Serialize};
use tokio::sync::watch;

use super::hosts::{Announcement, Hosts, MAX_INTRODUCTIONS, unix_seconds};
use super::mdns::Mdns;
use super::shortcut;
use super::swarm::Swarm;
use crate::online::dialer::Dialer;
use crate::online::question::{self, Pass};
use crate::online::task::Task;
use crate::online::{lookup, random_bytes};
use crate::{ConnectError, Network, RoomId, Ticket, Visibility};

/// The most rooms that one host lists.
pub const MAX_ROOMS: usize = 128;
/// The most that a host may say about a room.
pub(crate) const MAX_SUMMARY_BYTES: usize = 1024;
const MAX_WAITING_GOSSIPS: usize = 16;

#[derive(Debug, Serialize, Deserialize)]
pub(in crate::online) struct ListedRoom {
    pub(super) ticket: Vec<u8>,
    pub(super) summary: Vec<u8>,
}

#[derive(Debug)]
pub(super) struct Posting {
    pub(super) visibility: Visibility,
    /// A room is not listed until it has one.
    pub(super) summary: Option<Vec<u8>>,
    /// Tells this posting from a later one for the same room.
    pub(super) serial: u64,
}

#[derive(Debug, Default)]
pub(super) struct Postings {
    pub(super) rooms: BTreeMap<RoomId, Posting>,
    pub(super) scouts: usize,
    /// Whether neighbors may come with a public ticket that names this endpoint.
    offers_shortcut: bool,
}

/// What an endpoint's beacons, scouts and background tasks share.
#[derive(Debug)]
pub(in crate::online) struct Board {
    pub(in crate::online) direct: Dialer,
    /// Where strangers are met, if they are to learn no address.
    relayed: Option<Dialer>,
    pub(super) postings: watch::Sender<Postings>,
    pub(super) public_hosts: watch::Sender<Hosts>,
    /// Where gossip connections go, while the endpoint is in the swarm.
    gossips: watch::Sender<Option<flume::Sender<Connection>>>,
    /// Told only by mDNS, so whoever has it is on the local network.
    local_pass: Pass,
    mdns: OnceLock<Option<Mdns>>,
}

impl Board {
    pub(in crate::online) fn new(direct: Dialer, relayed: Option<Dialer>) -> Self {
        Self {
            direct,
            relayed,
            postings: watch::Sender::default(),
            public_hosts: watch::Sender::default(),
            gossips: watch::Sender::default(),
            local_pass: random_bytes(),
            mdns: OnceLock::new(),
        }
    }

    pub(in crate::online) fn dialers(&self) -> impl Iterator<Item = &Dialer> {
        [&self.direct].into_iter().chain(&self.relayed)
    }

    pub(super) fn for_strangers(&self) -> &Dialer {
        self.relayed.as_ref().unwrap_or(&self.direct)
    }

    /// The one through which a room is offered or joined by this id.
    pub(in crate::online) fn dialer_for(&self, room: RoomId) -> &Dialer {
        if room.audience() == Visibility::Public { self.for_strangers() } else { &self.direct }
    }

    pub(in crate::online) fn ticket(&self, room: RoomId) -> Ticket {
        self.dialer_for(room).ticket(room)
    }

    /// Sets about being reachable by those who may come to `rooms`.
    pub(in crate::online) fn prepare_for(&self, rooms: &[RoomId], visibility: Visibility) {
        for &room in rooms {
            self.dialer_for(room).home_relay.want();
            self.dialer_for(room.widened(visibility)).home_relay.want();
            // Someone who came from a public listing has no neighbors in the room to expect.
            if visibility == Visibility::Public && room.audience() < Visibility::Public {
                self.postings.send_modify(|postings| postings.offers_shortcut = true);
            }
        }
    }

    /// Connects to a ticket's host, and gives the dialer that did.
    pub(in crate::online) async fn connect(
        &self,
        ticket: &Ticket,
    ) -> Result<(&Dialer, Connection), ConnectError> {
        let (dialer, address) = (self.dialer_for(ticket.room()), ticket.address());
        dialer.home_relay.want();
        let by_shortcut = async {
            if ticket.room().audience() == Visibility::Public
                && let Some(mdns) = self.mdns()
                && let Some(neighbor) = shortcut::find(mdns, address.id).await
                && let Ok(connection) = self.direct.connect(neighbor).await
            {
                return connection;
            }
            pending().await
        };
        tokio::select! {
            connection = by_shortcut => Ok((&self.direct, connection)),
            connection = dialer.connect(address.clone()) => Ok((dialer, connection?)),
        }
    }

    /// Keeps mDNS and gossip running for just as long as some room or scout needs them.
    pub(in crate::online) async fn publicize(self: Arc<Self>) {
        let options = self.direct.options();
        // With no relay, mDNS already finds all that `lan` may reach.
        let has_swarm = options.network != Network::Lan || options.relay.is_some();
        let mut postings = self.postings.subscribe();
        let (mut advertising, mut offering, mut gossiping) = (None, None, None);
        let (mut swarm, mut has_published) = (None, false);
        loop {
            let (widest, has_scouts, offers_shortcut) = {
                let postings = postings.borrow_and_update();
                let widest = postings.rooms.values().map(|room| room.visibility).max();
                (widest, postings.scouts > 0, postings.offers_shortcut)
            };
            if widest.is_some() && !std::mem::replace(&mut has_published, true) {
                lookup::publish(&self.direct.iroh, &self.direct.reach);
            }
            keep(&mut advertising, widest >= Some(Visibility::Local), || {
                Task::spawn(Arc::clone(&self).advertise_nearby())
            });
            keep(&mut offering, offers_shortcut, || {
                Task::spawn(Arc::clone(&self).offer_shortcut())
            });
            let is_wanted = has_swarm && (has_scouts || widest == Some(Visibility::Public));
            keep(&mut gossiping, is_wanted, || {
                let (sender, gossips) = flume::bounded(MAX_WAITING_GOSSIPS);
                self.gossips.send_replace(Some(sender));
                let swarm = swarm.get_or_insert_with(|| Swarm::new(Arc::clone(&self)));
                Task::spawn(swarm.clone().take_part(gossips))
            });
            if postings.changed().await.is_err() {
                return;
            }
        }
    }

    async fn advertise_nearby(self: Arc<Self>) {
        if let Some(mdns) = self.mdns() {
            mdns.advertise_host(&self.direct.iroh, self.local_pass).await;
        }
    }

    async fn offer_shortcut(self: Arc<Self>) {
        if let Some(relayed) = &self.relayed
            && let Some(mdns) = self.mdns()
        {
            shortcut::offer(mdns, relayed, &self.direct).await;
        }
    }

    /// The rooms that a caller may know of, each with the ticket that is meant for such callers.
    pub(in crate::online) fn rooms_for(&self, pass: Option<Pass>) -> Vec<ListedRoom> {
        let is_local = pass.is_some_and(|pass| question::is_same(&pass, &self.local_pass));
        let audience = if is_local { Visibility::Local } else { Visibility::Public };
        let postings = self.postings.borrow();
        let visible = postings.rooms.iter().filter(|(_, posting)| posting.visibility >= audience);
        let listed = visible.filter_map(|(&room, posting)| {
            let ticket = self.ticket(room.widened(audience)).to_bytes();
            Some(ListedRoom { ticket, summary: posting.summary.clone()? })
        });
        listed.take(MAX_ROOMS).collect()
    }

    /// This host's announcement, if it has a public room, and then some of the others'.
    pub(in crate::online) fn introductions(&self) -> Vec<Announcement> {
        let others = self.public_hosts.borrow().sample(unix_seconds());
        self.announcement().into_iter().chain(others).collect()
    }

    pub(super) fn learn(&self, announcements: impl IntoIterator<Item = Announcement>) {
        let us = self.for_strangers().iroh.id();
        for announcement in announcements.into_iter().take(MAX_INTRODUCTIONS) {
            if announcement.host().is_some_and(|host| host.as_bytes() != us.as_bytes()) {
                self.public_hosts
                    .send_if_modified(|hosts| hosts.insert(announcement, unix_seconds()));
            }
        }
    }

    /// Dropping a connection hangs up.
    pub(in crate::online) fn take_gossip(&self, receiver: &Dialer, connection: Connection) {
        if receiver.iroh.id() == self.for_strangers().iroh.id() {
            self.gossips.borrow().as_ref().and_then(|gossips| gossips.try_send(connection).ok());
        }
    }

    pub(super) fn has_public_room(&self) -> bool {
        self.public_room().is_some()
    }

    pub(super) fn announcement(&self) -> Option<Announcement> {
        let (ticket, dialer) = (self.ticket(self.public_room()?), self.for_strangers());
        Some(Announcement::sign(&ticket, unix_seconds(), dialer.iroh.secret_key()))
    }

    fn public_room(&self) -> Option<RoomId> {
        let postings = self.postings.borrow();
        let mut rooms = postings.rooms.iter();
        let (room, _) = rooms.find(|(_, posting)| posting.visibility == Visibility::Public)?;
        Some(room.widened(Visibility::Public))
    }

    /// Starts mDNS on first use. Multicast leaves the machine, so `loopback` has none.
    pub(super) fn mdns(&self) -> Option<&Mdns> {
        let is_allowed = self.direct.options().network != Network::Loopback;
        self.mdns.get_or_init(|| is_allowed.then(Mdns::start).flatten()).as_ref()
    }
}

fn keep(task: &mut Option<Task>, is_wanted: bool, start: impl FnOnce() -> Task) {
    *task = is_wanted.then(|| task.take().unwrap_or_else(start));
}
