//! What an endpoint knows about its own rooms and about public hosts, and what it tells callers.

use std::{collections::BTreeMap, sync::OnceLock};

use bankshot_link::transport::{SideProtocol, encode, random_bytes};
use bankshot_link::{Endpoint, Network, RoomId, Visibility};
use iroh::endpoint::Connection;
use tokio::sync::watch;

use crate::mdns::Mdns;
use crate::messages::{HOSTS, LIST_HOSTS, LIST_ROOMS, LanToken, ListedRoom, MAX_ROOMS, ROOMS};
use crate::public_hosts::{HostAnnouncement, MAX_INTRODUCTIONS, PublicHosts, unix_seconds};

#[derive(Debug)]
pub(crate) struct PublishedRoom {
    pub(crate) visibility: Visibility,
    pub(crate) invite_password: u64,
    /// A room is not listed until it has one.
    pub(crate) summary: Option<Vec<u8>>,
    /// Tells this entry from a later one for the same room.
    pub(crate) serial: u64,
}

/// Who uses discovery just now, which decides the background tasks that run.
#[derive(Debug, Default)]
pub(crate) struct DiscoveryUsers {
    pub(crate) rooms: BTreeMap<RoomId, PublishedRoom>,
    pub(crate) scanners: usize,
    /// Whether neighbors may come with a ticket that names this endpoint, but not its sockets.
    pub(crate) offers_shortcut: bool,
}

/// What an endpoint's advertisers, scanners and background tasks share.
#[derive(Debug)]
pub(crate) struct DiscoveryState {
    pub(crate) endpoint: Endpoint,
    pub(crate) users: watch::Sender<DiscoveryUsers>,
    pub(crate) public_hosts: watch::Sender<PublicHosts>,
    /// Where gossip connections go, while the endpoint is in the swarm.
    pub(crate) gossip_inbox: watch::Sender<Option<flume::Sender<Connection>>>,
    pub(crate) lan_token: LanToken,
    mdns: OnceLock<Option<Mdns>>,
}

impl DiscoveryState {
    pub(crate) fn new(endpoint: Endpoint) -> Self {
        Self {
            endpoint,
            users: watch::Sender::default(),
            public_hosts: watch::Sender::default(),
            gossip_inbox: watch::Sender::default(),
            lan_token: random_bytes(),
            mdns: OnceLock::new(),
        }
    }

    /// The rooms that a caller may know of, each with the ticket that is meant for such callers.
    fn rooms_for(&self, token: Option<LanToken>) -> Vec<ListedRoom> {
        // Comparing hashes takes the same time wherever the two differ.
        let is_local = token.is_some_and(|it| blake3::hash(&it) == blake3::hash(&self.lan_token));
        let audience = if is_local { Visibility::Local } else { Visibility::Public };
        let users = self.users.borrow();
        let visible = users.rooms.iter().filter(|(_, room)| room.visibility >= audience);
        let listed = visible.filter_map(|(&id, room)| {
            let ticket = self
                .endpoint
                .ticket(id.widened(audience))
                .with_password(room.invite_password)
                .to_bytes();
            Some(ListedRoom { ticket, summary: room.summary.clone()? })
        });
        listed.take(MAX_ROOMS).collect()
    }

    /// This host's announcement, if it has a public room, and then some of the others'.
    pub(crate) fn introductions(&self) -> Vec<HostAnnouncement> {
        let others = self.public_hosts.borrow().sample(unix_seconds());
        self.announcement().into_iter().chain(others).collect()
    }

    pub(crate) fn learn(&self, announcements: impl IntoIterator<Item = HostAnnouncement>) {
        let us = self.endpoint.for_strangers().iroh.id();
        for announcement in announcements.into_iter().take(MAX_INTRODUCTIONS) {
            if announcement.host().is_some_and(|host| host.as_bytes() != us.as_bytes()) {
                self.public_hosts
                    .send_if_modified(|hosts| hosts.insert(announcement, unix_seconds()));
            }
        }
    }

    pub(crate) fn announcement(&self) -> Option<HostAnnouncement> {
        let ticket = self.endpoint.ticket(self.public_room()?);
        let secret = self.endpoint.for_strangers().iroh.secret_key();
        Some(HostAnnouncement::sign(&ticket, unix_seconds(), secret))
    }

    pub(crate) fn public_room(&self) -> Option<RoomId> {
        let users = self.users.borrow();
        let (id, _) = users.rooms.iter().find(|(_, room)| room.visibility == Visibility::Public)?;
        Some(id.widened(Visibility::Public))
    }

    /// Starts mDNS on first use. Multicast leaves the machine, so `loopback` has none.
    pub(crate) fn mdns(&self) -> Option<&Mdns> {
        if self.endpoint.direct().options().network == Network::Loopback {
            return None;
        }
        self.mdns.get_or_init(Mdns::start).as_ref()
    }
}

impl SideProtocol for DiscoveryState {
    fn respond(&self, request: &[u8]) -> Option<Vec<u8>> {
        match *request.first()? {
            LIST_ROOMS => {
                let token = postcard::from_bytes(&request[1..]).ok()?;
                Some(encode(&(ROOMS, self.rooms_for(token))))
            }
            LIST_HOSTS => Some(encode(&(HOSTS, self.introductions()))),
            _ => None,
        }
    }

    /// A connection that is dropped here is hung up.
    fn accept(&self, connection: Connection) {
        if let Some(inbox) = &*self.gossip_inbox.borrow() {
            inbox.try_send(connection).ok();
        }
    }
}
