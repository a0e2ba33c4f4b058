//! Packs as zips. A zip is read in memory, and none of its paths is ever used to write a file.

use std::io::{self, Cursor, Read};

use bankshot_content::MAX_TOTAL_BYTES;
use zip::{ZipArchive, ZipWriter, result::ZipError, write::SimpleFileOptions};

use super::incoming::{IncomingPack, MAX_ENTRIES, printable};
use crate::PackError;

/// Packed or unpacked. A zip may hold pictures and notes beside its content.
pub const MAX_ZIP_BYTES: usize = 4 * MAX_TOTAL_BYTES;
/// What each entry in a zip's directory starts with.
const ENTRY_SIGNATURE: &[u8] = b"PK\x01\x02";

pub fn read_zip(bytes: &[u8]) -> Result<IncomingPack, PackError> {
    // The directory takes several times its size in memory, so it is counted before it is read.
    let entries = bytes.windows(ENTRY_SIGNATURE.len()).filter(|it| *it == ENTRY_SIGNATURE);
    if bytes.len() > MAX_ZIP_BYTES || entries.count() > MAX_ENTRIES {
        return Err(PackError::TooLarge);
    }
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|_| PackError::NotAZip)?;
    let bad = |error: ZipError| PackError::BadZip(printable(&error.to_string()));
    let mut pack = IncomingPack::default();
    let (mut packed, mut unpacked) = (0_u64, 0_u64);
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(bad)?;
        // Some of Windows's own tools write backslashes.
        let path = entry.name().map_err(bad)?.replace('\\', "/");
        if leads_outside(&path) {
            return Err(PackError::LeadsOutside(printable(&path)));
        }
        if entry.is_symlink() {
            return Err(PackError::Link(printable(&path)));
        }
        // Entries can share their bytes, to be inflated again and again. One that understates
        // its size is cut off as it is read.
        packed = packed.saturating_add(entry.compressed_size());
        unpacked = unpacked.saturating_add(entry.size());
        if packed > bytes.len() as u64 || unpacked > MAX_ZIP_BYTES as u64 {
            return Err(PackError::TooLarge);
        }
        if !path.ends_with('/') {
            pack.add(&path, entry)?;
        }
    }
    Ok(pack)
}

/// On any system, whichever this one is.
fn leads_outside(path: &str) -> bool {
    let has_drive = matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    path.starts_with('/') || has_drive || path.split('/').any(|part| part == "..")
}

/// A zip that unpacks to one `folder`, of files by their paths within that.
pub fn write_zip(
    folder: &str,
    files: impl IntoIterator<Item = io::Result<(String, impl Read)>>,
) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        let (path, mut reader) = file?;
        zip.start_file(format!("{folder}/{path}"), SimpleFileOptions::default())?;
        io::copy(&mut reader, &mut zip)?;
    }
    Ok(zip.finish()?.into_inner())
}
