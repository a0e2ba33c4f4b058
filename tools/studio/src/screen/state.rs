//! What the studio has open: one sound or piece, as it was and as it is.

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use anyhow::{Context, Result};
use bankshot_audio::{
    Audio,
    clip::{ClipOptions, ClipSource},
    cue::Cue,
    graph::Variable,
    music::MusicCue,
};
use bankshot_console::UsageError;
use bankshot_content::{
    Content, ContentKind, ContentLoader, ContentWatcher, LoadedContent, Problem, SourceFile,
    read_file,
};
use bankshot_storage::files;

use super::plots::SoundVersion;
use crate::{VolumeAndPitch, find};

/// A slider that has been still for this long is heard.
const SETTLE_SECONDS: f32 = 0.15;
/// How much of a piece is plotted.
const EXCERPT_SECONDS: f32 = 12.0;
/// Where a shipped sound is saved when no pack was named.
const OWN_PACK: &str = "studio";

/// Names a sound or a piece across reloads.
type SoundKey = (ContentKind, String);

fn key_of(file: &SourceFile) -> SoundKey {
    (file.kind, file.id.clone())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BeforeOrAfter {
    Before,
    After,
}

pub(super) struct StudioState {
    loader: ContentLoader,
    watcher: ContentWatcher,
    loaded: LoadedContent,
    /// Each file as it was before its last save.
    earlier: BTreeMap<SoundKey, SourceFile>,
    unsaved: BTreeMap<SoundKey, VolumeAndPitch>,
    /// With unsaved changes it is the file as saved, and otherwise as it was before that.
    pub before: Option<SoundVersion>,
    pub after: SoundVersion,
    /// A value for each variable that either version uses.
    pub values: Vec<(Variable, f32)>,
    /// With the seconds since it began.
    pub playing: Option<(BeforeOrAfter, f32)>,
    is_cued: bool,
    /// The seconds until a slider's change takes effect.
    settling: Option<f32>,
    /// Where the last save went, or why it failed.
    pub saved: Option<Result<PathBuf>>,
}

impl StudioState {
    pub(super) fn open(loader: ContentLoader, id: Option<&str>) -> Result<Self> {
        // The studio is where a broken file gets mended, so none keeps it from opening.
        let loaded = loader.load_what_works();
        let content = loaded.content.clone();
        let subject = match id.map(|id| find(&content, id, None)) {
            Some(Err(unknown)) if loaded.problems.0.is_empty() => {
                return Err(UsageError::from(unknown));
            }
            found => found.and_then(Result::ok).unwrap_or(ClipSource::all(&content)[0]),
        };
        let mut state = Self {
            watcher: ContentWatcher::start(loader.clone(), loaded.clone())?,
            loader,
            loaded,
            earlier: BTreeMap::new(),
            unsaved: BTreeMap::new(),
            before: None,
            after: SoundVersion::new(content.clone(), subject),
            values: Vec::new(),
            playing: None,
            is_cued: false,
            settling: None,
            saved: None,
        };
        state.show(subject);
        Ok(state)
    }

    /// As saved.
    pub(super) fn content(&self) -> &Arc<Content> {
        &self.loaded.content
    }

    pub(super) fn version(&self, side: BeforeOrAfter) -> &SoundVersion {
        match (side, &self.before) {
            (BeforeOrAfter::Before, Some(before)) => before,
            _ => &self.after,
        }
    }

    pub(super) fn problem(&self) -> Option<&Problem> {
        self.loaded.problems.0.first()
    }

    pub(super) fn is_open(&self, file: &SourceFile) -> bool {
        key_of(file) == key_of(self.after.file())
    }

    pub(super) fn has_unsaved(&self, file: &SourceFile) -> bool {
        self.unsaved.contains_key(&key_of(file))
    }

    pub(super) fn adjustment(&self) -> VolumeAndPitch {
        let unsaved = self.unsaved.get(&key_of(self.after.file())).copied();
        unsaved.unwrap_or_else(|| VolumeAndPitch::of(&self.after.content, self.after.subject))
    }

    pub(super) fn choose(&mut self, subject: ClipSource) {
        if !self.is_open(subject.file(self.content())) {
            self.values.clear();
            self.saved = None;
            self.show(subject);
        }
        self.play(BeforeOrAfter::After);
    }

    pub(super) fn play(&mut self, side: BeforeOrAfter) {
        self.playing = Some((side, 0.0));
        self.is_cued = true;
    }

    pub(super) fn adjust(&mut self, adjustment: VolumeAndPitch) {
        self.unsaved.insert(key_of(self.after.file()), adjustment);
        self.settling = Some(SETTLE_SECONDS);
        self.saved = None;
    }

    pub(super) fn set_value(&mut self, index: usize, value: f32) {
        self.values[index].1 = value;
        self.settling = Some(SETTLE_SECONDS);
    }

    pub(super) fn revert(&mut self) {
        self.unsaved.remove(&key_of(self.after.file()));
        self.settling = Some(0.0);
    }

    /// Writes the volume and pitch into the file. A shipped sound gets a file of its own.
    pub(super) fn save(&mut self) {
        self.saved = Some(self.write());
    }

    fn write(&self) -> Result<PathBuf> {
        let file = self.after.file();
        let is_pack = |folder: &&PathBuf| {
            folder.file_name().and_then(|name| ContentKind::from_folder(name.to_str()?)).is_none()
        };
        let pack = self.loader.folders.iter().rfind(is_pack).cloned();
        let pack = pack.or_else(|| Some(self.loader.packs.as_ref()?.join(OWN_PACK)));
        let path = file.path.as_ref().map(PathBuf::from).or_else(|| Some(pack?.join(file.label())));
        let path = path.context("there is no folder to save in: name one with --content")?;
        // An editor may have saved it since it was last read.
        let text = if path.exists() { &read_file(&path, Some(file.kind))? } else { file };
        let shown = || format!("cannot save {}", path.display());
        let text = self.adjustment().written_into(&text.text).with_context(shown)?;
        files::save_text(&path, &text).with_context(shown)?;
        Ok(path)
    }

    /// Follows the files and the sliders, and makes `audio` play what should be playing.
    pub(super) fn advance(&mut self, seconds: f32, audio: &mut Audio) {
        if let Some(loaded) = self.watcher.poll() {
            self.reload(loaded);
        }
        self.settling = self.settling.map(|left| left - seconds);
        if self.settling.take_if(|left| *left <= 0.0).is_some() {
            self.show(self.open_subject());
            self.play(BeforeOrAfter::After);
        }
        for version in self.before.iter_mut().chain([&mut self.after]) {
            version.collect_plot();
        }

        let variables = self.performance().variables();
        let is_cued = std::mem::take(&mut self.is_cued);
        let mut music = None;
        if let Some((side, age)) = self.playing {
            let age = if is_cued { age } else { age + seconds };
            self.playing = Some((side, age));
            let SoundVersion { content, subject, .. } = self.version(side);
            match *subject {
                ClipSource::Sound(sound) if is_cued => {
                    audio.play_cue(content, Cue { variables, ..Cue::new(sound) });
                }
                ClipSource::Sound(_) if age > subject.seconds(content) => self.playing = None,
                ClipSource::Sound(_) => {}
                ClipSource::Piece(piece) => {
                    music = Some(MusicCue { content: content.clone(), piece, mood: variables });
                }
            }
        }
        audio.play_music(music);
    }

    /// Opens and plays whatever has just been saved.
    fn reload(&mut self, loaded: LoadedContent) {
        let old = std::mem::replace(&mut self.loaded, loaded).content;
        let new = self.content().clone();
        let mut changed = Vec::new();
        for subject in ClipSource::all(&new) {
            let file = subject.file(&new);
            let was = old.sources.get(file.kind, &file.id);
            if was.is_none_or(|was| was.text != file.text) {
                self.earlier.extend(was.map(|was| (key_of(file), was.clone())));
                changed.push(subject);
            }
        }
        let open = self.open_subject();
        let subject =
            if changed.contains(&open) { open } else { *changed.first().unwrap_or(&open) };
        if subject != open {
            self.values.clear();
        }
        self.show(subject);
        if !changed.is_empty() {
            self.play(BeforeOrAfter::After);
        }
    }

    /// In the saved content. If its file has gone, the first in the list.
    fn open_subject(&self) -> ClipSource {
        let file = self.after.file();
        let content = self.content();
        find(content, &file.id, Some(file.kind)).unwrap_or_else(|_| ClipSource::all(content)[0])
    }

    fn show(&mut self, subject: ClipSource) {
        let saved = SoundVersion::new(self.content().clone(), subject);
        let key = key_of(saved.file());
        self.unsaved.retain(|it, adjustment| {
            *it != key || !adjustment.is_like(VolumeAndPitch::of(&saved.content, subject))
        });
        let adjusted = self.unsaved.get(&key).and_then(|adjustment| {
            let text = adjustment.written_into(&saved.file().text).ok()?.into();
            saved.with(SourceFile { text, ..saved.file().clone() })
        });
        (self.before, self.after) = match adjusted {
            Some(adjusted) => (Some(saved), adjusted),
            None => (self.earlier.get(&key).and_then(|file| saved.with(file.clone())), saved),
        };

        let versions = self.before.iter().chain([&self.after]);
        let used: Vec<_> = versions.flat_map(|it| it.subject.variables(&it.content)).collect();
        let chosen = self.performance();
        let usual = if key.0 == ContentKind::Music { chosen.mood(0.5) } else { chosen.variables() };
        let used = Variable::ALL.into_iter().filter(|variable| used.contains(variable));
        self.values = used.map(|variable| (variable, usual.get(variable))).collect();
        let performance = self.performance();
        for version in self.before.iter_mut().chain([&mut self.after]) {
            version.start_plot(performance.clone());
        }
    }

    fn performance(&self) -> ClipOptions {
        ClipOptions { values: self.values.clone(), seed: 1, seconds: Some(EXCERPT_SECONDS) }
    }
}
