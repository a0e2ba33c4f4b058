//! Text out of a file's bytes, however an editor saved them, and back into the same form.

use std::collections::{HashMap, VecDeque};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

pub(crate) fn decode(bytes: &[u8]) -> String {
    // `decode` lets a byte-order mark overrule the guess, and removes it.
    let (text, _, _) = guess_encoding(bytes).decode(bytes);
    plain(text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}']))
}

fn plain(text: &str) -> String {
    text.replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        // Text copied from a web page has these, and nobody can see them to take them out.
        .replace(['\u{a0}', '\u{202f}'], " ")
}

/// `text` with the line ends of `original`. Each line that both have is spelled as it was.
fn spelled_like(text: &str, original: &str) -> String {
    let usual_end = ["\r\n", "\n", "\r"].into_iter().find(|end| original.contains(end));
    let mut spellings = HashMap::<_, VecDeque<_>>::new();
    for line in original.split_inclusive(if usual_end == Some("\r") { '\r' } else { '\n' }) {
        spellings.entry(plain(line)).or_default().push_back(line);
    }
    let spell = |line: &str| match spellings.get_mut(line).and_then(VecDeque::pop_front) {
        Some(as_it_was) => as_it_was.to_owned(),
        None => line.replace('\n', usual_end.unwrap_or("\n")),
    };
    text.split_inclusive('\n').map(spell).collect()
}

/// `text` in the encoding of `original`, with its byte-order mark and its line ends. Where that
/// encoding lacks a letter, it is UTF-8.
pub fn encode_like(text: &str, original: &[u8]) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(original).unwrap_or((guess_encoding(original), 0));
    let (mark, rest) = original.split_at(mark);
    let alike = spelled_like(text, &encoding.decode_without_bom_handling(rest).0);
    // encoding_rs reads UTF-16, but does not write it.
    let utf_16 = |order: fn(u16) -> [u8; 2]| alike.encode_utf16().flat_map(order).collect();
    let body: Vec<u8> = match encoding {
        _ if encoding == UTF_16LE => utf_16(u16::to_le_bytes),
        _ if encoding == UTF_16BE => utf_16(u16::to_be_bytes),
        _ => encoding.encode(&alike).0.into_owned(),
    };
    let bytes = [mark, &body].concat();
    if decode(&bytes) == text { bytes } else { alike.into_bytes() }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changed_text_is_saved_in_the_form_that_it_was_read_in() {
        let forms: [fn(&str) -> Vec<u8>; 8] = [
            |text| text.into(),
            |text| text.replace('\n', "\r\n").replacen('\r', "", 1).into(),
            |text| text.replace('\n', "\r\n").into(),
            |text| text.replace('\n', "\r").into(),
            |text| format!("\u{feff}{text}").into(),
            |text| WINDOWS_1252.encode(text).0.into(),
            |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ];
        let text = "# Café\u{a0}!\nseats = 2\n";
        for form in forms {
            let changed = decode(&form(text)).replace('2', "16");
            assert_eq!(encode_like(&changed, &form(text)), form(&text.replace('2', "16")));
        }
    }

    #[test]
    fn a_letter_that_the_encoding_lacks_is_not_lost() {
        assert_eq!(encode_like("# é 夕\n", b"# \xe9\r\n"), "# é 夕\r\n".as_bytes());
    }
}
