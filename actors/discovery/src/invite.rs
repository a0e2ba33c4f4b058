//! Whatever a friend was given: a ticket, a link or a code.

use std::{fmt, str::FromStr};

use bankshot_link::{
    Ticket, TicketError,
    transport::{GROUP_SYMBOLS, LINK_PREFIX},
};

use crate::RoomCode;

const MAX_SEARCHED_WORDS: usize = 1024;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Invite {
    Ticket(Ticket),
    Code(RoomCode),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InviteError {
    #[error(
        "that is not a ticket or a room code: a ticket is one long word that starts with \
         \"bankshot\", and a code looks like K7Q-M2X-PA4"
    )]
    Unrecognized,
    #[error(transparent)]
    Damaged(TicketError),
}

impl Invite {
    /// Finds a ticket, link or generated code in pasted text, or takes all of it as a code.
    pub fn find(text: &str) -> Result<Self, InviteError> {
        let error = match Ticket::find(text) {
            Ok(ticket) => return Ok(Self::Ticket(ticket)),
            Err(TicketError::NotATicket) => InviteError::Unrecognized,
            Err(damage) => InviteError::Damaged(damage),
        };
        let bare = without_link_prefix(trim(text));
        // A link that is too short to hold a ticket's header holds a code.
        if error != InviteError::Unrecognized && bare.len() >= GROUP_SYMBOLS {
            return Err(error);
        }
        let whole = bare.parse::<RoomCode>().ok();
        let words = text.split_whitespace().take(MAX_SEARCHED_WORDS).map(trim);
        let dashed = words.filter(|word| word.contains('-')).filter_map(|word| word.parse().ok());
        let generated = whole.clone().into_iter().chain(dashed).find(RoomCode::is_generated);
        generated.or(whole).map(Self::Code).ok_or(error)
    }

    /// Whether it is surely an invite. Any short text may be a code that a host chose, so only
    /// these are worth offering from the clipboard.
    pub fn is_unmistakable(&self) -> bool {
        match self {
            Self::Ticket(_) => true,
            Self::Code(code) => code.is_generated(),
        }
    }
}

fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| !c.is_alphanumeric())
}

fn without_link_prefix(text: &str) -> &str {
    match text.split_at_checked(LINK_PREFIX.len()) {
        Some((prefix, rest)) if prefix.eq_ignore_ascii_case(LINK_PREFIX) => rest,
        _ => text,
    }
}

impl From<Ticket> for Invite {
    fn from(ticket: Ticket) -> Self {
        Self::Ticket(ticket)
    }
}

impl FromStr for Invite {
    type Err = InviteError;

    fn from_str(text: &str) -> Result<Self, InviteError> {
        Self::find(text)
    }
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ticket(ticket) => ticket.fmt(f),
            Self::Code(code) => code.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use iroh::{EndpointAddr, SecretKey};

    use super::*;
    use bankshot_link::RoomId;

    fn ticket() -> Ticket {
        let host = EndpointAddr::new(SecretKey::from_bytes(&[7; 32]).public());
        Ticket::new(&host, RoomId::from_bytes([9; 16]))
    }

    #[test]
    fn tickets_links_and_codes_are_all_invites() {
        let (link, code) = (ticket().link(), RoomCode::generate(&ticket()));
        let chosen = Invite::Code(RoomCode::chosen("friday").unwrap());
        for (text, invite) in [
            (ticket().to_string(), ticket().into()),
            (format!("<{link}/>"), ticket().into()),
            (code.to_string().replace('-', " ").to_lowercase(), Invite::Code(code.clone())),
            (format!("code: “{code}”, hurry!"), Invite::Code(code.clone())),
            (format!("bankshot://{code}/"), Invite::Code(code.clone())),
            ("'Friday'\n".to_owned(), chosen.clone()),
            ("BANKSHOT://friday".to_owned(), chosen),
        ] {
            assert_eq!(Invite::find(&text), Ok(invite), "{text}");
        }
    }

    #[test]
    fn a_damaged_ticket_is_not_taken_for_a_code() {
        let cut_short = Err(InviteError::Damaged(TicketError::CutShort));
        assert_eq!(Invite::find(&ticket().to_string()[..12]), cut_short);
        assert_eq!(Invite::find(&ticket().link()[..24]), cut_short);
        for text in ["", "hi", "are you coming to play with us tonight?"] {
            assert_eq!(Invite::find(text), Err(InviteError::Unrecognized));
        }
    }
}
