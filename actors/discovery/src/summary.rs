//! What others are told about a room before they join.

use bankshot_content::MAX_SEATS;
use bankshot_rules::{Frame, Phase, clean_text};
use serde::{Deserialize, Serialize};

pub const MAX_ROOM_NAME_CHARS: usize = 32;
const MAX_LABEL_CHARS: usize = 32;
/// With the longest name too, a summary then fits the kilobyte that a listing has for it.
const MAX_LABEL_BYTES: usize = 112;

/// What a browser shows of a room. It travels as JSON, so that a later version can add to it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomSummary {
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

impl RoomSummary {
    pub(crate) fn of(frame: &Frame, name: Option<&str>, is_seeking: bool) -> Self {
        let room = &frame.room;
        let content = &frame.stage.content;
        let mode = &content.modes[room.settings.mode];
        let map = frame.stage.map();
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
        let summary = RoomSummary::from_bytes(sent.to_string().as_bytes()).unwrap();
        assert_eq!((summary.name.as_str(), summary.mode.len()), ("[2JFree skins", MAX_LABEL_CHARS));
        assert_eq!((summary.people, summary.seats), (MAX_SEATS, MAX_SEATS));
        assert_eq!(RoomSummary::from_bytes(b"\xff{"), None);
    }
}
