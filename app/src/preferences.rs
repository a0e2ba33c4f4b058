//! The player's saved choices, in `settings.toml`.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use bankshot_link::{Region, Visibility};
use bankshot_render::Quality;
use serde::{Deserialize, Deserializer, de::Error as _};
use toml::Table;

use crate::folders;

const FILE_NAME: &str = "settings.toml";
const FORMAT: i64 = 1;
const MAX_FILE_BYTES: u64 = 64 * 1024;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    pub(crate) name: String,
    /// An appearance's id.
    pub(crate) appearance: String,
    #[serde(deserialize_with = "quality")]
    pub(crate) quality: Quality,
    pub(crate) region: Region,
    /// Who could see the last room that was hosted from the menu.
    pub(crate) visibility: Visibility,
}

fn quality<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Quality, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
}

/// One change to the [`Preferences`].
#[derive(Clone, Copy, Debug)]
pub(crate) enum Preference<'a> {
    Name(&'a str),
    Appearance(&'a str),
    Quality(Quality),
    Region(Region),
    Visibility(Visibility),
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum PreferencesError {
    #[error("cannot read {}: {cause}. The file is left as it is, and changes are not saved", path.display())]
    Unreadable { path: PathBuf, cause: String },
    #[error("cannot save {}: {cause}", path.display())]
    Unwritable { path: PathBuf, cause: io::Error },
}

#[derive(Clone, Debug)]
pub(crate) struct PreferencesFile {
    path: PathBuf,
}

impl PreferencesFile {
    pub(crate) fn in_folder(folder: &Path) -> Self {
        Self { path: folder.join(FILE_NAME) }
    }

    /// A missing file gives the defaults.
    pub(crate) fn load(&self) -> Result<Preferences, PreferencesError> {
        self.read().map(|(preferences, _)| preferences)
    }

    /// Changes one key of the file as it is now, so that keys which this version does not know
    /// survive, and so do the changes of an editor or of another copy of the game.
    pub(crate) fn save(&self, change: Preference<'_>) -> Result<(), PreferencesError> {
        let (key, value) = match change {
            Preference::Name(name) => ("name", name),
            Preference::Appearance(id) => ("appearance", id),
            Preference::Quality(quality) => ("quality", quality.name()),
            Preference::Region(region) => ("region", region.id()),
            Preference::Visibility(Visibility::Private) => ("visibility", "private"),
            Preference::Visibility(Visibility::Local) => ("visibility", "local"),
            Preference::Visibility(Visibility::Public) => ("visibility", "public"),
        };
        let (_, mut table) = self.read()?;
        table.insert("format".to_owned(), FORMAT.into());
        table.insert(key.to_owned(), value.into());
        folders::save(&self.path, table.to_string().as_bytes())
            .map_err(|cause| PreferencesError::Unwritable { path: self.path.clone(), cause })
    }

    fn read(&self) -> Result<(Preferences, Table), PreferencesError> {
        let text = match fs::metadata(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(String::new()),
            Ok(file) if !file.is_file() => Err("it is not a file".to_owned()),
            Ok(file) if file.len() > MAX_FILE_BYTES => {
                Err("it is over the limit of 64 KiB".to_owned())
            }
            _ => fs::read_to_string(&self.path).map_err(|error| error.to_string()),
        };
        text.and_then(|text| parse(&text))
            .map_err(|cause| PreferencesError::Unreadable { path: self.path.clone(), cause })
    }
}

fn parse(text: &str) -> Result<(Preferences, Table), String> {
    let explain = |error: toml::de::Error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        format!("line {}: {}", before.matches('\n').count() + 1, error.message().trim())
    };
    let table: Table = toml::from_str(text).map_err(explain)?;
    if table.get("format").is_some_and(|format| format.as_integer() != Some(FORMAT)) {
        return Err(format!("this version of Bankshot reads only format {FORMAT}"));
    }
    Ok((toml::from_str(text).map_err(explain)?, table))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file_with(bytes: &[u8]) -> (tempfile::TempDir, PreferencesFile) {
        let folder = tempfile::tempdir().unwrap();
        let file = PreferencesFile::in_folder(folder.path());
        fs::write(&file.path, bytes).unwrap();
        (folder, file)
    }

    #[test]
    fn what_is_saved_comes_back() {
        let folder = tempfile::tempdir().unwrap();
        let file = PreferencesFile::in_folder(&folder.path().join("new"));
        assert_eq!(file.load().unwrap(), Preferences::default());

        let (name, appearance, quality) = ("\"Ada\" \\ שלום", "imp", Quality::High);
        file.save(Preference::Name(name)).unwrap();
        file.save(Preference::Appearance(appearance)).unwrap();
        file.save(Preference::Quality(quality)).unwrap();
        let (region, visibility) = (Region::UsWest, Visibility::Private);
        file.save(Preference::Region(region)).unwrap();
        file.save(Preference::Visibility(visibility)).unwrap();
        let (name, appearance) = (name.to_owned(), appearance.to_owned());
        assert_eq!(
            file.load().unwrap(),
            Preferences { name, appearance, quality, region, visibility }
        );
    }

    #[test]
    fn unknown_keys_survive_a_save() {
        let (_folder, file) =
            file_with("\u{feff}shake = 0.5\r\n[keys]\r\nup = \"i\"\r\n".as_bytes());
        file.save(Preference::Name("Ada")).unwrap();
        let expected = toml::toml! { format = 1 name = "Ada" shake = 0.5 [keys] up = "i" };
        assert_eq!(file.read().unwrap().1, expected);
    }

    #[test]
    fn a_file_that_cannot_be_read_is_explained_and_never_overwritten() {
        let huge = vec![b'#'; MAX_FILE_BYTES as usize + 1];
        for (bytes, cause) in [
            (&b"format = 1\nname = \"Ada"[..], "line 2"),
            (b"name = 7", "expected a string"),
            (b"\nquality = \"ultra\"", "line 2: `ultra` is not a quality"),
            (b"format = 2", "only format 1"),
            (b"name = \"\xff\"", "UTF-8"),
            (&huge, "64 KiB"),
        ] {
            let (_folder, file) = file_with(bytes);
            let message = file.load().unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
            file.save(Preference::Name("Bo")).unwrap_err();
            assert_eq!(fs::read(&file.path).unwrap(), bytes);
        }
    }
}
