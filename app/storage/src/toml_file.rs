//! What the TOML files that the game keeps for a player have in common.

use std::{
    io,
    path::{Path, PathBuf},
};

use bankshot_rules::clean_text;
use serde::de::DeserializeOwned;

use crate::files;

const MAX_MISTAKES_SHOWN: usize = 20;
const MAX_MISTAKE_CHARS: usize = 300;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("cannot read {}: {cause}. The file is left as it is, and changes are not saved", path.display())]
    Unreadable { path: PathBuf, cause: String },
    #[error("cannot save {}: {cause}", path.display())]
    Unwritable { path: PathBuf, cause: io::Error },
    /// The rest of the file holds, and saving works. It is shown as one line for each mistake.
    #[error("{}", describe(path, ignored_keys))]
    Ignored { path: PathBuf, ignored_keys: Vec<IgnoredKey> },
}

impl StoreError {
    pub fn ignored(path: &Path, mut ignored_keys: Vec<IgnoredKey>) -> Option<Self> {
        ignored_keys.sort_by_key(|ignored_key| ignored_key.line);
        (!ignored_keys.is_empty()).then(|| Self::Ignored { path: path.to_owned(), ignored_keys })
    }
}

/// A key whose value cannot be used.
#[derive(Clone, Debug, PartialEq)]
pub struct IgnoredKey {
    pub line: usize,
    pub key: String,
    pub cause: String,
}

fn describe(path: &Path, ignored_keys: &[IgnoredKey]) -> String {
    let file = path.file_name().unwrap_or_default().display();
    let line = |IgnoredKey { line, key, cause }: &IgnoredKey| {
        let said = format!("`{key}` on line {line} of {file} is ignored: {cause}");
        clean_text(&said, MAX_MISTAKE_CHARS)
    };
    ignored_keys.iter().take(MAX_MISTAKES_SHOWN).map(line).collect::<Vec<_>>().join("\n")
}

/// A missing file is read as an empty one.
pub fn read<T>(
    path: &Path,
    max_kib: usize,
    parse: impl FnOnce(&str) -> Result<T, String>,
) -> Result<T, StoreError> {
    files::read_text(path, max_kib)
        .map_err(|error| error.to_string())
        .and_then(|text| parse(&text.unwrap_or_default()))
        .map_err(|cause| StoreError::Unreadable { path: path.to_owned(), cause })
}

pub fn save(path: &Path, text: &str) -> Result<(), StoreError> {
    files::save_text(path, text)
        .map_err(|cause| StoreError::Unwritable { path: path.to_owned(), cause })
}

/// Reads text that has this `format`, or names none.
pub fn parse<T: DeserializeOwned>(text: &str, format: i64) -> Result<T, String> {
    check_format(text, format)?;
    toml::from_str(text).map_err(|error| explain(text, &error))
}

pub fn check_format(text: &str, format: i64) -> Result<(), String> {
    let table = toml::de::DeTable::parse(text).map_err(|error| explain(text, &error))?;
    let Some(given) = table.get_ref().get("format") else { return Ok(()) };
    let line = line_at(text, given.span().start);
    match given.get_ref().as_integer() {
        Some(given) if given.as_str().parse() == Ok(format) => Ok(()),
        Some(_) => Err(format!("this version of Bankshot reads only format {format}")),
        None => Err(format!("line {line}: write `format = {format}`, without quotes")),
    }
}

fn explain(text: &str, error: &toml::de::Error) -> String {
    let line = line_at(text, error.span().map_or(0, |span| span.start));
    format!("line {line}: {}", error.message().trim())
}

/// The line that has this byte, counted from 1.
pub fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}
