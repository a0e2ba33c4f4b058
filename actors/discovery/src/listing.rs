//! How a room is opened to others, and what they are told about it before they join.

use std::{path::PathBuf, sync::Arc};

use bankshot_content::{Content, MAX_SEATS};
use bankshot_link::{
    Beacon, Endpoint, InviteState, NetOptions, RoomCode, RoomId, Ticket, Visibility,
};
use bankshot_rules::{Frame, Phase, Room, clean_text};
use serde::{Deserialize, Serialize};
use tokio::sync::watch;

use crate::matchmaker::Matchmaker;

pub const MAX_ROOM_NAME_CHARS: usize = 32;
const MAX_LABEL_CHARS: usize = 32;
/// With the longest name too, a summary then fits the kilobyte that a listing has for it.
const MAX_LABEL_BYTES: usize = 112;

/// How a room is opened to others.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub net: NetOptions,
    pub visibility: Visibility,
    /// What browsers show. Without one, the room is named after whoever has been in it longest.
    pub name: Option<String>,
    /// In place of the code that the room would be given.
    pub code: Option<RoomCode>,
    pub ticket_file: Option<PathBuf>,
    /// The room is done once everyone has this many results.
    pub matches: Option<u32>,
    /// Its host wants company rather than this room, and moves to another that has some.
    pub is_quick_match: bool,
}

impl Listing {
    /// For the room that Quick Match opens when it finds none.
    pub fn quick_match(net: NetOptions) -> Self {
        Self { net, visibility: Visibility::Public, is_quick_match: true, ..Self::default() }
    }
}

/// While it lives, a room is found by its code, and by browsers as far as its listing allows.
pub struct Advert {
    beacon: Beacon,
    name: Option<String>,
    matchmaker: Option<Matchmaker>,
    /// The room as it was last described, and whether it was seeking.
    described: Option<(Arc<Room>, bool)>,
}

impl Advert {
    pub fn start(endpoint: &Endpoint, room: RoomId, listing: &Listing) -> Self {
        Self {
            beacon: Beacon::start(endpoint, room, listing.visibility, listing.code.clone()),
            name: listing.name.clone(),
            matchmaker: listing.is_quick_match.then(|| Matchmaker::new(endpoint, room)),
            described: None,
        }
    }

    pub fn invite(&self) -> watch::Receiver<InviteState> {
        self.beacon.invite()
    }

    /// Keeps the listing true. Call it with every frame: it does little until the room changes. After
    /// Quick Match it may give another room, which the host should move to.
    pub fn update(&mut self, frame: &Frame) -> Option<Ticket> {
        let other_room = self.matchmaker.as_mut().and_then(|matchmaker| matchmaker.update(frame));
        let is_seeking = self.matchmaker.as_ref().is_some_and(Matchmaker::is_seeking);
        let is_described = self.described.as_ref().is_some_and(|(room, was_seeking)| {
            Arc::ptr_eq(room, &frame.room) && *was_seeking == is_seeking
        });
        if !is_described {
            self.described = Some((frame.room.clone(), is_seeking));
            let (content, name) = (&frame.stage.content, self.name.as_deref());
            let summary = Summary::of(&frame.room, content, name, is_seeking);
            self.beacon.describe(serde_json::to_vec(&summary).expect("a summary is plain data"));
        }
        other_room
    }
}

/// What a browser shows of a room. It travels as JSON, so that a later version can add to it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub name: String,
    pub mode: String,
    pub mode_name: String,
    pub map: String,
    pub map_name: String,
    /// The people in seats. Bots do not count, since they give their seats up.
    pub people: usize,
    pub seats: usize,
    pub phase: Phase,
    #[serde(default)]
    pub is_locked: bool,
    /// Its host is alone after Quick Match, and may move to another room.
    #[serde(default)]
    pub is_seeking: bool,
    /// The version of the host's game.
    pub version: String,
}

impl Summary {
    fn of(room: &Room, content: &Content, name: Option<&str>, is_seeking: bool) -> Self {
        let (mode, map) = (&content.modes[room.settings.mode], &content.maps[room.settings.map]);
        let first = room.present().next().map(|person| format!("{}'s room", person.name));
        let summary = Self {
            name: name.map(str::to_owned).or(first).unwrap_or_default(),
            mode: mode.id().to_owned(),
            mode_name: mode.name.clone(),
            map: map.id().to_owned(),
            map_name: map.name.clone(),
            people: room.seated().filter(|member| member.bot.is_none()).count(),
            seats: room.seats(content),
            phase: room.phase,
            is_locked: room.is_locked,
            is_seeking,
            version: env!("CARGO_PKG_VERSION").to_owned(),
        };
        summary.cleaned()
    }

    /// Reads what a stranger sent, and makes it safe to show.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        serde_json::from_slice(bytes).ok().map(Self::cleaned)
    }

    /// Whether this game could take a seat there.
    pub fn has_space(&self) -> bool {
        self.people < self.seats && self.admits_us()
    }

    /// Whether this game would be let in, if only to watch.
    pub fn admits_us(&self) -> bool {
        !self.is_locked && self.is_our_version()
    }

    pub fn is_our_version(&self) -> bool {
        self.version == env!("CARGO_PKG_VERSION")
    }

    fn cleaned(mut self) -> Self {
        let Self { mode, mode_name, map, map_name, version, .. } = &mut self;
        for label in [mode, mode_name, map, map_name, version] {
            *label =
                clean_text(&label[..label.floor_char_boundary(MAX_LABEL_BYTES)], MAX_LABEL_CHARS);
        }
        self.name = clean_text(&self.name, MAX_ROOM_NAME_CHARS);
        if self.name.is_empty() {
            self.name = "Open room".to_owned();
        }
        self.seats = self.seats.min(MAX_SEATS);
        self.people = self.people.min(self.seats);
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_strangers_summary_is_made_safe_to_show() {
        let sent = serde_json::json!({
            "name": "\u{1b}[2J\u{202e}Free\nskins", "mode": "x".repeat(500), "mode_name": "",
            "map": "", "map_name": "", "people": 900, "seats": 1000, "phase": "play",
            "version": "9", "added_later": true,
        });
        let summary = Summary::from_bytes(sent.to_string().as_bytes()).unwrap();
        assert_eq!((summary.name.as_str(), summary.mode.len()), ("[2JFree skins", MAX_LABEL_CHARS));
        assert_eq!((summary.people, summary.seats), (MAX_SEATS, MAX_SEATS));
        assert_eq!(Summary::from_bytes(b"\xff{"), None);
    }
}
