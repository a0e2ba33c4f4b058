//! The open rooms, for a window or a command that must not wait for the network.

use std::{cmp::Reverse, io, time::Duration};

use bankshot_link::{Endpoint, Identity, NetOptions, Scout, Sighting, Ticket, Worker};
use tokio::sync::{oneshot, watch};

use crate::listing::Summary;

const REFRESH: Duration = Duration::from_millis(100);

/// A room whose host answered its last ping.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenRoom {
    pub summary: Summary,
    pub ping: Duration,
    /// It was found on the local network.
    pub is_local: bool,
    pub ticket: Ticket,
}

impl OpenRoom {
    pub fn from_sighting(
        Sighting { ticket, summary, round_trip, is_local }: Sighting,
    ) -> Option<Self> {
        Some(Self { summary: Summary::from_bytes(&summary)?, ping: round_trip, is_local, ticket })
    }
}

/// Of the unlocked rooms with space, the one with most people, and of those the nearest.
pub fn quick_match(rooms: &[OpenRoom]) -> Option<&OpenRoom> {
    let with_space = rooms.iter().filter(|room| room.summary.has_space());
    with_space.min_by_key(|room| (Reverse(room.summary.people), room.ping))
}

/// The rooms, or why none can be looked for.
type Found = Result<Vec<OpenRoom>, String>;

/// Looks for rooms beside the window, until it is dropped.
pub struct Browser {
    found: watch::Receiver<Found>,
    lacks_relay: watch::Receiver<bool>,
    /// Dropping it ends the work.
    alive: oneshot::Sender<()>,
    worker: Worker,
}

impl Browser {
    /// When it stops, `remember` is given the public hosts that it met, to start from next time.
    pub fn start(
        options: NetOptions,
        remember: impl FnOnce(Vec<Ticket>) + Send + 'static,
    ) -> io::Result<Self> {
        let ((news, found), (alive, dropped)) =
            (watch::channel(Ok(Vec::new())), oneshot::channel());
        let (relay_news, lacks_relay) = watch::channel(false);
        let work = async move || browse(&options, remember, news, relay_news, dropped).await;
        Ok(Self { found, lacks_relay, alive, worker: Worker::start("browser", work)? })
    }

    /// The rooms so far: the local ones first, and then by name, so that a list holds still.
    pub fn rooms(&self) -> Found {
        self.found.borrow().clone()
    }

    /// Whether only local rooms can be found so far, since no relay has answered.
    pub fn lacks_relay(&self) -> bool {
        *self.lacks_relay.borrow()
    }

    /// Unlike dropping it, this waits until the hosts that it met are saved for next time.
    pub fn close(self) {
        drop(self.alive);
        self.worker.wait();
    }
}

async fn browse(
    options: &NetOptions,
    remember: impl FnOnce(Vec<Ticket>),
    news: watch::Sender<Found>,
    lacks_relay: watch::Sender<bool>,
    mut dropped: oneshot::Receiver<()>,
) {
    // Every public host is pinged, and none of them has to learn the player's own key.
    let endpoint = match Endpoint::bind(&Identity::ephemeral(), options).await {
        Ok(endpoint) => endpoint,
        Err(error) => return drop(news.send(Err(format!("cannot look for rooms: {error}")))),
    };
    let scout = Scout::start(&endpoint);
    while n0_future::time::timeout(REFRESH, &mut dropped).await.is_err() {
        let mut rooms: Vec<_> =
            scout.sightings().into_iter().filter_map(OpenRoom::from_sighting).collect();
        rooms.sort_by_cached_key(|room| (!room.is_local, room.summary.name.to_lowercase()));
        news.send(Ok(rooms)).ok();
        lacks_relay.send(scout.lacks_relay()).ok();
    }
    remember(scout.public_hosts());
    drop(scout);
    endpoint.close().await;
}

#[cfg(test)]
mod tests {
    use bankshot_link::{Network, RoomId};
    use bankshot_rules::Phase;

    use super::*;

    #[tokio::test]
    async fn quick_match_takes_the_fullest_room_with_space_and_then_the_nearest() {
        let endpoint = Endpoint::bind(&Identity::ephemeral(), &Network::Loopback.into()).await;
        let ticket = endpoint.unwrap().ticket(RoomId::random());
        let room = |people, seats, ping_ms, version: &str| OpenRoom {
            summary: Summary {
                name: String::new(),
                mode: String::new(),
                mode_name: String::new(),
                map: String::new(),
                map_name: String::new(),
                people,
                seats,
                phase: Phase::Lobby,
                is_locked: false,
                is_seeking: false,
                version: version.to_owned(),
            },
            ping: Duration::from_millis(ping_ms),
            is_local: false,
            ticket: ticket.clone(),
        };
        let ours = env!("CARGO_PKG_VERSION");
        let mut rooms = [
            room(8, 8, 5, ours),
            room(7, 8, 5, "0.0.0"),
            room(1, 8, 5, ours),
            room(3, 8, 90, ours),
            room(3, 4, 40, ours),
        ];
        assert_eq!(quick_match(&rooms), Some(&rooms[4]));
        assert_eq!(quick_match(&rooms[..2]), None);
        rooms[4].summary.is_locked = true;
        assert_eq!(quick_match(&rooms), Some(&rooms[3]));
    }
}
