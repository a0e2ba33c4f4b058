//! A bundle as one line of letters and digits, which a chat neither formats nor breaks.
//!
//! After [`PREFIX`] comes base32 of:
//!
//! | bytes | hold |
//! |---|---|
//! | 1 | the format's version |
//! | 2 | the length of the body |
//! | 2 | the low half of the CRC-32 of those three, so that a changed length is not taken for a cut |
//! | the body | `FOLDER/ID`, a newline, the text and a zero byte for each file, the main one last; deflated |
//! | 4 | the CRC-32 of the body |
//!
//! Numbers are little-endian.

use bankshot_content::{ContentKind, MAX_FILE_BYTES, SourceFile, Sources, decode_text};
use data_encoding::BASE32_NOPAD;
use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};

use crate::{Bundle, bundle::MAX_BUNDLED_FILES};

const PREFIX: &str = "bshare";
const VERSION: u8 = 1;
const HEADER_BYTES: usize = 5;
const HEADER_CHARS: usize = 8;
const CHECKSUM_BYTES: usize = 4;
const MAX_INFLATED_BYTES: usize = MAX_FILE_BYTES;
const COMPRESSION_LEVEL: u8 = 9;
/// Text may have the prefix many times over.
const MAX_CANDIDATES: usize = 16;
/// More than the longest code with a message around it.
pub const MAX_CODE_BYTES: usize = 256 * 1024;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    #[error("there is no share code in that text; one starts with {PREFIX}")]
    NotFound,
    #[error("the share code is cut short; copy all of it again")]
    CutShort,
    #[error("the share code was changed on its way; copy it again")]
    Changed,
    #[error("the share code is from a newer Bankshot; update the game")]
    Newer,
    #[error("the share code holds something other than the game's files")]
    NotContent,
    #[error("that text has too many share codes; paste fewer at a time")]
    TooMany,
    #[error("it is too large for a share code; send it as a pack")]
    TooLarge,
}

impl Bundle {
    pub fn to_code(&self) -> Result<String, CodeError> {
        Ok(format!("{PREFIX}{}", BASE32_NOPAD.encode(&self.to_bytes()?).to_ascii_lowercase()))
    }

    /// The first that [`find_all`](Self::find_all) gives.
    pub fn find(text: &str) -> Result<Self, CodeError> {
        Self::find_all(text).map(|mut bundles| bundles.swap_remove(0))
    }

    /// Every code in a message or a link, of which there must be one. They may be in capitals, or
    /// broken over lines. One that is damaged refuses them all, so that none is silently missed.
    pub fn find_all(text: &str) -> Result<Vec<Self>, CodeError> {
        let text = text[..text.floor_char_boundary(MAX_CODE_BYTES)].to_ascii_uppercase();
        let (mut bundles, mut refusal) = (Vec::new(), CodeError::NotFound);
        let starts = text.match_indices(&PREFIX.to_ascii_uppercase()).collect::<Vec<_>>();
        if starts.len() > MAX_CANDIDATES {
            return Err(CodeError::TooMany);
        }
        for (start, prefix) in starts {
            let rest = &text[start + prefix.len()..];
            match read_letters(rest).and_then(|bytes| Self::from_bytes(&bytes)) {
                Ok(bundle) if bundles.contains(&bundle) => {}
                Ok(bundle) => bundles.push(bundle),
                Err(error) if starts_with_header(rest) => return Err(error),
                // It may be only a word about codes. The last is the likeliest to be one.
                Err(error) => refusal = error,
            }
        }
        if bundles.is_empty() { Err(refusal) } else { Ok(bundles) }
    }

    /// What a code spells.
    pub fn to_bytes(&self) -> Result<Vec<u8>, CodeError> {
        let mut listing = String::new();
        for SourceFile { kind, id, text, .. } in self.files() {
            listing += &format!("{}/{id}\n{text}\0", kind.folder());
        }
        if listing.len() > MAX_INFLATED_BYTES {
            return Err(CodeError::TooLarge);
        }
        Self::frame(listing.as_bytes())
    }

    /// Deflates a listing of files, and adds the header and the checksum.
    pub fn frame(listing: &[u8]) -> Result<Vec<u8>, CodeError> {
        let body = compress_to_vec(listing, COMPRESSION_LEVEL);
        let [low, high] = u16::try_from(body.len()).map_err(|_| CodeError::TooLarge)?.to_le_bytes();
        let start = [VERSION, low, high];
        Ok([&start[..], &checksum(&start)[..2], &body, &checksum(&body)].concat())
    }

    /// The files are as their maker wrote them: whoever plays them checks them first.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, CodeError> {
        let length = whole_length(bytes)?;
        let rest = bytes.get(HEADER_BYTES..length).ok_or(CodeError::CutShort)?;
        let (body, sum) = rest.split_at(rest.len() - CHECKSUM_BYTES);
        if sum != checksum(body) {
            return Err(CodeError::Changed);
        }
        let listing = decompress_to_vec_with_limit(body, MAX_INFLATED_BYTES);
        listing.ok().and_then(|it| read_listing(&it)).ok_or(CodeError::NotContent)
    }
}

fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    crc32fast::hash(bytes).to_le_bytes()
}

/// How many bytes there are in all, by the header.
fn whole_length(bytes: &[u8]) -> Result<usize, CodeError> {
    let header: &[u8; HEADER_BYTES] = bytes.first_chunk().ok_or(CodeError::CutShort)?;
    let (start, sum) = header.split_at(3);
    if sum != &checksum(start)[..2] {
        return Err(CodeError::Changed);
    }
    if start[0] != VERSION {
        return Err(CodeError::Newer);
    }
    Ok(HEADER_BYTES + usize::from(u16::from_le_bytes([start[1], start[2]])) + CHECKSUM_BYTES)
}

fn starts_with_header(text: &str) -> bool {
    let header = text.as_bytes().get(..HEADER_CHARS).and_then(|it| BASE32_NOPAD.decode(it).ok());
    header.is_some_and(|header| whole_length(&header) != Err(CodeError::Changed))
}

/// The bytes of the code that `text` begins with, after its prefix.
fn read_letters(text: &str) -> Result<Vec<u8>, CodeError> {
    /// What mail and chat programs put into a long word, besides white space.
    const BREAKS: [char; 5] = ['>', '\u{ad}', '\u{200b}', '\u{2060}', '\u{feff}'];
    let unbroken = text.chars().filter(|c| !c.is_whitespace() && !BREAKS.contains(c));
    let letters: Vec<u8> =
        unbroken.map_while(|c| c.is_ascii_alphanumeric().then_some(c as u8)).collect();
    // Words that follow a cut code would otherwise pass for the rest of it, and so for a change.
    let first_word = text.split([' ', '\t']).next().unwrap_or_default();
    let sure_count =
        letters.len().min(first_word.chars().filter(char::is_ascii_alphanumeric).count());
    let refusal = |count| if sure_count < count { CodeError::CutShort } else { CodeError::Changed };
    let decode = |count| BASE32_NOPAD.decode(letters.get(..count)?).ok();

    let length = match decode(HEADER_CHARS).map(|header| whole_length(&header)) {
        None | Some(Err(CodeError::Changed)) => return Err(refusal(HEADER_CHARS)),
        Some(length) => length?,
    };
    let count = BASE32_NOPAD.encode_len(length);
    let bytes = decode(count).ok_or(refusal(count))?;
    let (body, sum) = bytes[HEADER_BYTES..].split_at(length - HEADER_BYTES - CHECKSUM_BYTES);
    if sum == checksum(body) { Ok(bytes) } else { Err(refusal(count)) }
}

fn read_listing(listing: &[u8]) -> Option<Bundle> {
    let (mut sources, mut main) = (Sources::default(), None);
    for entry in listing.strip_suffix(&[0])?.split(|&byte| byte == 0).take(MAX_BUNDLED_FILES) {
        let entry = decode_text(entry).ok()?;
        let (path, text) = entry.split_once('\n')?;
        let (folder, id) = path.split_once('/')?;
        let kind = ContentKind::from_folder(folder).filter(|&kind| Bundle::can_hold(kind))?;
        let file = SourceFile::new(kind, id, text);
        sources.lay(file.clone()).ok()?;
        main = Some(file);
    }
    // This drops any file that the main one does not need.
    Some(Bundle::gather(&main?, &sources))
}
