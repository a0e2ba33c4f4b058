//! How a room is opened to others, and what they are told about it before they join.

use std::{path::PathBuf, sync::Arc, thread};

use anyhow::{Context, Result};
use bankshot_content::{Content, MAX_SEATS};
use bankshot_link::{Beacon, Endpoint, NetOptions, RoomCode, RoomId, Ticket, Visibility};
use bankshot_rules::{Frame, Phase, Room, clean_text};
use bankshot_tools::report::Line;
use serde::{Deserialize, Serialize};

use crate::{folders, site::Site};

pub(crate) const MAX_ROOM_NAME_CHARS: usize = 32;
const MAX_LABEL_CHARS: usize = 32;

/// How a room is opened to others.
#[derive(Clone, Debug, Default)]
pub(crate) struct Listing {
    pub(crate) net: NetOptions,
    pub(crate) visibility: Visibility,
    /// What browsers show. Without one, the room is named after whoever has been in it longest.
    pub(crate) name: Option<String>,
    /// In place of the code that the room would be given.
    pub(crate) code: Option<RoomCode>,
    pub(crate) ticket_file: Option<PathBuf>,
    /// The room is done once everyone has this many results.
    pub(crate) matches: Option<u32>,
}

impl Listing {
    /// Writes the tickets, one a line, if a file was asked for.
    pub(crate) async fn save_tickets<'a>(
        &self,
        adverts: impl IntoIterator<Item = &'a Advert>,
    ) -> Result<()> {
        let Some(path) = &self.ticket_file else { return Ok(()) };
        let lines: String = adverts.into_iter().map(|it| format!("{}\n", it.ticket)).collect();
        // A named pipe waits for its reader, and signals must be heard meanwhile.
        let ((saved, outcome), file) = (flume::bounded(1), path.clone());
        let save = move || saved.send(folders::save(&file, lines.as_bytes()));
        thread::Builder::new().name("tickets".to_owned()).spawn(save)?;
        let outcome = outcome.recv_async().await?;
        outcome.with_context(|| format!("cannot write the ticket to {}", path.display()))
    }
}

/// While it lives, a room is found by its code, and by browsers as far as its listing allows.
pub(crate) struct Advert {
    pub(crate) ticket: Ticket,
    beacon: Beacon,
    name: Option<String>,
    described: Option<Arc<Room>>,
}

impl Advert {
    pub(crate) async fn start(
        endpoint: &Endpoint,
        room: RoomId,
        listing: &Listing,
    ) -> Result<Self> {
        let beacon = Beacon::start(endpoint, room, listing.visibility, listing.code.clone());
        let (beacon, ticket) = tokio::join!(beacon, endpoint.ticket(room));
        let beacon = beacon.context("cannot give the room a code")?;
        Ok(Self { ticket, beacon, name: listing.name.clone(), described: None })
    }

    pub(crate) fn code(&self) -> &RoomCode {
        self.beacon.code()
    }

    pub(crate) fn ready_line(&self, site: Option<&Site>) -> Line {
        let (ticket, link) = (self.ticket.to_string(), self.ticket.link());
        let web_link = site.and_then(|site| site.link(&self.ticket));
        Line::Ready { ticket, code: self.code().to_string(), link, web_link }
    }

    /// Keeps the listing true. Call it with every frame: it does nothing until the room changes.
    pub(crate) fn update(&mut self, frame: &Frame) {
        if self.described.as_ref().is_none_or(|room| !Arc::ptr_eq(room, &frame.room)) {
            self.described = Some(frame.room.clone());
            let summary = Summary::of(&frame.room, &frame.stage.content, self.name.as_deref());
            self.beacon.describe(serde_json::to_vec(&summary).expect("a summary is plain data"));
        }
    }
}

/// What a browser shows of a room. It travels as JSON, so that a later version can add to it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Summary {
    pub(crate) name: String,
    pub(crate) mode: String,
    pub(crate) mode_name: String,
    pub(crate) map: String,
    pub(crate) map_name: String,
    /// The people in seats. Bots do not count, since they give their seats up.
    pub(crate) people: usize,
    pub(crate) seats: usize,
    pub(crate) phase: Phase,
    #[serde(default)]
    pub(crate) is_locked: bool,
    /// The version of the host's game.
    pub(crate) version: String,
}

impl Summary {
    fn of(room: &Room, content: &Content, name: Option<&str>) -> Self {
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
            version: env!("CARGO_PKG_VERSION").to_owned(),
        };
        summary.cleaned()
    }

    /// Reads what a stranger sent, and makes it safe to show.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        serde_json::from_slice(bytes).ok().map(Self::cleaned)
    }

    /// Whether this game could take a seat there.
    pub(crate) fn has_space(&self) -> bool {
        self.people < self.seats && self.admits_us()
    }

    /// Whether this game would be let in, if only to watch.
    pub(crate) fn admits_us(&self) -> bool {
        !self.is_locked && self.is_our_version()
    }

    pub(crate) fn is_our_version(&self) -> bool {
        self.version == env!("CARGO_PKG_VERSION")
    }

    fn cleaned(mut self) -> Self {
        let Self { mode, mode_name, map, map_name, version, .. } = &mut self;
        for label in [mode, mode_name, map, map_name, version] {
            *label = clean_text(label, MAX_LABEL_CHARS);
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
