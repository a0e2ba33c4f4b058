//! What passes between a session and its backend's thread.

use std::sync::Arc;

use bankshot_content::Content;
use bankshot_discovery::{InviteState, RoomCode};
use bankshot_link::Ticket;
use tokio::sync::watch;

use super::{Plan, SessionError};
use crate::{LinkEvent, Parting, SessionCommand};

pub(super) enum ToBackend {
    Run(SessionCommand),
    /// What to do with a room when the session ends.
    SetParting(Parting),
    SetPaused(bool),
    Reload(Arc<Content>),
}

pub(super) enum FromBackend {
    Link(LinkEvent),
    Invite(KnownInvite),
    /// Where others could reach the room, if this machine came to host it.
    OwnTicket(Ticket),
    /// The way to another room, which a lone host of Quick Match should move to.
    BetterRoom(Box<Plan>),
    /// The backend has stopped.
    Failed(SessionError),
}

/// How others can join the room, as far as this machine knows.
pub(super) enum KnownInvite {
    /// It is offline, or has not been found yet.
    None,
    /// The code is known only to those who joined by it.
    Guest(Ticket, Option<RoomCode>),
    /// The invite as it was last seen, and where its changes come from.
    Host(InviteState, watch::Receiver<InviteState>),
}
