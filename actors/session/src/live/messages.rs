//! What passes between a session and its backend's thread.

use std::sync::Arc;

use bankshot_content::{Content, SourceFile};
use bankshot_discovery::{InviteState, RoomCode};
use bankshot_link::Ticket;
use flume::Sender;

use super::{SessionEnvironment, SessionError, SessionPlan};
use crate::{LeaveAction, LinkEvent, SessionCommand};

pub(super) enum ToBackend {
    Run(SessionCommand),
    /// What to do with a room when the session ends.
    SetLeaveAction(LeaveAction),
    SetPaused(bool),
    Reload(Arc<Content>),
    EditMap(SourceFile),
}

pub(super) enum FromBackend {
    Link(LinkEvent),
    Invite(KnownInvite),
    /// Where others could reach the room, if this machine came to host it.
    OwnTicket(Ticket),
    /// The way to another room, which a lone host of Quick Match should move to.
    BetterRoom(Box<SessionPlan>),
    /// The backend has stopped.
    Failed(SessionError),
}

/// How others can join the room, as far as this machine knows.
pub struct KnownInvite {
    pub ticket: Ticket,
    /// It is known to the host, and to those who joined by it.
    pub code: Option<RoomCode>,
    /// How far the invite reaches, which only the host knows.
    pub own: Option<InviteState>,
}

/// A backend's way to its session, and to the program around it.
#[derive(Clone)]
pub(super) struct SessionHandle {
    pub(super) environment: Arc<dyn SessionEnvironment>,
    pub(super) sender: Sender<FromBackend>,
}

impl SessionHandle {
    /// The queue fills only if the window stands still while others dial, and they dial again.
    pub(super) fn send(&self, message: FromBackend) {
        self.sender.try_send(message).ok();
    }
}
