//! Local storage in place of files.

use std::{convert::Infallible, fmt::Display, io, path::Path};

use bankshot_content::{Kind, MAX_FILE_BYTES, SourceFile, TextError, decode_text};
use bankshot_link::Identity;

use super::page;
use crate::folders::Folders;

pub(crate) const STORED_CONTENT: Option<fn() -> Vec<SourceFile>> = Some(stored_content);

pub(crate) fn read_text(path: &Path, max_kib: usize) -> Result<Option<String>, TextError> {
    let (stored, max_bytes) = (page::load(&path.to_string_lossy()), max_kib * 1024);
    match stored.map_err(|refusal| io::Error::other(refusal.cause()))? {
        Some(text) if text.len() > max_bytes => Err(TextError::TooLarge { max_bytes }),
        text => text.map(|text| decode_text(text.as_bytes())).transpose(),
    }
}

pub(crate) fn read_content(path: &Path, kind: Kind) -> Option<SourceFile> {
    let text = read_text(path, MAX_FILE_BYTES / 1024).ok()??;
    let file = SourceFile::new(kind, path.file_stem()?.to_str()?, &text);
    Some(SourceFile { path: Some(path.display().to_string()), ..file })
}

fn stored_content() -> Vec<SourceFile> {
    let packs = Folders::find().map(|folders| folders.packs()).unwrap_or_default();
    let read =
        |path: &Path| read_content(path, Kind::from_folder(path.parent()?.file_name()?.to_str()?)?);
    let keys = page::stored_keys().unwrap_or_default();
    keys.iter().map(Path::new).filter(|path| path.starts_with(&packs)).filter_map(read).collect()
}

pub(crate) fn exists(path: &Path) -> bool {
    page::load(&path.to_string_lossy()).is_ok_and(|text| text.is_some())
}

pub(crate) fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let text = str::from_utf8(bytes).map_err(io::Error::other)?;
    page::store(&path.to_string_lossy(), text).map_err(|refusal| io::Error::other(refusal.cause()))
}

/// Only the page's own site can read its storage.
pub(crate) fn save_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    save(path, bytes)
}

pub(crate) fn save_text(path: &Path, text: &str) -> io::Result<()> {
    save(path, text.as_bytes())
}

pub(crate) fn claim_identity(_folder: &Path) -> Result<Identity, Infallible> {
    let secret = page::tab_secret().try_into();
    Ok(secret.map_or_else(|_| Identity::ephemeral(), |secret| Identity::from_secret(&secret)))
}

pub(crate) fn write_result(text: impl Display) {
    page::log(&text.to_string());
}

pub(crate) fn write_note(text: impl Display) {
    page::info(&text.to_string());
}
