//! What the TOML files that the game keeps for a player have in common.

use std::path::Path;

use bankshot_content::{KeyShape, ValueShape};
use serde::de::DeserializeOwned;

use crate::{StoreError, TomlError, files};

/// A missing file is read as an empty one.
pub fn read<T>(
    path: &Path,
    max_kib: usize,
    parse: impl FnOnce(&str) -> Result<T, TomlError>,
) -> Result<T, StoreError> {
    files::read_text(path, max_kib)
        .map_err(TomlError::from)
        .and_then(|text| parse(&text.unwrap_or_default()))
        .map_err(|cause| StoreError::Unreadable { path: path.to_owned(), cause })
}

pub fn save(path: &Path, text: &str) -> Result<(), StoreError> {
    files::save_text(path, text)
        .map_err(|cause| StoreError::Unwritable { path: path.to_owned(), cause })
}

/// Reads text that has this `format`, or names none.
pub fn parse<T: DeserializeOwned>(text: &str, format: i64) -> Result<T, TomlError> {
    check_format(text, format)?;
    toml::from_str(text).map_err(|error| explain(text, &error))
}

pub fn check_format(text: &str, format: i64) -> Result<(), TomlError> {
    let table = toml::de::DeTable::parse(text).map_err(|error| explain(text, &error))?;
    let Some(given) = table.get_ref().get("format") else { return Ok(()) };
    let line = line_at(text, given.span().start);
    let message = format!("write `format = {format}`, without quotes");
    match given.get_ref().as_integer() {
        Some(given) if given.as_str().parse() == Ok(format) => Ok(()),
        Some(_) => Err(TomlError::OtherFormat(format)),
        None => Err(TomlError::AtLine { line, message }),
    }
}

pub(crate) fn explain(text: &str, error: &toml::de::Error) -> TomlError {
    let line = line_at(text, error.span().map_or(0, |span| span.start));
    TomlError::AtLine { line, message: error.message().trim().to_owned() }
}

/// The line that has this byte, counted from 1.
pub fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

/// The `format` key, of a file whose newest format is `newest`.
pub fn format_key(newest: i64) -> KeyShape {
    KeyShape::new("format", "The version of the file's format.", ValueShape::whole(1..=newest))
}
