//! Why a link ended.

use bytes::Bytes;
use serde::{Deserialize, Serialize};

/// The most bytes kept of a reason, and the most characters of a stranger's text.
const MAX_REASON_BYTES: usize = 512;
const MAX_TEXT_CHARS: usize = 240;

/// The reason given to a caller whose request to join cannot be read. It is the same in every version.
pub const OTHER_VERSION_REASON: &[u8] =
    b"the host runs another version of Bankshot: the older one needs updating";

/// Why a link ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkClosed {
    /// One end called `close` with this reason, which the link does not read. There is no point in
    /// reconnecting.
    Deliberately(Bytes),
    /// Reconnecting may work.
    Lost(LinkError),
}

/// How a connection failed. The other end is sent it too, so new variants go last.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum LinkError {
    #[error("the other end went away")]
    Dropped,
    #[error("the other end stopped answering")]
    TimedOut,
    #[error("the stream of messages was cut off")]
    StreamCutOff,
    #[error("a message of {bytes} bytes is over the limit of {limit}")]
    MessageTooLarge { bytes: usize, limit: usize },
    #[error("a frame is of the unknown kind {0}")]
    UnknownFrame(u8),
    #[error("over {messages} messages or {mebibytes} MiB went unread")]
    Overflow { messages: usize, mebibytes: usize },
    /// In QUIC's words, which may quote the other end's. They have been made safe to print.
    #[error("{0}")]
    Other(String),
}

impl LinkClosed {
    pub(crate) fn deliberately(reason: &[u8]) -> Self {
        Self::Deliberately(Bytes::copy_from_slice(&reason[..reason.len().min(MAX_REASON_BYTES)]))
    }
}

impl LinkError {
    pub fn other(text: impl ToString) -> Self {
        Self::Other(printable(&text.to_string()))
    }
}

/// Shortens a stranger's text, and removes what could disturb a terminal or the text around it.
pub(crate) fn printable(text: &str) -> String {
    text.chars()
        .map(|c| if c.is_whitespace() { ' ' } else { c })
        .filter(|&c| !c.is_control() && !changes_direction(c))
        .take(MAX_TEXT_CHARS)
        .collect()
}

fn changes_direction(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reason_cannot_disturb_a_terminal() {
        assert_eq!(printable("kicked\x1b[2J\nfor\u{202e} camping\0"), "kicked[2J for camping");
    }

    #[test]
    fn a_long_reason_is_cut_between_characters() {
        assert_eq!(printable(&"é".repeat(1000)), "é".repeat(MAX_TEXT_CHARS));
    }
}
