//! Who plays at this screen, and with which device.
//!
//! The room says who has a seat. This keeps the devices, and asks the room to follow them.

mod options;
mod presses;
mod strip;

use std::collections::VecDeque;

use bankshot_client::{Event, View};
use bankshot_content::Id;
use bankshot_input::{Controls, Device};
use bankshot_rules::{CouchSlot, Member, PerSlot, Phase, PlayerId, PlayerProfile, RoomRequest};
use bankshot_setup::PrintingSession;

use self::GuestRequest::{Room, Seat};
pub(super) use self::presses::Foreground;
use crate::pages::{CardPicker, is_warming_up};

/// With the first player's, this stays under what a host takes for a flood.
const REQUEST_SECONDS: f32 = 0.1;
const MAX_WAITING_REQUESTS: usize = 12;
/// How long the room has to grant a seat, or to hold one, before it is taken at its word.
const ANSWER_SECONDS: f32 = 3.0;

#[derive(Clone, Copy, Debug)]
struct LocalGuest {
    device: Device,
    /// Which of their [choices](choices::of) left and right change.
    line: usize,
    /// The map that they would vote for.
    ballot_line: u8,
    /// The card that they would take.
    card: u8,
}

impl LocalGuest {
    /// The last ballot may have been longer.
    fn vote(self, view: &View) -> u8 {
        self.ballot_line % view.room.ballot.len().max(1) as u8
    }
}

#[derive(Debug)]
enum GuestRequest {
    Seat(PlayerProfile),
    Room(RoomRequest),
}

#[derive(Debug, Default)]
pub(super) struct LocalPlayers {
    /// The first player's: to begin with, the one with which they came into the room.
    first: Option<Device>,
    guests: PerSlot<Option<LocalGuest>>,
    /// For each slot, the seconds that the room still has to answer.
    awaited: PerSlot<f32>,
    requests: VecDeque<(CouchSlot, GuestRequest)>,
    seconds_since_ask: f32,
}

impl LocalPlayers {
    /// Everyone here who has a device, the first player first.
    pub(super) fn players(
        &self,
        view: &View,
        controls: &Controls,
    ) -> Vec<(CouchSlot, PlayerId, Device)> {
        let device = |slot| match slot {
            CouchSlot::OWNER => Some(self.first_device(controls)),
            _ => self.guests[slot].map(|guest| guest.device),
        };
        let couch = view.couch();
        couch.filled().filter_map(|(slot, &player)| Some((slot, player, device(slot)?))).collect()
    }

    /// Everyone here who has lost the round.
    pub(super) fn pickers<'a>(&self, view: &'a View) -> Vec<CardPicker<'a>> {
        let winner = view.room.rounds.last.as_ref().and_then(|round| round.winner);
        let picker = |(slot, &player): (CouchSlot, &PlayerId)| {
            let member =
                view.room.member(player).filter(|it| it.is_seated && winner != Some(it.side()))?;
            let cursor =
                (slot != CouchSlot::OWNER).then(|| self.guests[slot].map_or(0, |it| it.card));
            Some(CardPicker { member, cursor })
        };
        view.couch().filled().filter_map(picker).collect()
    }

    /// Alone, or with their pad gone, the first player plays with whatever they pick up.
    pub(super) fn first_device(&self, controls: &Controls) -> Device {
        let is_bound = |&first: &Device| self.has_guests() && controls.is_connected(first);
        self.first.filter(is_bound).unwrap_or(controls.in_use())
    }

    pub(super) fn is_playing(&self, device: Device, controls: &Controls) -> bool {
        self.first_device(controls) == device
            || self.slot_of(device).is_some()
            || (self.has_guests() && self.first == Some(device))
    }

    fn has_guests(&self) -> bool {
        self.guests.filled().next().is_some()
    }

    fn slot_of(&self, device: Device) -> Option<CouchSlot> {
        self.guests.filled().find(|(_, guest)| guest.device == device).map(|(slot, _)| slot)
    }

    /// Gives `device` a seat that waits for one, or else a new one. Tells whether there was any.
    fn join(&mut self, device: Device, view: &View, controls: &Controls) -> bool {
        let is_vacant = |&slot: &CouchSlot| {
            self.guests[slot].is_none_or(|guest| !controls.is_connected(guest.device))
        };
        let vacant = CouchSlot::GUESTS.into_iter().filter(is_vacant);
        let Some(slot) = vacant.min_by_key(|&slot| member(view, slot).is_none()) else {
            return false;
        };
        self.guests[slot] = Some(LocalGuest { device, line: 0, ballot_line: 0, card: 0 });
        self.change_seat(slot, Seat(profile(view, slot)));
        true
    }

    fn leave(&mut self, slot: CouchSlot) {
        self.guests[slot] = None;
        self.change_seat(slot, Room(RoomRequest::Leave));
    }

    fn change_seat(&mut self, slot: CouchSlot, ask: GuestRequest) {
        self.requests
            .retain(|(asker, ask)| *asker != slot || matches!(ask, Room(RoomRequest::Leave)));
        self.requests.push_back((slot, ask));
        self.awaited[slot] = ANSWER_SECONDS;
    }

    fn request(&mut self, slot: CouchSlot, request: RoomRequest) {
        if self.requests.len() < MAX_WAITING_REQUESTS {
            self.requests.push_back((slot, Room(request)));
        }
    }

    /// Asks again for the seats of guests whom the room has forgotten since `last`, in the looks that they had.
    pub(super) fn seat_again(&mut self, last: &View, view: &View) {
        for slot in CouchSlot::GUESTS {
            if self.guests[slot].is_some()
                && member(view, slot).is_none()
                && let Some(guest) = member(last, slot)
            {
                let profile = PlayerProfile {
                    name: guest.name.clone(),
                    appearance: last.content().appearances[guest.appearance].id().to_owned(),
                    palette: last.content().palettes[guest.palette].id().to_owned(),
                };
                self.change_seat(slot, Seat(profile));
            }
        }
    }

    /// Holds the seats that have no device, takes back those that have one again, and frees the
    /// device of a guest who has no seat. Call it only while the room is running.
    pub(super) fn follow(
        &mut self,
        view: &View,
        events: &[Event],
        controls: &Controls,
        seconds: f32,
    ) {
        let is_refused = events.iter().any(|event| matches!(event, Event::Refused(_)));
        for slot in CouchSlot::GUESTS {
            let device = self.guests[slot].map(|it| it.device);
            let member = member(view, slot);
            let mut changes = controls.connection_changes().iter();
            let is_replugged = changes.any(|&(pad, _)| device == Some(Device::Pad(pad)));
            self.awaited[slot] -= seconds;
            if self.awaited[slot] > 0.0 && !is_replugged && !(is_refused && member.is_none()) {
                continue;
            }
            let is_here = device.is_some_and(|device| controls.is_connected(device));
            match member.map(Member::is_away) {
                None => self.guests[slot] = None,
                Some(true) if is_here => self.change_seat(slot, Seat(profile(view, slot))),
                Some(false) if !is_here => self.change_seat(slot, Room(RoomRequest::StepAway)),
                Some(_) => {}
            }
            // They see the arena when the first player does.
            let is_apart = |member: &Member| member.is_warming_up != is_warming_up(view);
            if view.room.phase == Phase::Lobby
                && member.is_some_and(is_apart)
                && self.requests.is_empty()
            {
                self.request(slot, RoomRequest::WarmUp(is_warming_up(view)));
            }
        }
    }

    /// Call it only while the room is running.
    pub(super) fn send(&mut self, session: &mut PrintingSession, seconds: f32) {
        self.seconds_since_ask += seconds;
        if self.seconds_since_ask >= REQUEST_SECONDS
            && let Some((slot, ask)) = self.requests.pop_front()
        {
            self.seconds_since_ask = 0.0;
            match ask {
                Seat(profile) => session.client_mut().add_guest(slot, profile),
                Room(request) => session.client_mut().request_for(slot, request),
            }
        }
    }
}

fn member(view: &View, slot: CouchSlot) -> Option<&Member> {
    view.room.member(view.couch()[slot]?)
}

/// A guest is named after the first player, so that people elsewhere can tell who plays together.
fn profile(view: &View, slot: CouchSlot) -> PlayerProfile {
    let appearances = &view.content().appearances;
    let first = view.my_member().map_or(Id::default(), |first| first.appearance);
    // The room numbers a name that is taken, and may have numbered this one already.
    let name = view.room.name_of(view.me);
    let numbered = name.rsplit_once(' ').filter(|(_, last)| last.parse::<u8>().is_ok());
    PlayerProfile {
        name: numbered.map_or(name, |(stem, _)| stem).to_owned(),
        appearance: appearances[appearances.cycle(first, slot.index().into())].id().to_owned(),
        ..PlayerProfile::default()
    }
}
