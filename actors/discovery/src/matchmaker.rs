//! Brings together those whom Quick Match has left hosting alone.
//!
//! Two who press it at about the same time find no room, and each opens one. So such a host goes on
//! looking, and moves to a room with someone in it.

use std::time::Duration;

use bankshot_link::{Endpoint, RoomId, Scout, Ticket, Visibility};
use bankshot_rules::{Frame, Phase, Tick};
use web_time::Instant;

use crate::browser::{OpenRoom, quick_match};

/// After this long, a match against the bots is not interrupted.
const EARLY: Duration = Duration::from_secs(30);
const TICKS_PER_LOOK: Tick = 15;

pub(crate) struct Matchmaker {
    endpoint: Endpoint,
    room: RoomId,
    opened: Instant,
    /// From then on the room is a group's, and stays where it is.
    has_had_company: bool,
    /// Only while the host would move.
    scout: Option<Scout>,
}

impl Matchmaker {
    pub(crate) fn new(endpoint: &Endpoint, room: RoomId) -> Self {
        let (endpoint, opened) = (endpoint.clone(), Instant::now());
        Self { endpoint, room, opened, has_had_company: false, scout: None }
    }

    pub(crate) fn is_seeking(&self) -> bool {
        self.scout.is_some()
    }

    /// Call it with every frame. It gives the room to move to, if there is one.
    pub(crate) fn update(&mut self, frame: &Frame) -> Option<Ticket> {
        let room = &frame.room;
        self.has_had_company |= room.present().count() > 1;
        let is_free = room.phase == Phase::Lobby || self.opened.elapsed() < EARLY;
        let is_seeking = is_free && !room.is_locked && !self.has_had_company;
        let scout = self.scout.take();
        self.scout = is_seeking.then(|| scout.unwrap_or_else(|| Scout::start(&self.endpoint)));

        let scout = self.scout.as_ref().filter(|_| frame.tick.is_multiple_of(TICKS_PER_LOOK))?;
        let rooms = scout.sightings().into_iter().filter_map(OpenRoom::from_sighting);
        let rooms: Vec<_> = rooms.filter(|other| is_worth_moving(self.room, other)).collect();
        quick_match(&rooms).map(|room| room.ticket.clone())
    }
}

/// Of two who are both seeking, only one may move, or they would pass each other.
fn is_worth_moving(own: RoomId, other: &OpenRoom) -> bool {
    let [own, theirs] = [own, other.ticket.room()].map(|id| id.widened(Visibility::Public));
    other.summary.people > 0 && (!other.summary.is_seeking || theirs < own)
}
