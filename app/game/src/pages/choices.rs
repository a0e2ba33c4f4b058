//! What a page knows of the player, and what they can ask for on it.

use bankshot_rules::{PlayerId, RoomRequest};

use crate::{Transition, chat::Audience};

/// What the player is to the room that they are in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RoomRole {
    Alone,
    Host,
    /// It runs on this machine, but only until its dedicated host is back.
    StandIn,
    Guest,
}

/// A page that the player opens over a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RoomMenu {
    Pause,
    Settings,
    Scores,
    Emotes,
    BestShot,
    Maps,
    Share,
    Invite,
    Phones,
    ConfirmNewInvite,
    People,
    Person(PlayerId),
    ConfirmBan(PlayerId),
}

/// What the player asked for in one frame of a room's page.
#[derive(Default)]
pub(crate) struct PageOutput {
    pub(crate) requests: Vec<RoomRequest>,
    pub(crate) menu: Option<RoomMenu>,
    pub(crate) transition: Option<Transition>,
    pub(crate) keeps_map: bool,
}

/// What the player chose in a [`RoomMenu`].
pub(crate) enum MenuChoice {
    Open(RoomMenu),
    /// Closes this menu, and returns to the one before.
    Back,
    Chat(Audience),
    /// The menu stays open.
    Request(RoomRequest),
    RequestAndClose(RoomRequest),
    /// Closes every menu.
    RequestAndResume(RoomRequest),
    ReplaceInvite,
    ToggleFullscreen,
    KeepMap,
    Mute(PlayerId, bool),
    Exit(Transition),
}
