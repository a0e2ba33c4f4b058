//! Loads `settings.toml`, and saves changes into it.

use std::path::{Path, PathBuf};

use bankshot_content::{Content, ContentKind, FileShape, HasShape, nearest};
use bankshot_storage::{
    IgnoredKey, KeyError, StoreError, TomlError, files,
    settings_file::{self, FILE_NAME, FORMAT, MAX_FILE_KIB, ParsedSettings},
    toml_file,
};
use icu_normalizer::ComposingNormalizerBorrowed;
use toml::Table;
use toml_edit::{DocumentMut, Item, TableLike};

use crate::Preferences;

#[derive(Clone, Debug)]
pub struct PreferencesFile {
    path: PathBuf,
}

impl PreferencesFile {
    pub fn in_folder(folder: &Path) -> Self {
        Self { path: folder.join(FILE_NAME) }
    }

    /// All that can be read, with the defaults for the rest, and what is wrong with the file.
    pub fn load(&self) -> (Preferences, Option<StoreError>) {
        settings_file::load(&self.path, parse)
    }

    /// As [`load`](Self::load), and also reports ids that are a misspelling of one in `content`.
    pub fn load_checked(&self, content: &Content) -> (Preferences, Option<StoreError>) {
        settings_file::load(&self.path, |text| {
            let mut parsed = parse(text)?;
            let Preferences { appearance, palette, track, .. } = &parsed.settings;
            for (path, line) in &parsed.keys {
                let key = path.join(".");
                let meant = match &*key {
                    "appearance" => meant_id(appearance, ContentKind::Appearance, content),
                    "palette" => meant_id(palette, ContentKind::Palette, content),
                    "track" => meant_id(track, ContentKind::Music, content),
                    _ => None,
                };
                if let Some(id) = meant {
                    let cause = KeyError::Misspelled(id.into());
                    parsed.ignored_keys.push(IgnoredKey { line: *line, key, cause });
                }
            }
            Ok(parsed)
        })
    }

    pub fn exists(&self) -> bool {
        files::exists(&self.path)
    }

    /// Changes only the keys that differ from `old` to `new`, in the file as it is now. Comments and
    /// ignored keys survive, and so do the changes of an editor or of another copy of the game.
    pub fn save(&self, old: &Preferences, new: &Preferences) -> Result<(), StoreError> {
        let mut document = toml_file::read(&self.path, MAX_FILE_KIB, |text| {
            toml_file::check_format(text, FORMAT)?;
            text.parse::<DocumentMut>().map_err(|error| {
                let line = toml_file::line_at(text, error.span().map_or(0, |span| span.start));
                TomlError::AtLine { line, message: error.message().to_owned() }
            })
        })?;
        revise(&mut document, old, new);
        toml_file::save(&self.path, &document.to_string())
    }
}

pub fn parse(text: &str) -> Result<ParsedSettings<Preferences>, TomlError> {
    let mut parsed = settings_file::parse::<Preferences>(text)?;
    // Whatever was read is written out again, so a key that is not was passed over.
    let mut known = vec!["format".to_owned()];
    let language = Some(String::new());
    let reduce_motion = Some(false);
    let full = Preferences { language, reduce_motion, ..parsed.settings.clone() };
    dotted_keys("", &Table::try_from(full).expect("plain data serializes"), &mut known);
    for (path, line) in &parsed.keys {
        let key = path.join(".");
        if !known.contains(&key) || path.iter().any(|name| name.contains('.')) {
            parsed.ignored_keys.push(IgnoredKey { line: *line, cause: unknown(&key, &known), key });
        }
    }
    Ok(parsed)
}

/// What the file may hold.
pub fn shape() -> FileShape {
    let mut keys = Preferences::shape().into_keys();
    keys.push(toml_file::format_key(FORMAT));
    let defaults = Table::try_from(Preferences::default()).expect("plain data serializes");
    FileShape::from(keys).with_defaults(&defaults)
}

/// The id that `typed` misspells. One that is like no other may well be a host's, or a removed pack's.
fn meant_id<'a>(typed: &str, kind: ContentKind, content: &'a Content) -> Option<&'a str> {
    if typed.is_empty() || content.sources.get(kind, typed.trim()).is_some() {
        return None;
    }
    let known = content.sources.files().filter(|file| file.kind == kind).map(|file| &*file.id);
    // An input method types full-width letters.
    nearest(&ComposingNormalizerBorrowed::new_nfkc().normalize(typed), known)
}

fn dotted_keys(prefix: &str, table: &Table, keys: &mut Vec<String>) {
    for (name, value) in table {
        match value.as_table() {
            Some(inner) => dotted_keys(&format!("{prefix}{name}."), inner, keys),
            None => keys.push(format!("{prefix}{name}")),
        }
    }
}

/// What to say of a key that is not among those `known`.
fn unknown(key: &str, known: &[String]) -> KeyError {
    fn own_name(key: &str) -> &str {
        key.rsplit('.').next().unwrap_or(key)
    }
    let known = || known.iter().map(String::as_str);
    let elsewhere = || known().find(|other| own_name(other) == own_name(key));
    match nearest(key, known()).or_else(elsewhere).map(|meant| (meant, meant.rsplit_once('.'))) {
        Some((_, Some((section, name)))) => {
            KeyError::BelongsInSection { name: name.into(), section: section.into() }
        }
        Some((name, None)) if key.contains('.') => KeyError::BelongsAtTop(name.into()),
        Some((name, None)) => KeyError::Misspelled(name.into()),
        None => KeyError::Unknown,
    }
}

pub fn revise(document: &mut DocumentMut, old: &Preferences, new: &Preferences) {
    document.entry("format").or_insert(FORMAT.into());
    let [old, new] = [old, new].map(|it| Table::try_from(it).expect("plain data serializes"));
    apply_changes(document.as_table_mut(), &old, &new);
}

fn apply_changes(file: &mut dyn TableLike, old: &Table, new: &Table) {
    for gone in old.keys().filter(|&key| !new.contains_key(key)) {
        file.remove(gone);
    }
    for (key, value) in new.iter().filter(|&(key, value)| old.get(key) != Some(value)) {
        if let Some(new) = value.as_table() {
            let old = old.get(key).and_then(toml::Value::as_table).cloned().unwrap_or_default();
            let section = file.entry(key).or_insert(toml_edit::table());
            if !section.is_table_like() {
                *section = toml_edit::InlineTable::new().into();
            }
            if let Some(section) = section.as_table_like_mut() {
                apply_changes(section, &old, new);
            }
        } else if let Ok(mut value) = value.to_string().parse::<toml_edit::Value>() {
            match file.get_mut(key).and_then(Item::as_value_mut) {
                Some(written) => {
                    *value.decor_mut() = written.decor().clone();
                    *written = value;
                }
                None => drop(file.insert(key, value.into())),
            }
        }
    }
}

#[cfg(test)]
mod tests;
