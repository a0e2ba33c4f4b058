//! Copies of the texts that are not saved yet, so that a crash or a closed window loses none of them.

use std::path::PathBuf;

use anyhow::{Context, Result};
use bankshot_content::{ContentKind, MAX_FILES, Problem, SourceFile};
use bankshot_storage::{UserFolders, files};

use super::library::SoundKey;

/// Each is a plain content file. An account with no home folder has no place for them.
pub(super) struct DraftBackups(Option<PathBuf>);

impl DraftBackups {
    pub(super) fn new(folders: Option<&UserFolders>) -> Self {
        Self(folders.map(UserFolders::drafts))
    }

    /// One that cannot be read is left where it is.
    pub(super) fn all(&self) -> Vec<Result<SourceFile, Problem>> {
        let Some(folder) = &self.0 else { return Vec::new() };
        let of_kind = |kind: ContentKind| {
            let listed = files::list(&folder.join(kind.folder())).into_iter().take(MAX_FILES);
            let texts = listed.filter(|file| file.path.extension().is_some_and(|it| it == "toml"));
            texts.map(move |file| files::read_content(&file.path, kind))
        };
        of_kind(ContentKind::Sound).chain(of_kind(ContentKind::Music)).collect()
    }

    /// With no `text`, nothing of that sound is left unsaved.
    pub(super) fn set(&self, (kind, id): &SoundKey, text: Option<&str>) -> Result<()> {
        let Some(folder) = &self.0 else { return Ok(()) };
        let path = folder.join(kind.folder()).join(format!("{id}.toml"));
        let outcome = match text {
            Some(text) => files::save(&path, text.as_bytes()),
            None if files::is_missing(&path) => Ok(()),
            None => files::remove(&path),
        };
        outcome.with_context(|| format!("cannot keep a draft in {}", path.display()))
    }
}
