//! Errors of finding a room and connecting to it.

use bankshot_discovery::{BrowseError, CodeLookupError, InviteError};
use bankshot_language::tr;
use bankshot_link::{BindError, ConnectError, TicketError};

use crate::Translate;

impl Translate for InviteError {
    fn translate(&self) -> String {
        match self {
            Self::Unrecognized => tr!("error-not-invite"),
            Self::Damaged(TicketError::NotATicket) => tr!("error-not-ticket"),
            Self::Damaged(TicketError::Mistyped) => tr!("error-mistyped"),
            Self::Damaged(TicketError::CutShort) => tr!("error-cut-short"),
            Self::Damaged(TicketError::OtherVersion { theirs }) => {
                tr!("error-ticket-version", theirs = theirs, ours = bankshot_link::TICKET_VERSION)
            }
        }
    }
}

impl Translate for BindError {
    fn translate(&self) -> String {
        match self {
            Self::Port { port, cause } => tr!("error-port", port = port, cause = cause),
            Self::Socket(cause) => tr!("error-socket", cause = cause),
            Self::BadRelay(_) | Self::RelayOutOfReach { .. } => self.to_string(),
        }
    }
}

impl Translate for BrowseError {
    fn translate(&self) -> String {
        tr!("error-cannot-look", cause = self.0.translate())
    }
}

impl Translate for CodeLookupError {
    fn translate(&self) -> String {
        let not_found = |code| tr!("error-no-code", code = format!("{code}"));
        match self {
            Self::NotFound(code) => not_found(code),
            Self::Offline(code) => tr!("error-offline", cause = not_found(code)),
            Self::Impostor(code) => tr!("error-impostor", code = code.to_string()),
        }
    }
}

impl Translate for ConnectError {
    fn translate(&self) -> String {
        match self {
            Self::Unreachable => tr!("error-no-answer"),
            Self::OtherRelay(relay) => tr!("error-other-relay", relay = relay),
            Self::NoRelay => tr!("error-no-relay"),
            Self::Refused => tr!("error-not-taking"),
            Self::HungUp => tr!("error-hung-up"),
            Self::NoSuchRoom => tr!("error-other-room"),
            Self::OutOfReach(network) => tr!("error-beyond", network = network.id()),
            Self::OwnTicket => tr!("error-own-ticket"),
            Self::Offline => tr!("error-offline", cause = tr!("error-no-answer")),
            Self::Failed(cause) => tr!("error-cannot-connect", cause = cause),
        }
    }
}
