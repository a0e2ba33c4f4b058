//! Reads `settings.toml` so that a mistake costs only the setting that it is in.

use std::{cell::Cell, path::Path};

use bankshot_content::syntax_fix;
use bankshot_link::Region;
use serde::{Deserialize, de::DeserializeOwned};
use toml::{
    Spanned,
    de::{DeString, DeTable, DeValue, Deserializer},
};

use crate::{IgnoredKey, KeyError, StoreError, TomlError, toml_file};

pub const FILE_NAME: &str = "settings.toml";
pub const FORMAT: i64 = 1;
pub const MAX_FILE_KIB: usize = 64;
/// Each of these makes the file be read once more.
const MAX_BROKEN_LINES: usize = 20;
const MAX_KEYS: usize = 500;

thread_local! {
    /// serde's errors carry only text, so the cause of the last one travels beside it.
    static REFUSAL: Cell<Option<KeyError>> = const { Cell::new(None) };
}

/// For a `Deserialize` that refuses a value, so that [`parse`] can report `cause` as it is.
pub fn refuse<E: serde::de::Error>(cause: KeyError) -> E {
    let error = E::custom(&cause);
    REFUSAL.set(Some(cause));
    error
}

/// What could be made of the file.
#[derive(Debug)]
pub struct ParsedSettings<T> {
    pub settings: T,
    /// The dotted name and the line of each key that `T` did not refuse.
    pub keys: Vec<(Vec<String>, usize)>,
    pub ignored_keys: Vec<IgnoredKey>,
    /// The first line that is not TOML. Nothing can then be saved into the file.
    pub broken_line: Option<TomlError>,
}

/// The settings that matter to a player with no window.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct HeadlessSettings {
    pub name: String,
    pub appearance: String,
    pub palette: String,
    pub region: Option<Region>,
    pub direct: bool,
}

impl HeadlessSettings {
    pub fn read(folder: &Path) -> (Self, Option<StoreError>) {
        load(&folder.join(FILE_NAME), parse)
    }
}

/// All that can be read, with the defaults for the rest, and what is wrong with the file.
pub fn load<T: Default>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<ParsedSettings<T>, TomlError>,
) -> (T, Option<StoreError>) {
    match toml_file::read(path, MAX_FILE_KIB, parse) {
        Ok(ParsedSettings { settings, broken_line: Some(cause), .. }) => {
            (settings, Some(StoreError::Unreadable { path: path.to_owned(), cause }))
        }
        Ok(parsed) => (parsed.settings, StoreError::ignored(path, parsed.ignored_keys)),
        Err(problem) => (T::default(), Some(problem)),
    }
}

/// The error says why nothing at all can be read. Every field of `T` must have a default.
pub fn parse<T: DeserializeOwned + Default>(text: &str) -> Result<ParsedSettings<T>, TomlError> {
    let (text, broken_line) = without_broken_lines(text)?;
    toml_file::check_format(&text, FORMAT)?;
    let table = DeTable::parse(&text).map_err(|error| toml_file::explain(&text, &error))?;
    let mut keys = Vec::new();
    collect_keys(&[], table.into_inner(), &mut keys);
    if keys.len() > MAX_KEYS {
        return Err(TomlError::TooManyKeys(MAX_KEYS));
    }
    keys.sort_by_key(|key| key.value.span().start);

    let mut settings = T::default();
    let mut kept = DeTable::new();
    let mut refusals = Vec::new();
    let mut waiting: Vec<_> = keys.iter().collect();
    // A key may be refused only until a later one is in, as when two controls trade their bindings.
    loop {
        let count = waiting.len();
        refusals.clear();
        waiting.retain(|key| {
            REFUSAL.set(None);
            let trial = key.added_to(kept.clone());
            match T::deserialize(Deserializer::from(Spanned::new(0..0, trial.clone()))) {
                Ok(read) => {
                    settings = read;
                    kept = trial;
                }
                Err(error) => {
                    let other = || KeyError::Other(error.message().trim().to_owned());
                    refusals.push(REFUSAL.take().unwrap_or_else(other));
                }
            }
            !key.is_in(&kept)
        });
        if waiting.len() == count {
            break;
        }
    }

    let line = |key: &TomlEntry<'_>| toml_file::line_at(&text, key.value.span().start);
    let ignored_key = |(key, cause): (&&TomlEntry<'_>, KeyError)| IgnoredKey {
        line: line(key),
        key: key.names().join("."),
        cause,
    };
    let accepted = keys.iter().filter(|key| key.is_in(&kept));
    Ok(ParsedSettings {
        settings,
        keys: accepted.map(|key| (key.names(), line(key))).collect(),
        ignored_keys: waiting.iter().zip(refusals).map(ignored_key).collect(),
        broken_line,
    })
}

/// `text` with a blank for each line that is not TOML, and what is wrong with the first of them.
fn without_broken_lines(text: &str) -> Result<(String, Option<TomlError>), TomlError> {
    let mut lines: Vec<_> = text.split('\n').collect();
    let mut first = None;
    for _ in 0..MAX_BROKEN_LINES {
        let text = lines.join("\n");
        let Err(error) = DeTable::parse(&text) else { return Ok((text, first)) };
        let number = toml_file::line_at(&text, error.span().map_or(0, |span| span.start));
        let line = std::mem::take(&mut lines[number - 1]);
        let message = format!("{} ({})", error.message().trim(), syntax_fix(line));
        first.get_or_insert(TomlError::AtLine { line: number, message });
        // Without their heading, the keys below would be taken for those of another section.
        if line.trim_start().starts_with('[') {
            lines.truncate(number);
        }
    }
    Err(first.expect("every pass has found a broken line"))
}

/// One value, with the names of the tables that it is in and then its own.
struct TomlEntry<'a> {
    path: Vec<Spanned<DeString<'a>>>,
    value: Spanned<DeValue<'a>>,
}

fn collect_keys<'a>(
    around: &[Spanned<DeString<'a>>],
    table: DeTable<'a>,
    keys: &mut Vec<TomlEntry<'a>>,
) {
    for (name, value) in table {
        let path = [around, &[name]].concat();
        let span = value.span();
        match value.into_inner() {
            DeValue::Table(inner) => collect_keys(&path, inner, keys),
            value => keys.push(TomlEntry { path, value: Spanned::new(span, value) }),
        }
    }
}

impl<'a> TomlEntry<'a> {
    fn names(&self) -> Vec<String> {
        self.path.iter().map(|name| name.get_ref().to_string()).collect()
    }

    fn added_to(&self, mut root: DeTable<'a>) -> DeTable<'a> {
        let Some((own, around)) = self.path.split_last() else { return root };
        let table = around.iter().try_fold(&mut root, |table, name| {
            let empty = || Spanned::new(name.span(), DeValue::Table(DeTable::new()));
            match table.entry(name.clone()).or_insert_with(empty).get_mut() {
                DeValue::Table(inner) => Some(inner),
                _ => None,
            }
        });
        table.and_then(|table| table.insert(own.clone(), self.value.clone()));
        root
    }

    fn is_in(&self, root: &DeTable<'a>) -> bool {
        let Some((own, around)) = self.path.split_last() else { return false };
        let table =
            around.iter().try_fold(root, |table, name| table.get(name)?.get_ref().as_table());
        table.is_some_and(|table| table.contains_key(own))
    }
}
