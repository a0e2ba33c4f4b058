//! What whoever runs a dedicated host can do to a room, and learn of it.

use bankshot_link::{PeerKey, Route};
use bankshot_rules::PlayerId;

/// None of these needs a tick, but what they change is in the next frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AdminCommand {
    /// A line for everyone in the room.
    Say(String),
    Kick(PlayerId),
    /// Keeps this key out, and sends its holder away if they are in.
    Ban(PeerKey),
    Unban(PeerKey),
    /// From now on only those who have a place get in.
    Drain,
}

/// What a room's players did that no frame shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RoomReport {
    Chat {
        name: String,
        text: String,
        is_for_team: bool,
    },
    /// By whoever has the controls.
    Banned {
        key: PeerKey,
        name: String,
    },
    /// By whoever has the controls.
    Unbanned(PeerKey),
}

/// Someone who has a key of their own, and is in the room or is remembered there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KnownPlayer {
    pub player: PlayerId,
    pub key: PeerKey,
    /// While they are connected.
    pub route: Option<Route>,
}
