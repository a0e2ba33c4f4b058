//! The player's saved choices, in `settings.toml`.

use std::path::{Path, PathBuf};

use bankshot_content::{Content, Kind, nearest};
use bankshot_gfx::Quality;
use bankshot_input::ControlSettings;
use bankshot_link::{Region, Visibility};
use bankshot_scene::ColorVision;
use bankshot_storage::{
    IgnoredKey, KeyError, StoreError, TomlError, files,
    settings_file::{self, FILE_NAME, FORMAT, MAX_FILE_KIB, ParsedSettings, refuse},
    toml_file,
};
use bankshot_ui::Language;
use icu_normalizer::ComposingNormalizerBorrowed;
use serde::{Deserialize, Deserializer, Serialize, de::Error as _};
use toml::Table;
use toml_edit::{DocumentMut, Item, TableLike};

pub type Percent = Bounded<0, 100>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub name: String,
    /// An appearance's id.
    pub appearance: String,
    /// A palette's id. Without one, the appearance's own.
    pub palette: String,
    /// A language's code. Without one, the system's.
    #[serde(deserialize_with = "language")]
    pub language: Option<String>,
    /// In percent.
    pub interface_scale: Bounded<80, 150>,
    pub preview_bounces: Bounded<0, 5>,
    pub region: Region,
    /// Whether strangers may have a direct path, and so learn this machine's addresses.
    pub direct: bool,
    /// Who could see the last room that was hosted from the menu.
    pub visibility: Visibility,
    #[serde(with = "by_name")]
    pub quality: Quality,
    pub fullscreen: bool,
    pub shake: Percent,
    #[serde(with = "by_name")]
    pub color_vision: ColorVision,
    /// Without a choice, as the system asks.
    pub reduce_motion: Option<bool>,
    /// The id of the music for matches. Without one, the pieces take turns.
    pub track: String,
    pub volume: VolumeSettings,
    pub controls: ControlSettings,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            name: String::new(),
            appearance: String::new(),
            palette: String::new(),
            language: None,
            interface_scale: Bounded(100),
            preview_bounces: Bounded(2),
            region: Region::default(),
            direct: false,
            visibility: Visibility::default(),
            quality: Quality::default(),
            fullscreen: false,
            shake: Bounded(100),
            color_vision: ColorVision::default(),
            reduce_motion: None,
            track: String::new(),
            volume: VolumeSettings::default(),
            controls: ControlSettings::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct VolumeSettings {
    pub master: Percent,
    pub effects: Percent,
    pub music: Percent,
    pub interface: Percent,
}

impl Default for VolumeSettings {
    fn default() -> Self {
        let full = Bounded(100);
        Self { master: full, effects: full, music: full, interface: full }
    }
}

/// A whole number from `LEAST` to `MOST`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Bounded<const LEAST: u8, const MOST: u8>(pub u8);

impl<const LEAST: u8, const MOST: u8> Bounded<LEAST, MOST> {
    /// A percentage as a factor.
    pub fn share(self) -> f32 {
        f32::from(self.0) / 100.0
    }
}

impl<'de, const LEAST: u8, const MOST: u8> Deserialize<'de> for Bounded<LEAST, MOST> {
    fn deserialize<D: Deserializer<'de>>(file: D) -> Result<Self, D::Error> {
        let Ok(number) = f64::deserialize(file) else {
            return Err(refuse(KeyError::NotANumber { least: LEAST, most: MOST }));
        };
        let whole = number as u8;
        if f64::from(whole) != number || !(LEAST..=MOST).contains(&whole) {
            return Err(refuse(KeyError::OutOfRange { number, least: LEAST, most: MOST }));
        }
        Ok(Self(whole))
    }
}

fn language<'de, D: Deserializer<'de>>(file: D) -> Result<Option<String>, D::Error> {
    let code = String::deserialize(file)?;
    if code.is_empty() || Language::matching(&code).is_some() {
        return Ok(Some(code));
    }
    let known = Language::all().map(Language::code).collect::<Vec<_>>().join(", ");
    Err(D::Error::custom(format!("`{code}` is not one of the game's languages: {known}")))
}

mod by_name {
    use std::{fmt::Display, str::FromStr};

    use serde::{Deserialize, Deserializer, Serializer, de::Error as _};

    pub(super) fn serialize<S: Serializer>(it: &impl Display, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(it)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
        from: D,
    ) -> Result<T, D::Error> {
        String::deserialize(from)?.parse().map_err(D::Error::custom)
    }
}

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
        match toml_file::read(&self.path, MAX_FILE_KIB, parse) {
            Ok(parsed) => parsed.into_parts(&self.path),
            Err(problem) => (Preferences::default(), Some(problem)),
        }
    }

    /// What is wrong with the file, counting ids that are a slip for one in `content`.
    pub fn check(&self, content: &Content) -> Option<StoreError> {
        let mut parsed = match toml_file::read(&self.path, MAX_FILE_KIB, parse) {
            Ok(parsed) => parsed,
            Err(problem) => return Some(problem),
        };
        let Preferences { appearance, palette, track, .. } = &parsed.settings;
        for (path, line) in &parsed.keys {
            let key = path.join(".");
            let meant = match &*key {
                "appearance" => meant_id(appearance, Kind::Appearance, content),
                "palette" => meant_id(palette, Kind::Palette, content),
                "track" => meant_id(track, Kind::Music, content),
                _ => None,
            };
            let ignored_key =
                |id: &str| IgnoredKey { line: *line, key, cause: KeyError::Misspelled(id.into()) };
            parsed.ignored_keys.extend(meant.map(ignored_key));
        }
        parsed.into_parts(&self.path).1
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
    let (language, reduce_motion) = (Some(String::new()), Some(false));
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

/// The id that `typed` misspells. One that is like no other may well be a host's, or a removed pack's.
fn meant_id<'a>(typed: &str, kind: Kind, content: &'a Content) -> Option<&'a str> {
    let is_unknown = !typed.is_empty() && content.sources.get(kind, typed.trim()).is_none();
    let known = content.sources.files().filter(|file| file.kind == kind).map(|file| &*file.id);
    // An input method types full-width letters.
    nearest(&ComposingNormalizerBorrowed::new_nfkc().normalize(typed), known).filter(|_| is_unknown)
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
