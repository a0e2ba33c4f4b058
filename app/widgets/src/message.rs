//! Messages that are safe to show.

use bankshot_rules::clean_text;

/// A message may quote a host or a file, so it is cut to what a panel can show.
pub(super) const MAX_MESSAGE_CHARS: usize = 300;

/// An error's message as a sentence that is safe to show.
pub fn sentence(message: &str) -> String {
    let message = clean_text(message, MAX_MESSAGE_CHARS);
    let mut rest = message.trim_end_matches('.').chars();
    let stop = (!message.ends_with('?')).then_some('.');
    rest.next().into_iter().flat_map(char::to_uppercase).chain(rest).chain(stop).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hosts_words_become_one_short_sentence() {
        assert_eq!(sentence("the room is\n\u{202e}full"), "The room is full.");
        assert_eq!(sentence(&"x".repeat(9999)).len(), MAX_MESSAGE_CHARS + 1);
    }
}
