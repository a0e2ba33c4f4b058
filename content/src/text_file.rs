//! The one reader for every file that people edit: content, settings, a host's config and the rest.

use std::{
    collections::{HashMap, VecDeque},
    fs,
    io::{self, Read},
    path::Path,
};

use encoding_rs::UTF_8;

use crate::Problem;

/// Why a file gave no text.
#[derive(Debug, thiserror::Error)]
pub enum TextError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a file")]
    NotAFile,
    #[error("it is over the limit of {}", size_text(*max_bytes))]
    TooLarge { max_bytes: usize },
    /// The same bytes are other letters in each legacy code page, so none is guessed.
    #[error("line {line} is not UTF-8, so save the file as UTF-8")]
    NotUtf8 { line: usize },
    /// UTF-16 with no byte-order mark ends up here too.
    #[error("it is not a text file in UTF-8, so save it as UTF-8")]
    NotText,
}

impl TextError {
    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Io(error) if error.kind() == io::ErrorKind::NotFound)
    }

    /// As a problem with the file at `path`.
    pub fn problem(&self, path: &Path) -> Problem {
        const SAVE: &str = "save it as UTF-8, which an editor offers under Save As or Encoding";
        let (message, fix) = match self {
            Self::Io(error) => {
                (format!("cannot read this: {error}"), "check the path and its permissions")
            }
            Self::NotAFile => ("this is not a file".to_owned(), "use an ordinary .toml file"),
            Self::TooLarge { max_bytes } => (
                format!("this file is over the limit of {}", size_text(*max_bytes)),
                "make it smaller",
            ),
            Self::NotUtf8 { line } => (format!("line {line} of this file is not UTF-8"), SAVE),
            Self::NotText => ("this is not a text file in UTF-8".to_owned(), SAVE),
        };
        Problem::about(path.display().to_string(), message, fix)
    }
}

/// In KiB or MiB.
pub fn size_text(bytes: usize) -> String {
    match bytes >> 20 {
        0 => format!("{} KiB", bytes >> 10),
        mebibytes => format!("{mebibytes} MiB"),
    }
}

/// The text of a file, as [`decode_text`] gives it.
pub fn read_text(path: &Path, max_bytes: usize) -> Result<String, TextError> {
    decode_text(&read_bytes(path, max_bytes)?)
}

/// Text in UTF-8, or in what its byte-order mark says, with `\n` for every line end.
pub fn decode_text(bytes: &[u8]) -> Result<String, TextError> {
    Ok(plain(&decode(bytes)?))
}

/// What to save in place of the file at `path` so that it reads as `text`: UTF-8, with the line ends
/// that it has. A file that cannot be read is an error, since it must not be replaced.
pub fn text_to_save(path: &Path, max_bytes: usize, text: &str) -> Result<String, TextError> {
    match read_bytes(path, max_bytes) {
        Err(error) if error.is_missing() => Ok(text.to_owned()),
        bytes => Ok(spelled_like(text, &decode(&bytes?)?)),
    }
}

fn read_bytes(path: &Path, max_bytes: usize) -> Result<Vec<u8>, TextError> {
    // Opening a pipe would wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(TextError::NotAFile);
    }
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(max_bytes as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > max_bytes { Err(TextError::TooLarge { max_bytes }) } else { Ok(bytes) }
}

fn decode(bytes: &[u8]) -> Result<String, TextError> {
    let (text, _, is_malformed) = UTF_8.decode(bytes);
    // Windows' tools can leave a second mark at the start, and `copy` a Ctrl+Z at the end.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}']);
    if text.contains(|c: char| c.is_ascii_control() && !c.is_ascii_whitespace()) {
        return Err(TextError::NotText);
    }
    if is_malformed {
        let sound = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        return Err(TextError::NotUtf8 { line: plain(sound).matches('\n').count() + 1 });
    }
    Ok(text.to_owned())
}

fn plain(text: &str) -> String {
    if text.is_ascii() && !text.contains('\r') {
        return text.to_owned();
    }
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

#[cfg(test)]
mod tests {
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    fn utf_16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(order).collect()
    }

    #[test]
    fn a_byte_order_mark_is_honored_and_nothing_else_is_guessed() {
        let (text, marked) = ("a = 1\nb = 'Двор'\n", "\u{feff}a\u{a0}= 1\r\nb = 'Двор'\r\n");
        for bytes in
            [marked.into(), utf_16(marked, u16::to_le_bytes), utf_16(marked, u16::to_be_bytes)]
        {
            assert_eq!(decode_text(&bytes).unwrap(), text);
        }
        for (code_page, word) in
            [(WINDOWS_1251, "Двор"), (WINDOWS_1252, "Café"), (SHIFT_JIS, "中庭"), (GBK, "院子")]
        {
            let text = format!("a = 1\r\nb = '{word}'\r\n");
            let error = decode_text(&code_page.encode(&text).0).unwrap_err();
            assert!(matches!(error, TextError::NotUtf8 { line: 2 }), "{word}: {error}");
        }
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            assert!(matches!(decode_text(&utf_16(text, order)), Err(TextError::NotText)));
        }
    }

    #[test]
    fn changed_text_keeps_the_line_ends_and_the_other_lines_of_its_file() {
        let forms: [fn(&str) -> String; 4] = [
            |text| text.into(),
            |text| text.replace('\n', "\r\n").replacen('\r', "", 1),
            |text| text.replace('\n', "\r\n"),
            |text| text.replace('\n', "\r"),
        ];
        let text = "# Café\u{a0}!\nseats = 2\n";
        for form in forms {
            let changed = plain(&form(text)).replace('2', "16");
            assert_eq!(spelled_like(&changed, &form(text)), form(&text.replace('2', "16")));
        }
    }
}
