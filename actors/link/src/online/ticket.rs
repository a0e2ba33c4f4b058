//! The text that a host shares and a friend pastes.
//!
//! A ticket is `bankshot` and then, in base 32:
//!
//! | bytes | holds |
//! |---|---|
//! | 1 | the format's version |
//! | 1 | the number of 5-byte groups after the header |
//! | 3 | a checksum of those two |
//! | the rest | the host's key, the room's id, the host's relay and addresses, the id's audience, the password; zeros; their CRC-32 |
//!
//! The audience is one byte, and the password is eight. A room's first invite has no password, and if it
//! is private it has no audience either, so that this reads as 0 or not at all.
//!
//! Every version must keep the 5-byte header. It tells where a ticket ends amid other text, and
//! tells a ticket that is cut short, mistyped or from another version from one another.

use std::{fmt, net::SocketAddr, str::FromStr};

use data_encoding::BASE32_NOPAD;
use iroh::{EndpointAddr, PublicKey, RelayUrl, TransportAddr};
use iroh_tickets::{ParseError, Ticket as _};

use super::util::encode;
use crate::{PeerKey, RoomId, Visibility};

pub const TICKET_VERSION: u8 = 1;
/// Base 32 writes 5 bytes as 8 symbols. Whole groups leave no bit outside the checksum.
const GROUP_BYTES: usize = 5;
pub const GROUP_SYMBOLS: usize = 8;
const CHECKSUM_BYTES: usize = 4;

/// The most that [`Ticket::to_bytes`] gives, and [`Ticket::from_bytes`] takes.
pub(crate) const MAX_TICKET_BYTES: usize = 650;
pub const LINK_PREFIX: &str = "bankshot://";

const MAX_ADDRESSES: usize = 16;
pub(super) const MAX_RELAY_URL_BYTES: usize = 255;
const MAX_SEARCHED_CHARS: usize = 64 * 1024;
/// Longer than any word of a sentence, and shorter than any ticket.
const GIBBERISH_CHARS: usize = 40;

/// Why a text holds no usable ticket, from the vaguest cause to the most certain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum TicketError {
    #[error("that is not a ticket: a ticket is one long word that starts with \"bankshot\"")]
    NotATicket,
    #[error("the ticket is mistyped: a character is wrong or missing; copy it again")]
    Mistyped,
    #[error("the ticket is cut short; copy all of it")]
    CutShort,
    #[error(
        "the ticket is from another version of Bankshot (its format is {theirs}, and this game's \
         is {TICKET_VERSION}); you and the host need the same version"
    )]
    OtherVersion { theirs: u8 },
}

/// A room, who its host is, and where to find them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ticket {
    host: PublicKey,
    room: RoomId,
    password: u64,
    relay: Option<RelayUrl>,
    sockets: Vec<SocketAddr>,
}

type TicketBody<'a> = ([u8; 32], [u8; 16], Option<&'a str>, Vec<SocketAddr>);

impl Ticket {
    /// Finds the first ticket in pasted text, whatever its letter case, the words around it or the
    /// spaces and line breaks within it.
    pub fn find(text: &str) -> Result<Self, TicketError> {
        let symbols = symbols_of(text);
        let mut error = TicketError::NotATicket;
        for (start, prefix) in symbols.match_indices(&Self::KIND.to_ascii_uppercase()) {
            let rest = &symbols.as_bytes()[start + prefix.len()..];
            error = error.max(match Self::from_symbols(rest) {
                Ok(ticket) => return Ok(ticket),
                // With no sound header, this may only be the game's name in a sentence.
                Err(TicketError::NotATicket) if start == 0 && rest.len() < GROUP_SYMBOLS => {
                    TicketError::CutShort
                }
                Err(error) => error,
            });
        }
        if error == TicketError::NotATicket && has_ticket_like_word(text) {
            return Err(TicketError::Mistyped);
        }
        Err(error)
    }

    /// The key that the host must prove.
    pub fn host(&self) -> PeerKey {
        PeerKey::from_bytes(*self.host.as_bytes())
    }

    pub fn room(&self) -> RoomId {
        self.room
    }

    /// What the room asks of newcomers once its first invite has been replaced. That one's is 0.
    pub fn password(&self) -> u64 {
        self.password
    }

    #[must_use]
    pub fn with_password(self, password: u64) -> Self {
        Self { password, ..self }
    }

    /// Where its host can be reached by those who have no direct path, as no browser has.
    pub fn relay(&self) -> Option<&RelayUrl> {
        self.relay.as_ref()
    }

    /// The ticket as a `bankshot://` link, which [`find`](Self::find) reads too.
    pub fn link(&self) -> String {
        self.to_string().replacen(Self::KIND, LINK_PREFIX, 1)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.encode_bytes()
    }

    pub fn address(&self) -> EndpointAddr {
        let sockets = self.sockets.iter().copied().map(TransportAddr::Ip);
        let relay = self.relay.clone().map(TransportAddr::Relay);
        EndpointAddr::from_parts(self.host, sockets.chain(relay))
    }

    pub fn new(address: &EndpointAddr, room: RoomId) -> Self {
        let relay = address.relay_urls().find(|url| url.as_str().len() <= MAX_RELAY_URL_BYTES);
        let sockets = address.ip_addrs().copied().take(MAX_ADDRESSES).collect();
        Self { host: address.id, room, password: 0, relay: relay.cloned(), sockets }
    }

    /// Reads a ticket from the start of `symbols`, and ignores what follows it.
    fn from_symbols(symbols: &[u8]) -> Result<Self, TicketError> {
        let sentence = symbols.split(|&symbol| symbol == b'.').next().unwrap_or_default();
        let decode = |groups: usize| {
            let symbols = sentence.get(..groups * GROUP_SYMBOLS).ok_or(TicketError::CutShort)?;
            BASE32_NOPAD.decode(symbols).map_err(|_| TicketError::Mistyped)
        };
        let header = decode(1).map_err(|_| TicketError::NotATicket)?;
        Self::from_bytes(&decode(1 + groups_after(&header)?)?)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, TicketError> {
        let (header, rest) = bytes.split_at_checked(GROUP_BYTES).ok_or(TicketError::CutShort)?;
        if rest.len() < groups_after(header)? * GROUP_BYTES {
            return Err(TicketError::CutShort);
        }
        rest.split_last_chunk::<CHECKSUM_BYTES>()
            .filter(|(body, sum)| bytes.len() <= MAX_TICKET_BYTES && checksum(body) == **sum)
            .and_then(|(body, _)| Self::from_body(body))
            .ok_or(TicketError::Mistyped)
    }

    fn from_body(body: &[u8]) -> Option<Self> {
        let ((host, room, relay, sockets), rest) =
            postcard::take_from_bytes::<TicketBody>(body).ok()?;
        let audience = *Visibility::ALL.get(rest.first().map_or(0, |&byte| byte.into()))?;
        let address = EndpointAddr::new(PublicKey::from_bytes(&host).ok()?)
            .with_addrs(sockets.into_iter().map(TransportAddr::Ip))
            .with_addrs(relay.map(str::parse).transpose().ok()?.map(TransportAddr::Relay));
        let password =
            rest.get(1..).and_then(<[u8]>::first_chunk).map_or(0, |&it| u64::from_le_bytes(it));
        Some(Self::new(&address, RoomId { bytes: room, audience }).with_password(password))
    }
}

impl iroh_tickets::Ticket for Ticket {
    const KIND: &'static str = "bankshot";

    fn encode_bytes(&self) -> Vec<u8> {
        let relay = self.relay.as_ref().map(|url| url.as_str());
        let body: TicketBody =
            (*self.host.as_bytes(), self.room.bytes, relay, self.sockets.clone());
        let mut bytes = encode(&body);
        if self.room.audience != Visibility::Private || self.password != 0 {
            bytes.push(self.room.audience as u8);
        }
        if self.password != 0 {
            bytes.extend(self.password.to_le_bytes());
        }
        seal(TICKET_VERSION, bytes)
    }

    fn decode_bytes(bytes: &[u8]) -> Result<Self, ParseError> {
        Self::from_bytes(bytes).map_err(|error| {
            ParseError::verification_failed(match error {
                TicketError::NotATicket | TicketError::Mistyped => "wrong checksum",
                TicketError::CutShort => "cut short",
                TicketError::OtherVersion { .. } => "another version",
            })
        })
    }
}

impl fmt::Display for Ticket {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.encode_string())
    }
}

impl FromStr for Ticket {
    type Err = TicketError;

    fn from_str(text: &str) -> Result<Self, TicketError> {
        Self::find(text)
    }
}

fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    crc32fast::hash(bytes).to_le_bytes()
}

fn header(version: u8, groups: u8) -> [u8; GROUP_BYTES] {
    let [a, b, c, _] = checksum(&[version, groups]);
    [version, groups, a, b, c]
}

fn groups_after(bytes: &[u8]) -> Result<usize, TicketError> {
    match *bytes {
        [version, groups, ..] if bytes == header(version, groups) => match version {
            TICKET_VERSION => Ok(groups.into()),
            theirs => Err(TicketError::OtherVersion { theirs }),
        },
        _ => Err(TicketError::NotATicket),
    }
}

fn seal(version: u8, mut body: Vec<u8>) -> Vec<u8> {
    let groups = (body.len() + CHECKSUM_BYTES).div_ceil(GROUP_BYTES);
    body.resize(groups * GROUP_BYTES - CHECKSUM_BYTES, 0);
    let groups = u8::try_from(groups).expect("the limits on relay and addresses keep a body small");
    [&header(version, groups)[..], &body, &checksum(&body)].concat()
}

/// The text's letters and digits in upper case, with `.` wherever a sentence or clause ends and `?`
/// for a letter outside ASCII. All that mail and chat programs add to a long word is left out.
fn symbols_of(text: &str) -> String {
    let symbol = |c: char| match c {
        '.' | ',' | '!' | '?' | '…' => Some('.'),
        _ if c.is_ascii_alphanumeric() => Some(c.to_ascii_uppercase()),
        _ => c.is_alphanumeric().then_some('?'),
    };
    text.chars().take(MAX_SEARCHED_CHARS).filter_map(symbol).collect()
}

fn has_ticket_like_word(text: &str) -> bool {
    let text: String = text.chars().take(MAX_SEARCHED_CHARS).collect();
    text.to_ascii_lowercase()
        .split(|c: char| !c.is_alphanumeric())
        .any(|word| word.starts_with(Ticket::KIND) && word.len() >= GIBBERISH_CHARS)
}

#[cfg(test)]
mod tests;
