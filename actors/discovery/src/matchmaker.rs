//! Quick Match: which room to join, and how to bring together those who are left hosting alone.
//!
//! Two who press it at about the same time find no room, and each opens one. So such a host goes on
//! looking, and moves to a room with someone in it.

use std::{cmp::Reverse, time::Duration};

use bankshot_link::{RoomId, Ticket, Visibility};
use bankshot_rules::{Frame, Phase, Tick};
use web_time::Instant;

use crate::{Discovery, OpenRoom, scanner::RoomScanner};

/// After this long, a match against the bots is not interrupted.
const EARLY: Duration = Duration::from_secs(30);
const TICKS_PER_LOOK: Tick = 15;

/// Of the unlocked rooms with space, the one with most people, and of those the nearest.
pub fn quick_match(rooms: &[OpenRoom]) -> Option<&OpenRoom> {
    let with_space = rooms.iter().filter(|room| room.summary.has_space());
    with_space.min_by_key(|room| (Reverse(room.summary.people), room.ping))
}

pub(crate) struct Matchmaker {
    discovery: Discovery,
    room: RoomId,
    opened: Instant,
    /// From then on the room is a group's, and stays where it is.
    has_had_company: bool,
    /// Only while the host would move.
    scanner: Option<RoomScanner>,
}

impl Matchmaker {
    pub(crate) fn new(discovery: &Discovery, room: RoomId) -> Self {
        let discovery = discovery.clone();
        Self { discovery, room, opened: Instant::now(), has_had_company: false, scanner: None }
    }

    pub(crate) fn move_to(&mut self, discovery: &Discovery) {
        self.discovery = discovery.clone();
        self.scanner = None;
    }

    pub(crate) fn is_seeking(&self) -> bool {
        self.scanner.is_some()
    }

    /// Call it with every frame. It gives the room to move to, if there is one.
    pub(crate) fn update(&mut self, frame: &Frame) -> Option<Ticket> {
        let room = &frame.room;
        self.has_had_company |= room.present().count() > 1;
        let is_free = room.phase == Phase::Lobby || self.opened.elapsed() < EARLY;
        if !is_free || room.is_locked || self.has_had_company {
            self.scanner = None;
            return None;
        }
        let scanner = self.scanner.get_or_insert_with(|| RoomScanner::start(&self.discovery));
        if !frame.tick.is_multiple_of(TICKS_PER_LOOK) {
            return None;
        }
        let mut rooms = scanner.rooms();
        rooms.retain(|other| is_worth_moving(self.room, other));
        quick_match(&rooms).map(|room| room.ticket.clone())
    }
}

/// Of two who are both seeking, only one may move, or they would pass each other.
fn is_worth_moving(own: RoomId, other: &OpenRoom) -> bool {
    let [own, theirs] = [own, other.ticket.room()].map(|id| id.widened(Visibility::Public));
    other.summary.people > 0 && (!other.summary.is_seeking || theirs < own)
}

#[cfg(test)]
mod tests {
    use bankshot_link::{Endpoint, Identity, Network};
    use bankshot_rules::Phase;

    use super::*;
    use crate::RoomSummary;

    #[tokio::test]
    async fn quick_match_takes_the_fullest_room_with_space_and_then_the_nearest() {
        let endpoint = Endpoint::bind(&Identity::ephemeral(), &Network::Loopback.into()).await;
        let ticket = endpoint.unwrap().ticket(RoomId::random());
        let room = |people, seats, ping_ms, version: &str| OpenRoom {
            summary: RoomSummary {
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
