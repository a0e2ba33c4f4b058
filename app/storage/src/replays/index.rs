//! The list of the replays that this game recorded, in the order that they came. A file's name cannot
//! tell that, since a friend's replays are named just the same.

use std::{
    fs::File,
    io::{self, Read, Seek, Write},
    path::Path,
};

/// About 100,000 recordings.
const MAX_BYTES: u64 = 8 << 20;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct IndexEntry {
    pub(super) name: String,
    /// Known once it is finished. A file of another size is someone else's of the same match.
    pub(super) bytes: Option<u64>,
}

impl IndexEntry {
    pub(super) fn fits(&self, bytes: u64) -> bool {
        self.bytes.is_none_or(|own| own == bytes)
    }
}

/// The oldest first. What cannot be read is not listed, and so is never deleted.
pub(super) fn read(path: &Path) -> Vec<IndexEntry> {
    if !path.is_file() {
        return Vec::new();
    }
    File::open(path).and_then(|file| parse(&file)).unwrap_or_default()
}

/// Other copies of the game wait meanwhile.
pub(super) fn change(path: &Path, edit: impl FnOnce(&mut Vec<IndexEntry>)) -> io::Result<()> {
    let mut file =
        File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    if !file.metadata()?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    // Where there are no locks, as on Android, there is only one copy.
    file.lock().ok();
    let mut entries = parse(&file)?;
    edit(&mut entries);
    let line = |IndexEntry { name, bytes }: &IndexEntry| match bytes {
        Some(bytes) => format!("{name} {bytes}\n"),
        None => format!("{name}\n"),
    };
    let text: String = entries.iter().map(line).collect();
    // In place, since the lock belongs to this very file.
    file.rewind()?;
    file.write_all(text.as_bytes())?;
    file.set_len(text.len() as u64)
}

fn parse(file: &File) -> io::Result<Vec<IndexEntry>> {
    let mut bytes = Vec::new();
    file.take(MAX_BYTES).read_to_end(&mut bytes)?;
    let entry = |line: &str| {
        let mut words = line.split_whitespace();
        let name = words.next()?.to_owned();
        Some(IndexEntry { name, bytes: words.next().map(str::parse).transpose().ok()? })
    };
    Ok(String::from_utf8_lossy(&bytes).lines().filter_map(entry).collect())
}
