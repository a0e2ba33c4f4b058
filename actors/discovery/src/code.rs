//! A room code: short enough to read aloud, and good for a ticket with no server of ours.
//!
//! A generated code is 40 bits of a slow hash of the host's key and the room, and a check symbol.
//! Two keys are derived from any code: one under which its host answers, and one that encrypts the answer,
//! which is the ticket. Whoever knows a code can therefore answer in the host's place, but the joiner
//! hashes the ticket that it gets, so they cannot pose as the host. A chosen code lacks that check.

use std::{fmt, str::FromStr};

use argon2::{Algorithm, Argon2, Block, Params, Version};
use bankshot_link::Ticket;

use crate::rendezvous_keys::RendezvousKeys;

/// Crockford's base 32, which leaves out the letters that look like others.
const SYMBOLS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const HASH_SYMBOLS: usize = 8;
const MIN_SYMBOLS: usize = 4;
const MAX_SYMBOLS: usize = 24;
const HASH_MEMORY_KIB: u32 = 4096;
/// glibc keeps a freed block of up to 32 MiB for later, and gives a larger one back to the system.
const RESERVED_KIB: usize = if cfg!(target_env = "gnu") { 33 * 1024 } else { 0 };
const HASH_PASSES: u32 = 8;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    #[error("a room code is {MIN_SYMBOLS} to {MAX_SYMBOLS} letters and digits, A to Z and 0 to 9")]
    Malformed,
    #[error("a room code cannot start with \"bankshot\", as tickets do")]
    LooksLikeTicket,
    #[error("{0} would be taken for a code that the game made; add or change a character")]
    LooksGenerated(RoomCode),
}

/// Two codes are equal whatever their case, spaces, dashes and look-alike letters.
#[derive(Clone, Debug)]
pub struct RoomCode {
    /// As it is shown.
    text: String,
}

impl RoomCode {
    /// A code of the host's own choosing.
    pub fn chosen(text: &str) -> Result<Self, CodeError> {
        let code: Self = text.parse()?;
        if code.is_generated() { Err(CodeError::LooksGenerated(code)) } else { Ok(code) }
    }

    /// This code with `number` after it, behind a 0 where that would pass for a generated code.
    pub fn numbered(&self, number: u32) -> Result<Self, CodeError> {
        Self::chosen(&format!("{self}-{number}"))
            .or_else(|_| Self::chosen(&format!("{self}-0{number}")))
    }

    /// Whether it has the length and the check symbol of a code that the game made.
    pub(crate) fn is_generated(&self) -> bool {
        let symbols = self.symbols();
        symbols.len() == HASH_SYMBOLS + 1
            && symbols[HASH_SYMBOLS] == check_symbol(&symbols[..HASH_SYMBOLS])
    }

    /// The code of a ticket's room. It takes a slow hash.
    pub(crate) fn generate(ticket: &Ticket) -> Self {
        let mut named = [&ticket.host().as_bytes()[..], ticket.room().as_bytes()].concat();
        if ticket.password() != 0 {
            named.extend(ticket.password().to_le_bytes());
        }
        let hash: [u8; HASH_SYMBOLS] = slow_hash(&named, b"bankshot room code");
        let symbols = hash.map(|byte| SYMBOLS[usize::from(byte) % SYMBOLS.len()]);
        Self::in_threes(&[&symbols[..], &[check_symbol(&symbols)]].concat())
    }

    /// Whether `ticket` can be the one that this code was made for. It may take a slow hash.
    pub(crate) fn matches(&self, ticket: &Ticket) -> bool {
        !self.is_generated() || *self == Self::generate(ticket)
    }

    /// It takes a slow hash.
    pub(crate) fn derive_keys(&self) -> RendezvousKeys {
        let seed: [u8; 32] = slow_hash(&self.symbols(), b"bankshot code keys");
        let derive = |purpose| blake3::derive_key(purpose, &seed);
        RendezvousKeys::new(&derive("bankshot code secret"), &derive("bankshot code cipher"))
    }

    fn in_threes(symbols: &[u8]) -> Self {
        let groups: Vec<_> = symbols.chunks(3).map(String::from_utf8_lossy).collect();
        Self { text: groups.join("-") }
    }

    fn symbols(&self) -> Vec<u8> {
        let symbol = |byte| match byte {
            b'-' => None,
            b'O' => Some(b'0'),
            b'I' | b'L' => Some(b'1'),
            b'U' => Some(b'V'),
            _ => Some(byte),
        };
        self.text.bytes().filter_map(symbol).collect()
    }
}

impl PartialEq for RoomCode {
    fn eq(&self, other: &Self) -> bool {
        self.symbols() == other.symbols()
    }
}

impl Eq for RoomCode {}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl FromStr for RoomCode {
    type Err = CodeError;

    fn from_str(text: &str) -> Result<Self, CodeError> {
        let is_gap =
            |c: char| c.is_whitespace() || matches!(c, '-' | '_' | '\u{2010}'..='\u{2015}');
        let words: Vec<_> =
            text.split(is_gap).filter(|word| !word.is_empty()).take(MAX_SYMBOLS + 1).collect();
        let length: usize = words.iter().map(|word| word.len()).sum();
        if !(MIN_SYMBOLS..=MAX_SYMBOLS).contains(&length)
            || !words.iter().flat_map(|word| word.bytes()).all(|byte| byte.is_ascii_alphanumeric())
        {
            return Err(CodeError::Malformed);
        }
        if words.concat().to_ascii_lowercase().starts_with("bankshot") {
            return Err(CodeError::LooksLikeTicket);
        }
        let code = Self { text: words.join("-").to_ascii_uppercase() };
        Ok(if code.is_generated() { Self::in_threes(&code.symbols()) } else { code })
    }
}

fn check_symbol(symbols: &[u8]) -> u8 {
    SYMBOLS[crc32fast::hash(symbols) as usize % SYMBOLS.len()]
}

/// Tens of milliseconds: nothing to one player, and centuries to someone trying every code.
fn slow_hash<const N: usize>(input: &[u8], purpose: &[u8]) -> [u8; N] {
    let mut output = [0; N];
    let mut memory = Vec::with_capacity(RESERVED_KIB);
    memory.resize(HASH_MEMORY_KIB as usize, Block::default());
    let argon2 = |params| Argon2::new(Algorithm::Argon2id, Version::V0x13, params);
    Params::new(HASH_MEMORY_KIB, HASH_PASSES, 1, Some(N))
        .and_then(|it| {
            argon2(it).hash_password_into_with_memory(input, purpose, &mut output, memory)
        })
        .expect("the parameters are constants within Argon2's limits");
    output
}

#[cfg(test)]
mod tests {
    use iroh::{EndpointAddr, SecretKey};

    use super::*;
    use bankshot_link::RoomId;

    fn ticket(host: u8, room: u8) -> Ticket {
        let host = EndpointAddr::new(SecretKey::from_bytes(&[host; 32]).public());
        Ticket::new(&host, RoomId::from_bytes([room; 16]))
    }

    #[test]
    fn a_generated_code_vouches_only_for_its_own_host_and_room() {
        let code = RoomCode::generate(&ticket(1, 1));
        assert!(code.is_generated() && code.matches(&ticket(1, 1)));
        assert!(!code.matches(&ticket(2, 1)) && !code.matches(&ticket(1, 2)));
        assert!(!code.matches(&ticket(1, 1).with_password(7)));
    }

    #[test]
    fn only_the_code_opens_its_answer() {
        let [keys, others] =
            ["friday", "monday"].map(|it| RoomCode::chosen(it).unwrap().derive_keys());
        let answer = keys.encrypt(ticket(1, 1).to_bytes());
        assert_eq!(keys.decrypt(&answer), Some(ticket(1, 1).to_bytes()));
        assert_eq!(others.decrypt(&answer), None);
        assert!(!answer.windows(16).any(|bytes| bytes == ticket(1, 1).room().as_bytes()));
        assert!((0..answer.len()).all(|length| keys.decrypt(&answer[..length]).is_none()));
    }

    #[test]
    fn a_code_survives_being_read_aloud() {
        let code = RoomCode::chosen("Lou-10").unwrap();
        for heard in ["lou10", " L O U 1 0 ", "10v–IO", "i0u_lo"] {
            let heard: RoomCode = heard.parse().unwrap();
            assert_eq!(heard, code);
            assert_eq!(heard.derive_keys().secret.public(), code.derive_keys().secret.public());
        }
        assert_eq!(code.to_string(), "LOU-10");
    }

    #[test]
    fn a_word_of_any_length_has_a_code_of_its_own_for_every_number() {
        for word in ["friday", "tuesday", "saturday"] {
            let word = RoomCode::chosen(word).unwrap();
            let codes = (2..=128).map(|number| word.numbered(number).unwrap().symbols());
            assert_eq!(codes.collect::<std::collections::BTreeSet<_>>().len(), 127);
        }
        let friday = RoomCode::chosen("friday").unwrap();
        let shown = [104, 105].map(|number| friday.numbered(number).unwrap().to_string());
        assert_eq!(shown, ["FRIDAY-104", "FRIDAY-0105"]);
    }

    #[test]
    fn a_chosen_code_cannot_pass_for_anything_else() {
        let generated = RoomCode::generate(&ticket(1, 1));
        for (text, error) in [
            ("abc", CodeError::Malformed),
            ("größe", CodeError::Malformed),
            (&"a".repeat(MAX_SYMBOLS + 1), CodeError::Malformed),
            ("Bank shot 1", CodeError::LooksLikeTicket),
            (&generated.to_string(), CodeError::LooksGenerated(generated.clone())),
        ] {
            assert_eq!(RoomCode::chosen(text), Err(error));
        }
    }
}
