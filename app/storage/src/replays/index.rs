//! The list of the replays that this game recorded, in the order that they came. A file's name cannot
//! tell that, since a friend's replays are named just the same.

use std::{
    io::{self, Read},
    path::Path,
};

use crate::files;

/// About 100,000 recordings.
const MAX_BYTES: u64 = 8 << 20;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct IndexEntry {
    pub(super) name: String,
    /// Known once it is finished. A file of another size is someone else's of the same match.
    pub(super) bytes: Option<u64>,
}

impl IndexEntry {
    pub(super) fn matches_size(&self, bytes: u64) -> bool {
        self.bytes.is_none_or(|own| own == bytes)
    }
}

/// The oldest first. What cannot be read is not listed, and so is never deleted.
pub(super) fn read(path: &Path) -> Vec<IndexEntry> {
    let mut bytes = Vec::new();
    let read = files::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes));
    if read.is_ok() { parse(&bytes) } else { Vec::new() }
}

pub(super) fn change(path: &Path, edit: impl FnOnce(&mut Vec<IndexEntry>)) -> io::Result<()> {
    let line = |IndexEntry { name, bytes }: &IndexEntry| match bytes {
        Some(bytes) => format!("{name} {bytes}\n"),
        None => format!("{name}\n"),
    };
    files::rewrite(path, MAX_BYTES, |old| {
        let mut entries = parse(old);
        edit(&mut entries);
        entries.iter().map(line).collect()
    })
}

fn parse(bytes: &[u8]) -> Vec<IndexEntry> {
    let entry = |line: &str| {
        let mut words = line.split_whitespace();
        let name = words.next()?.to_owned();
        Some(IndexEntry { name, bytes: words.next().map(str::parse).transpose().ok()? })
    };
    String::from_utf8_lossy(bytes).lines().filter_map(entry).collect()
}
