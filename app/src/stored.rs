//! What the TOML files that the game keeps for a player have in common.

use std::{
    io,
    path::{Path, PathBuf},
};

use serde::de::DeserializeOwned;

use crate::{folders, platform};

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("cannot read {}: {cause}. The file is left as it is, and changes are not saved", path.display())]
    Unreadable { path: PathBuf, cause: String },
    #[error("cannot save {}: {cause}", path.display())]
    Unwritable { path: PathBuf, cause: io::Error },
}

/// A missing file is read as an empty one.
pub(crate) fn read<T>(
    path: &Path,
    max_kib: usize,
    parse: impl FnOnce(&str) -> Result<T, String>,
) -> Result<T, StoreError> {
    platform::read_text(path, max_kib)
        .map_err(|error| error.to_string())
        .and_then(|text| parse(&text.unwrap_or_default()))
        .map_err(|cause| StoreError::Unreadable { path: path.to_owned(), cause })
}

pub(crate) fn save(path: &Path, text: &str) -> Result<(), StoreError> {
    folders::save_text(path, text)
        .map_err(|cause| StoreError::Unwritable { path: path.to_owned(), cause })
}

/// Reads text that has this `format`, or names none.
pub(crate) fn parse<T: DeserializeOwned>(text: &str, format: i64) -> Result<T, String> {
    let explain = |error: toml::de::Error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        format!("line {}: {}", before.matches('\n').count() + 1, error.message().trim())
    };
    let table: toml::Table = toml::from_str(text).map_err(explain)?;
    if table.get("format").is_some_and(|given| given.as_integer() != Some(format)) {
        return Err(format!("this version of Bankshot reads only format {format}"));
    }
    toml::from_str(text).map_err(explain)
}
