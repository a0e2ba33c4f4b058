//! Takes tickets, codes, keys, passwords and addresses out of text that other crates wrote.

use std::net::{IpAddr, SocketAddr};

use bankshot_discovery::Invite;

const HIDDEN: &str = "[hidden]";
/// Tickets and keys are longer than this, and words are shorter.
const LONGEST_WORD: usize = 24;

pub fn redact(text: &str) -> String {
    let mut before = ["", ""];
    let words = text.split_inclusive(char::is_whitespace).map(|spaced| {
        let word = spaced.trim_end();
        // A code that a host chose looks like any other word.
        let is_code = before == ["the", "code"];
        before = [before[1], word];
        let word_shown = if is_code { HIDDEN.to_owned() } else { redact_word(word) };
        word_shown + &spaced[word.len()..]
    });
    words.collect()
}

fn redact_word(word: &str) -> String {
    let word = hide_runs(&server_only(word), |c| c.is_ascii_alphanumeric() || c == '-', is_code);
    let word = hide_runs(&word, |c| c.is_ascii_alphanumeric(), |run| run.len() > LONGEST_WORD);
    hide_runs(&word, |c| c.is_ascii_alphanumeric() || ".:".contains(c), is_address)
}

/// A URL may hold a proxy's password before its server, and an invite after it.
fn server_only(word: &str) -> String {
    let Some((scheme, rest)) = word.split_once("://") else { return word.to_owned() };
    let rest = rest.rsplit('@').next().unwrap_or_default();
    let server = rest.split(['/', '?', '#']).next().unwrap_or_default();
    let is_link = scheme.to_lowercase().ends_with("bankshot");
    format!("{scheme}://{}", if is_link { HIDDEN } else { server })
}

/// Hides each stretch of characters that `belong` together and that `is_secret`.
fn hide_runs(word: &str, belongs: fn(char) -> bool, is_secret: fn(&str) -> bool) -> String {
    let pieces = word.split_inclusive(|c| !belongs(c)).flat_map(|piece| {
        let (run, end) = piece.split_at(piece.trim_end_matches(|c| !belongs(c)).len());
        [if is_secret(run) { HIDDEN } else { run }, end]
    });
    pieces.collect()
}

fn is_code(run: &str) -> bool {
    run.contains('-') && Invite::find(run).is_ok_and(|invite| invite.is_unmistakable())
}

fn is_address(run: &str) -> bool {
    let parses = |it: &str| it.parse::<IpAddr>().is_ok() || it.parse::<SocketAddr>().is_ok();
    let bare = run.trim_end_matches(['.', ':']);
    // The last is for one behind a label, as in `ip:192.0.2.7`.
    parses(bare) || bare.split_once(':').is_some_and(|(_, rest)| parses(rest))
}

#[cfg(test)]
mod tests {
    use bankshot_discovery::RoomCode;

    use super::*;

    #[test]
    fn secrets_go_and_the_rest_stays() {
        let key = "5f3a".repeat(16);
        let is_generated = |code: &String| RoomCode::chosen(code).is_err();
        let mut codes = ('0'..='9').chain('A'..='Z').map(|last| format!("K7Q-M2X-PA{last}"));
        let code = codes.find(is_generated).unwrap();
        for (text, redacted) in [
            (&*format!("key={key}, gone\n"), "key=[hidden], gone\n"),
            (&format!("try ({code})"), "try ([hidden])"),
            ("no room answers to the code friday: it", "no room answers to the code [hidden] it"),
            ("open bankshot://friday/", "open bankshot://[hidden]"),
            ("via http://ada:p/w@proxy.example:3128/x", "via http://proxy.example:3128"),
            ("at https://game.example/#join=friday", "at https://game.example"),
            ("from 192.0.2.7:4433, or Ip(192.0.2.8).", "from [hidden], or Ip([hidden])."),
            ("to [2001:db8::1]:80 or ip:192.0.2.7", "to [[hidden]]:80 or [hidden]"),
        ] {
            assert_eq!(redact(text), redacted);
        }
        let plain = "2026-01-02T03:04:05.678Z WARN iroh::address_lookup: 429 in 0.1.0, off-line\n";
        assert_eq!(redact(plain), plain);
    }
}
