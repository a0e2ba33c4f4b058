//! Why a player is not in a room, or did not get what they asked of it.

use bankshot_client::Disconnect;
use bankshot_language::tr;
use bankshot_link::{ConnectError, LinkError};
use bankshot_rules::{CouchSlot, GuestRefused, MAX_SPECTATORS};
use bankshot_session::SessionError;
use bankshot_wire::{CloseReason, Refusal};

use crate::{Translate, translate::translate_as};

impl Translate for Disconnect {
    fn translate(&self) -> String {
        match self {
            Self::Closed(reason) => reason.translate(),
            Self::HostSilent => tr!("error-silent-host"),
            Self::GaveUp(cause) => tr!("error-gave-up", cause = cause.translate()),
            Self::NoSuccessor => tr!("error-no-successor"),
            Self::Unreadable(cause) => tr!("error-garbled", cause = cause.to_string()),
            Self::NoContent => self.to_string(),
            Self::BadContent(problem) => tr!("error-host-content", cause = problem),
            Self::Driver(error) => translate_as::<LinkError>(&*error.0)
                .or_else(|| translate_as::<CloseReason>(&*error.0))
                .or_else(|| translate_as::<ConnectError>(&*error.0))
                .or_else(|| translate_as::<SessionError>(&*error.0))
                .unwrap_or_else(|| self.to_string()),
        }
    }
}

impl Translate for LinkError {
    fn translate(&self) -> String {
        match self {
            Self::Dropped => tr!("error-went-away"),
            Self::TimedOut => tr!("error-silent-end"),
            Self::StreamCutOff => tr!("error-cut-off"),
            _ => self.to_string(),
        }
    }
}

impl Translate for SessionError {
    fn translate(&self) -> String {
        match self {
            Self::Bind(error) => error.translate(),
            Self::CodeLookup(error) => error.translate(),
            Self::Connect(error) => error.translate(),
            _ => self.to_string(),
        }
    }
}

impl Translate for CloseReason {
    fn translate(&self) -> String {
        match self {
            Self::OtherVersion { host, client } => tr!(
                "error-host-version",
                theirs = &host.game,
                their_protocol = host.protocol,
                ours = &client.game,
                our_protocol = client.protocol
            ),
            Self::UnknownVersion => tr!("error-other-version"),
            Self::RoomClosed => tr!("error-host-closed"),
            Self::NoSuchRoom => tr!("error-closed"),
            Self::RoomMoved => tr!("error-moved"),
            Self::HostLeft => tr!("error-host-left"),
            Self::RoomFull(full) => GuestRefused::RoomFull(*full).translate(),
            Self::Locked => tr!("error-locked"),
            Self::Kicked => tr!("error-kicked"),
            Self::Banned => tr!("error-banned"),
            Self::StillBanned => tr!("error-still-banned"),
            Self::VotedOut => tr!("error-voted-out"),
            Self::InviteReplaced => tr!("error-invite-replaced"),
            Self::Draining => tr!("error-draining"),
            Self::NeverReady => tr!("error-never-ready"),
            Self::JoinedAgain => tr!("error-twice"),
            // Only a client that has been tampered with, or is of another version, is told these.
            Self::TooManyRequests { .. }
            | Self::TooManyInputs { .. }
            | Self::MessageTooLarge { .. }
            | Self::UnreadableMessage(_)
            | Self::UnreadableHello(_)
            | Self::Text(_) => self.to_string(),
        }
    }
}

impl Translate for Refusal {
    fn translate(&self) -> String {
        match self {
            Self::ChatTooLong { limit } => tr!("error-long-line", count = limit),
            Self::ChatTooFast { lines } => tr!("error-many-lines", count = lines),
            Self::NoSeat(cause) => tr!("error-no-seat", cause = cause.translate()),
            Self::GuestKicked(name) => tr!("error-guest-kicked", name = name),
            Self::OnlyOwnContent => tr!("error-only-own-content"),
            Self::NotLeaderInLobby => tr!("error-not-leader"),
            Self::BadContent(cause) => tr!("error-room-content", cause = cause),
        }
    }
}

impl Translate for GuestRefused {
    fn translate(&self) -> String {
        match self {
            Self::Locked => tr!("error-locked"),
            Self::RoomFull(full) => tr!("error-full", seats = full.seats, places = MAX_SPECTATORS),
            Self::CouchFull(_) => tr!("error-couch-full", most = CouchSlot::ALL.len()),
        }
    }
}
