//! The file, as `docs/replays.md` describes it.
//!
//! All of this is frozen. A later release may add kinds of chunk, subjects of tracks and columns at
//! the end of a row, which this one skips. Anything else needs a new [`VERSION`]. Version 2 only adds
//! to version 1, so one reader serves both.

pub(crate) mod records;
pub(crate) mod tracks;

use std::io::{self, Read};

use bankshot_content::MAX_FILES;
use serde::{Serialize, de::DeserializeOwned};

use crate::ReplayError;

pub const VERSION: u16 = 2;
/// What a file begins with: a word, and then the version.
pub const PREAMBLE: [u8; 12] = {
    let (mut bytes, version) = (*b"BANKSHOT\x1aR__", VERSION.to_le_bytes());
    bytes[10] = version[0];
    bytes[11] = version[1];
    bytes
};

pub(crate) const TITLE: u8 = b'T';
pub(crate) const CONTENT: u8 = b'C';
pub(crate) const MAP: u8 = b'M';
pub(crate) const STATES: u8 = b'S';
pub(crate) const EVENTS: u8 = b'E';
pub(crate) const OUTCOME: u8 = b'O';

/// A reader takes a file to end where it passes either of these.
pub const MAX_FILE_BYTES: u64 = 96 << 20;
pub(crate) const MAX_CHUNKS: usize = 1 << 16;
/// The most arenas in one file after the first, and the most text that they have together.
pub(crate) const MAX_MAPS: usize = 128;
pub(crate) const MAX_MAP_BYTES: usize = 9 << 20;
const MAX_BODY_BYTES: usize = 4 << 20;
const MAX_CONTENT_BYTES: usize = 9 << 20;
const COMPRESSION_LEVEL: u8 = 6;

/// One part of a file, before it is compressed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chunk {
    pub kind: u8,
    /// How far the recording has got, in ticks from its start.
    pub ticks: u32,
    pub body: Vec<u8>,
}

impl Chunk {
    pub(crate) fn new(kind: u8, ticks: u32, record: &impl Serialize) -> Self {
        let body = postcard::to_stdvec(record).expect("records have no sequence of unknown length");
        Self { kind, ticks, body }
    }

    /// As it stands in a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let packed = miniz_oxide::deflate::compress_to_vec(&self.body, COMPRESSION_LEVEL);
        let numbers = [self.ticks, packed.len() as u32, checksum(self.kind, self.ticks, &packed)];
        [&[self.kind], numbers.map(u32::to_le_bytes).as_flattened(), &packed].concat()
    }

    pub(crate) fn decode<T: DeserializeOwned>(&self) -> Option<T> {
        postcard::from_bytes(&self.body).ok()
    }
}

fn checksum(kind: u8, ticks: u32, packed: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for bytes in [&[kind][..], &ticks.to_le_bytes(), packed] {
        hasher.update(bytes);
    }
    hasher.finalize()
}

/// What stands before each chunk's body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ChunkHeader {
    pub(crate) kind: u8,
    pub(crate) ticks: u32,
    pub(crate) length: u32,
    checksum: u32,
}

impl ChunkHeader {
    pub(crate) const BYTES: usize = 13;

    /// There is none at the end of the file.
    pub(crate) fn read(file: &mut impl Read) -> io::Result<Option<Self>> {
        let Some([kind, numbers @ ..]) = read_array::<{ Self::BYTES }>(file)? else {
            return Ok(None);
        };
        let [ticks, length, checksum] =
            std::array::from_fn(|index| u32::from_le_bytes(numbers.as_chunks().0[index]));
        Ok(Some(Self { kind, ticks, length, checksum }))
    }

    /// The body that follows, unless it is cut off or damaged.
    pub(crate) fn read_body(self, file: &mut impl Read) -> io::Result<Option<CompressedChunk>> {
        let mut bytes = Vec::new();
        file.take(u64::from(self.length).min(MAX_FILE_BYTES)).read_to_end(&mut bytes)?;
        let is_sound = checksum(self.kind, self.ticks, &bytes) == self.checksum;
        let chunk = CompressedChunk { kind: self.kind, ticks: self.ticks, bytes: bytes.into() };
        Ok(is_sound.then_some(chunk))
    }
}

/// A chunk that is still compressed.
#[derive(Debug)]
pub(crate) struct CompressedChunk {
    pub(crate) kind: u8,
    pub(crate) ticks: u32,
    bytes: Box<[u8]>,
}

impl CompressedChunk {
    pub(crate) fn read(file: &mut impl Read) -> io::Result<Option<Self>> {
        ChunkHeader::read(file)?.map_or(Ok(None), |header| header.read_body(file))
    }

    pub(crate) fn unpack(&self) -> Option<Chunk> {
        let limit = if self.kind == CONTENT { MAX_CONTENT_BYTES } else { MAX_BODY_BYTES };
        let body = miniz_oxide::inflate::decompress_to_vec_with_limit(&self.bytes, limit).ok()?;
        // A list of files takes far more memory than its encoding, which begins with their number.
        let is_too_long = self.kind == CONTENT
            && postcard::take_from_bytes(&body).is_ok_and(|(files, _)| MAX_FILES < files);
        (!is_too_long).then_some(Chunk { kind: self.kind, ticks: self.ticks, body })
    }
}

/// Gives the version.
pub(crate) fn read_preamble(file: &mut impl Read) -> Result<u16, ReplayError> {
    let Some([word @ .., low, high]) = read_array::<{ PREAMBLE.len() }>(file)? else {
        return Err(ReplayError::NotAReplay);
    };
    match u16::from_le_bytes([low, high]) {
        version if version == 0 || !PREAMBLE.starts_with(&word) => Err(ReplayError::NotAReplay),
        version @ ..=VERSION => Ok(version),
        newer => Err(ReplayError::Newer(newer)),
    }
}

/// The record in the next chunk, which must be of this kind.
pub(crate) fn expect<T: DeserializeOwned>(
    file: &mut impl Read,
    kind: u8,
) -> Result<T, ReplayError> {
    let packed = CompressedChunk::read(file)?.filter(|packed| packed.kind == kind);
    packed.and_then(|packed| packed.unpack()?.decode()).ok_or(ReplayError::Empty)
}

fn read_array<const N: usize>(file: &mut impl Read) -> io::Result<Option<[u8; N]>> {
    let mut bytes = [0; N];
    match file.read_exact(&mut bytes) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(None),
        outcome => outcome.map(|()| Some(bytes)),
    }
}
