//! Work that is not saved yet, kept on disk so that a crash or a closed window loses none of it.

use std::{
    cmp::Reverse,
    io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Error, Result};
use bankshot_content::MAX_FILE_BYTES;
use bankshot_storage::{UserFolders, files, toml_file};
use serde::{Deserialize, Serialize};

const FORMAT: i64 = 1;
const MAX_LISTED: usize = 64;
/// A draft holds two versions of a map, and escapes make each longer.
const MAX_BYTES: usize = 8 * MAX_FILE_BYTES;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct MapDraft {
    format: i64,
    /// The map's file, if it has one yet.
    pub(super) file: Option<PathBuf>,
    /// The text that the work began from.
    pub(super) base: String,
    pub(super) text: String,
    /// Where the draft itself is kept. An account with no home folder has no such place.
    #[serde(skip)]
    location: Option<PathBuf>,
}

impl MapDraft {
    /// Nothing is written until the text differs from `base`.
    pub(super) fn new(folders: Option<&UserFolders>, file: Option<PathBuf>, base: &str) -> Self {
        let location =
            folders.map(|it| it.drafts().join(format!("{:016x}.toml", fastrand::u64(..))));
        Self { format: FORMAT, file, base: base.to_owned(), text: base.to_owned(), location }
    }

    /// The newest first. One that cannot be read is left where it is.
    pub(super) fn all(folders: Option<&UserFolders>) -> Vec<Self> {
        let mut listed = folders.map(|it| files::list(&it.drafts())).unwrap_or_default();
        listed.retain(|file| file.path.extension().is_some_and(|it| it == "toml"));
        listed.sort_by_key(|file| Reverse(file.modified));
        let read = |path: &PathBuf| {
            let warn = |error: &_| tracing::warn!("cannot read {}: {error:#}", path.display());
            Self::read(path).inspect_err(warn).ok()
        };
        listed.iter().map(|file| &file.path).take(MAX_LISTED).filter_map(read).collect()
    }

    fn read(path: &Path) -> Result<Self> {
        let text = files::read_text(path, MAX_BYTES / 1024)?.context("it is gone")?;
        let draft: Self = toml_file::parse(&text, FORMAT).map_err(Error::msg)?;
        Ok(Self { location: Some(path.into()), ..draft })
    }

    /// Brings the draft on disk up to `text`, or removes it if nothing is left unsaved.
    pub(super) fn keep(&mut self, text: &str) -> Result<()> {
        text.clone_into(&mut self.text);
        let location = self.location.as_ref().context("there is no home folder to save it in")?;
        let outcome = if self.text == self.base {
            match files::remove(location) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
                outcome => outcome,
            }
        } else {
            files::save(location, toml::to_string(self)?.as_bytes())
        };
        outcome.with_context(|| format!("cannot save {}", location.display()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draft_of_an_earlier_release_is_read() {
        for release in ["0.1", "0.2"] {
            let home =
                Path::new(env!("CARGO_MANIFEST_DIR")).join("../../app/fixtures").join(release);
            let drafts = MapDraft::all(Some(&UserFolders::at(&home)));
            let [MapDraft { file: Some(file), base, text, .. }] = &drafts[..] else {
                panic!("{drafts:?}")
            };
            assert_eq!(file, Path::new("maps/yard.toml"));
            assert_eq!([base, text], ["size = [24, 16]\n", "size = [30, 16]\n"]);
        }
    }
}
