//! Why a host closes a link, or does not do what was asked. Each client shows these in its own language.

use std::fmt;

use bankshot_rules::{GuestRefused, RoomFull, clean_text};
use serde::{Deserialize, Serialize};

/// The first protocol in which a [`CloseReason`] is not text.
const FIRST_WITH_CLOSE_CODES: u32 = 4;
const MAX_REASON_CHARS: usize = 240;

/// The versions of a copy of the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameVersion {
    pub protocol: u32,
    pub game: String,
}

impl fmt::Display for GameVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (protocol {})", self.game, self.protocol)
    }
}

/// Why the host has closed a link for good.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum CloseReason {
    /// It must stay the first variant, and the same, so that any later version can read it.
    #[error("the host runs Bankshot {host} and you run {client}: the older one needs updating")]
    OtherVersion { host: GameVersion, client: GameVersion },
    /// The link could not read the request to join, so neither end knows the other's version.
    #[error("the host runs another version of Bankshot: the older one needs updating")]
    UnknownVersion,
    #[error("the host closed the room")]
    RoomClosed,
    #[error("that room is closed")]
    NoSuchRoom,
    #[error("the room has moved")]
    RoomMoved,
    #[error("the host left")]
    HostLeft,
    #[error(transparent)]
    RoomFull(RoomFull),
    #[error("the room is locked")]
    Locked,
    #[error("you were kicked from the room")]
    Kicked,
    #[error("you were banned from the room")]
    Banned,
    #[error("you are banned from this room")]
    StillBanned,
    #[error("the other players voted you out of the room, for ten minutes")]
    VotedOut,
    #[error("that invite has been replaced; ask for the new one")]
    InviteReplaced,
    #[error("the host is about to shut down, and takes nobody new")]
    Draining,
    #[error("you never readied, and your seat went to someone else")]
    NeverReady,
    #[error("you joined this room again from another connection")]
    JoinedAgain,
    #[error("you sent over the limit of {per_second} requests a second")]
    TooManyRequests { per_second: u16 },
    #[error("you sent over the limit of {per_second} inputs a second")]
    TooManyInputs { per_second: u16 },
    #[error("you sent a message over the limit of {limit} bytes")]
    MessageTooLarge { limit: usize },
    #[error("you sent a message that cannot be read: {0}")]
    UnreadableMessage(String),
    #[error("the greeting cannot be read: {0}")]
    UnreadableHello(String),
    /// Bytes that are no other reason, such as the English of a host of protocol 3.
    #[error("{0}")]
    Text(String),
}

impl CloseReason {
    pub fn encode(&self) -> Vec<u8> {
        match self {
            Self::OtherVersion { client, .. } if client.protocol < FIRST_WITH_CLOSE_CODES => {
                self.to_string().into_bytes()
            }
            _ => postcard::to_stdvec(self).expect("plain data always serializes"),
        }
    }

    /// Whatever the bytes are, the reason is safe to show.
    pub fn decode(bytes: &[u8]) -> Self {
        let as_text = |text: &str| Self::Text(clean_text(text, MAX_REASON_CHARS));
        match postcard::from_bytes(bytes) {
            Ok(reason) if is_safe_to_show(&reason) => reason,
            Ok(reason) => as_text(&Self::to_string(&reason)),
            Err(_) => as_text(&String::from_utf8_lossy(bytes)),
        }
    }
}

/// Why something that a client asked for was not done. The link stays open.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Refusal {
    #[error("Not sent: a line has at most {limit} characters")]
    ChatTooLong { limit: usize },
    #[error("Not sent: the limit is {lines} lines in 5 seconds")]
    ChatTooFast { lines: usize },
    #[error("No seat: {0}")]
    NoSeat(GuestRefused),
    /// With the guest's name.
    #[error("{0} was kicked from the room")]
    GuestKicked(String),
    #[error("A dedicated host plays only its own maps and modes")]
    OnlyOwnContent,
    #[error("Only whoever has the controls can add that, and only in the lobby")]
    NotLeaderInLobby,
    #[error("The room cannot play that: {0}")]
    BadContent(String),
}

impl Refusal {
    /// The cause quotes a stranger's file, and a client hangs up on a refusal that is not safe to show.
    pub fn bad_content(cause: impl ToString) -> Self {
        let refusal = Self::BadContent(clean_text(&cause.to_string(), 2 * MAX_REASON_CHARS / 3));
        if is_safe_to_show(&refusal) { refusal } else { Self::BadContent("?".to_owned()) }
    }
}

pub(crate) fn is_safe_to_show(reason: &impl ToString) -> bool {
    let text = reason.to_string();
    text == clean_text(&text, MAX_REASON_CHARS)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn other_version(protocol: u32) -> CloseReason {
        let version = |protocol, game: &str| GameVersion { protocol, game: game.to_owned() };
        CloseReason::OtherVersion { host: version(4, "0.2.0"), client: version(protocol, "9") }
    }

    #[test]
    fn a_later_version_is_sent_an_enum_and_an_earlier_one_the_text_that_it_reads() {
        assert_eq!(other_version(77).encode(), b"\0\x04\x050.2.0\x4d\x019");
        assert_eq!(CloseReason::decode(&other_version(77).encode()), other_version(77));
        let text = "the host runs Bankshot 0.2.0 (protocol 4) and you run 9 (protocol 3): the older one needs updating";
        assert_eq!(other_version(3).encode(), text.as_bytes());
        assert_eq!(CloseReason::decode(text.as_bytes()).to_string(), text);
    }

    #[test]
    fn a_hosts_reason_cannot_disturb_a_terminal() {
        let text = format!("kicked\x1b[2J\nfor\u{202e} camping{}", "!".repeat(999));
        for bytes in [CloseReason::Text(text.clone()).encode(), text.into_bytes()] {
            let shown = CloseReason::decode(&bytes).to_string();
            assert!(shown.starts_with("kicked[2J for camping!"), "{shown}");
            assert_eq!(shown.len(), MAX_REASON_CHARS);
        }
    }
}
