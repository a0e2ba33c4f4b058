//! What an endpoint tells others about its rooms, and the work of being found.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use iroh::endpoint::Connection;
use serde::{Deserialize, Serialize};
use tokio::sync::watch;

use super::hosts::{Announcement, Hosts, unix_seconds};
use super::mdns::{Mdns, Service};
use super::swarm::Swarm;
use crate::online::dialer::Dialer;
use crate::online::question::{self, Pass};
use crate::online::random_bytes;
use crate::online::task::Task;
use crate::{Network, RoomId};

/// The most rooms that one host lists.
pub const MAX_ROOMS: usize = 128;
/// The most that a host may say about a room.
pub(crate) const MAX_SUMMARY_BYTES: usize = 1024;
const MAX_WAITING_GOSSIPS: usize = 16;

/// Who can find a room without being given its ticket or code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Visibility {
    /// Nobody.
    Private,
    /// Anyone on the local network.
    #[default]
    Local,
    /// Anyone.
    Public,
}

#[derive(Debug, Serialize, Deserialize)]
pub(in crate::online) struct ListedRoom {
    pub(super) ticket: Vec<u8>,
    pub(super) is_public: bool,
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
}

/// What an endpoint's beacons, scouts and background tasks share.
#[derive(Debug)]
pub(in crate::online) struct Board {
    pub(in crate::online) dialer: Dialer,
    pub(super) postings: watch::Sender<Postings>,
    pub(super) public_hosts: watch::Sender<Hosts>,
    /// Where gossip connections go, while the endpoint is in the swarm.
    gossips: watch::Sender<Option<flume::Sender<Connection>>>,
    /// Told only by mDNS, so whoever has it is on the local network.
    local_pass: Pass,
    mdns: OnceLock<Option<Mdns>>,
}

impl Board {
    pub(in crate::online) fn new(dialer: Dialer) -> Self {
        Self {
            dialer,
            postings: watch::Sender::default(),
            public_hosts: watch::Sender::default(),
            gossips: watch::Sender::default(),
            local_pass: random_bytes(),
            mdns: OnceLock::new(),
        }
    }

    /// Keeps mDNS and gossip running for just as long as some room or scout needs them.
    pub(in crate::online) async fn publicize(self: Arc<Self>) {
        let options = self.dialer.options();
        // With no relay, mDNS already finds all that `lan` may reach.
        let has_swarm = options.network != Network::Lan || options.relay.is_some();
        let mut postings = self.postings.subscribe();
        let (mut advertising, mut gossiping, mut swarm) = (None, None, None);
        loop {
            let (widest, has_scouts) = {
                let postings = postings.borrow_and_update();
                (postings.rooms.values().map(|room| room.visibility).max(), postings.scouts > 0)
            };
            keep(&mut advertising, widest >= Some(Visibility::Local), || {
                let board = Arc::clone(&self);
                Task::spawn(async move {
                    if let Some(mdns) = board.mdns() {
                        let pass = Some(board.local_pass);
                        mdns.advertise(Service::Host, &board.dialer.iroh, pass).await;
                    }
                })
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

    pub(in crate::online) fn rooms_for(&self, pass: Option<Pass>) -> Vec<ListedRoom> {
        let is_local = pass.is_some_and(|pass| question::is_same(&pass, &self.local_pass));
        let least = if is_local { Visibility::Local } else { Visibility::Public };
        let postings = self.postings.borrow();
        let visible = postings.rooms.iter().filter(|(_, posting)| posting.visibility >= least);
        let listed = visible.filter_map(|(&room, posting)| {
            Some(ListedRoom {
                ticket: self.dialer.ticket(room).to_bytes(),
                is_public: posting.visibility == Visibility::Public,
                summary: posting.summary.clone()?,
            })
        });
        listed.take(MAX_ROOMS).collect()
    }

    /// This host's announcement, if it has a public room, and then some of the others'.
    pub(in crate::online) fn introductions(&self) -> Vec<Announcement> {
        let others = self.public_hosts.borrow().sample(unix_seconds());
        self.announcement().into_iter().chain(others).collect()
    }

    pub(in crate::online) fn take_gossip(&self, connection: Connection) {
        // Dropping a connection hangs up.
        self.gossips.borrow().as_ref().and_then(|gossips| gossips.try_send(connection).ok());
    }

    pub(super) fn announcement(&self) -> Option<Announcement> {
        let postings = self.postings.borrow();
        let (&room, _) =
            postings.rooms.iter().find(|(_, it)| it.visibility == Visibility::Public)?;
        let secret = self.dialer.iroh.secret_key();
        Some(Announcement::sign(&self.dialer.ticket(room), unix_seconds(), secret))
    }

    /// Starts mDNS on first use. Multicast leaves the machine, so `loopback` has none.
    pub(super) fn mdns(&self) -> Option<&Mdns> {
        let is_allowed = self.dialer.options().network != Network::Loopback;
        self.mdns.get_or_init(|| is_allowed.then(Mdns::start).flatten()).as_ref()
    }
}

fn keep(task: &mut Option<Task>, is_wanted: bool, start: impl FnOnce() -> Task) {
    *task = is_wanted.then(|| task.take().unwrap_or_else(start));
}
