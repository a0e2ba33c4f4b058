//! The sounds and pieces as they are saved, broken or not.

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use anyhow::{Context, Result, ensure};
use bankshot_content::{
    Content, ContentKind, ContentLoader, ContentWatcher, LoadedContent, Problem, SourceFile,
    Sources,
};
use bankshot_storage::files;

use crate::preset::{save, save_path};

/// Names a sound or a piece across reloads.
pub(super) type SoundKey = (ContentKind, String);

pub(super) fn key_of(file: &SourceFile) -> SoundKey {
    (file.kind, file.id.clone())
}

pub(super) struct SoundLibrary {
    loader: ContentLoader,
    watcher: ContentWatcher,
    loaded: LoadedContent,
    pub files: BTreeMap<SoundKey, SourceFile>,
}

impl SoundLibrary {
    /// The studio is where a broken file gets mended, so none keeps it from opening.
    pub(super) fn open(loader: ContentLoader) -> Result<Self> {
        let loaded = loader.load_what_works();
        let watcher = ContentWatcher::start(loader.clone(), loaded.clone())?;
        Ok(Self { files: read(&loader), loader, watcher, loaded })
    }

    /// What works of it.
    pub(super) fn content(&self) -> &Arc<Content> {
        &self.loaded.content
    }

    pub(super) fn problem(&self) -> Option<&Problem> {
        self.loaded.problems.0.first()
    }

    /// The files that another program has saved since the last call, each with what it replaced.
    pub(super) fn poll(&mut self) -> Vec<(SourceFile, Option<SourceFile>)> {
        let Some(loaded) = self.watcher.poll() else { return Vec::new() };
        self.loaded = loaded;
        let mut before = std::mem::replace(&mut self.files, read(&self.loader));
        let pairs = self.files.iter().map(|(key, file)| (file.clone(), before.remove(key)));
        pairs.filter(|(file, was)| was.as_ref() != Some(file)).collect()
    }

    /// Never writes over a text that it has not shown.
    pub(super) fn save(&mut self, file: &SourceFile) -> Result<PathBuf> {
        let path = save_path(&self.loader, file);
        let path = path.context("there is no folder to save in: name one with --content")?;
        let failure = || format!("cannot save {}", path.display());
        if !files::is_missing(&path) {
            let on_disk = files::read_content(&path, file.kind).with_context(failure)?;
            let is_known = self.files.get(&key_of(file)).is_some_and(|it| it.text == on_disk.text);
            ensure!(is_known, "{}: another program has changed it", failure());
        }
        save(&path, &file.text).with_context(failure)?;
        // A browser has no watcher.
        self.loaded = self.loader.reload(&self.loaded).unwrap_or_else(|| self.loaded.clone());
        self.files = read(&self.loader);
        Ok(path)
    }
}

fn read(loader: &ContentLoader) -> BTreeMap<SoundKey, SourceFile> {
    let shipped = Sources::shipped();
    let all = shipped.files().cloned().chain(loader.read().0);
    let audible = all.filter(|file| matches!(file.kind, ContentKind::Sound | ContentKind::Music));
    audible.map(|file| (key_of(&file), file)).collect()
}
