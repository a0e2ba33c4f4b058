//! Why a link ended.

/// The most characters kept of a reason.
pub(crate) const MAX_REASON_CHARS: usize = 240;

/// Why a link ended. The reason may be the other end's words, so links make it safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Closed {
    /// One end called `close`. There is no point in reconnecting.
    #[error("{0}")]
    Deliberately(String),
    /// The connection failed, broke a limit or was dropped. Reconnecting may work.
    #[error("the connection was lost: {0}")]
    Lost(String),
}

impl Closed {
    pub(crate) fn deliberately(reason: &str) -> Self {
        Self::Deliberately(printable(reason))
    }

    pub(crate) fn went_away() -> Self {
        Self::lost("the other end went away")
    }

    pub(crate) fn lost(reason: &str) -> Self {
        Self::Lost(printable(reason))
    }
}

/// Shortens a stranger's text, and removes what could disturb a terminal or the text around it.
pub(crate) fn printable(text: &str) -> String {
    text.chars()
        .map(|c| if c.is_whitespace() { ' ' } else { c })
        .filter(|&c| !c.is_control() && !changes_direction(c))
        .take(MAX_REASON_CHARS)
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
        assert_eq!(printable(&"é".repeat(1000)), "é".repeat(MAX_REASON_CHARS));
    }
}
