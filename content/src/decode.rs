//! Text out of a file's bytes, however an editor saved them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

pub(crate) fn decode(bytes: &[u8]) -> String {
    // `decode` lets a byte-order mark overrule the guess, and removes it.
    let (text, _, _) = guess_encoding(bytes).decode(bytes);
    text.trim_start_matches('\u{feff}')
        .trim_end_matches(['\0', '\u{1a}'])
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        // Text copied from a web page has these, and nobody can see them to take them out.
        .replace(['\u{a0}', '\u{202f}'], " ")
}

/// TOML starts with an ASCII character, so a zero beside it gives UTF-16 away.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [0, _, ..] => UTF_16BE,
        [_, 0, ..] => UTF_16LE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}
