//! What the studio has open: one sound or piece, as it is being edited and as it was before.

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::Result;
use bankshot_audio::{
    Audio,
    clip::{ClipOptions, ClipSource},
    cue::LayerSet,
    graph::Variable,
};
use bankshot_console::UsageError;
use bankshot_content::{ContentKind, Problem, SourceFile};
use bankshot_setup::AppSetup;

use super::audition::{Audition, BeforeOrAfter};
use super::backups::DraftBackups;
use super::draft::SoundDraft;
use super::library::{SoundKey, SoundLibrary, key_of};
use super::mutation::mutate;
use super::plots::PlottedVersion;
use super::version::SoundVersion;
use crate::{VolumeAndPitch, find};

/// A slider or a number that has been still for this long is heard. Typing waits longer.
pub(super) const DRAG_SETTLES_SECONDS: f32 = 0.15;
pub(super) const TYPING_SETTLES_SECONDS: f32 = 0.4;
/// How much of a piece is plotted. Without threads the page waits for it.
const EXCERPT_SECONDS: f32 = 12.0;
const BLOCKING_EXCERPT_SECONDS: f32 = 3.0;

/// What the last action came to.
pub(super) enum StudioOutcome {
    Saved(PathBuf),
    Failed(anyhow::Error),
    /// Another program has saved the open file over unsaved changes.
    Replaced,
    NothingToMutate,
}

pub(super) struct StudioState {
    pub library: SoundLibrary,
    pub audition: Audition,
    pub open: SoundKey,
    /// One for each file that has been open.
    pub drafts: BTreeMap<SoundKey, SoundDraft>,
    backups: DraftBackups,
    /// Each file as it was before its last save, or the preset that it began as.
    earlier: BTreeMap<SoundKey, SourceFile>,
    /// With unsaved changes it is the file as saved, and otherwise as it was before that.
    pub before: Option<PlottedVersion>,
    /// The last text of the draft that worked.
    pub after: Option<PlottedVersion>,
    /// Those of the draft.
    pub problems: Vec<Problem>,
    /// A value for each variable that either version uses.
    pub values: Vec<(Variable, f32)>,
    /// The sliders', which run ahead of `after`.
    pub adjustment: Option<VolumeAndPitch>,
    pub outcome: Option<StudioOutcome>,
    /// The seconds until an edit takes effect.
    settling: Option<f32>,
    has_threads: bool,
    rng: fastrand::Rng,
}

impl StudioState {
    pub(super) fn open(setup: &AppSetup, id: Option<&str>) -> Result<Self> {
        let library = SoundLibrary::open(setup.loader.clone())?;
        let content = library.content();
        let first = key_of(ClipSource::all(content)[0].file(content));
        let typed = id.map(str::to_lowercase);
        let named = library.files.keys().find(|(_, id)| Some(id) == typed.as_ref()).cloned();
        if let Some(id) = id
            && named.is_none()
            && library.problem().is_none()
        {
            find(content, id, None).map_err(UsageError::from)?;
        }
        let mut state = Self {
            library,
            audition: Audition::new(setup),
            open: first.clone(),
            drafts: BTreeMap::new(),
            backups: DraftBackups::new(setup.folders.as_ref()),
            earlier: BTreeMap::new(),
            before: None,
            after: None,
            problems: Vec::new(),
            values: Vec::new(),
            adjustment: None,
            outcome: None,
            settling: None,
            has_threads: setup.platform.is_native(),
            rng: fastrand::Rng::new(),
        };
        let unreadable = state.restore_backups();
        let unsaved = state.drafts.keys().find(|key| state.has_unsaved(key)).cloned();
        state.switch_to(named.or(unsaved).unwrap_or(first));
        if let Some(problem) = unreadable.into_iter().next() {
            state.outcome = Some(StudioOutcome::Failed(problem.into()));
        }
        Ok(state)
    }

    /// Gives the problems of those that cannot be read.
    fn restore_backups(&mut self) -> Vec<Problem> {
        let mut unreadable = Vec::new();
        for backup in self.backups.all() {
            let backup = match backup {
                Ok(backup) => backup,
                Err(problem) => {
                    unreadable.push(problem);
                    continue;
                }
            };
            let key = key_of(&backup);
            let mut draft = SoundDraft::new(&self.library.files.get(&key).unwrap_or(&backup).text);
            draft.replace(&backup.text);
            self.drafts.insert(key, draft);
        }
        unreadable
    }

    fn back_up(&mut self) {
        let unsaved = self.drafts.get(&self.open).filter(|_| self.has_unsaved(&self.open));
        if let Err(error) = self.backups.set(&self.open, unsaved.map(SoundDraft::text)) {
            self.outcome.get_or_insert(StudioOutcome::Failed(error));
        }
    }

    /// Backs up an edit now, which would otherwise wait until it has settled.
    pub(super) fn back_up_last_edit(&mut self) {
        if self.settling.is_some() {
            self.back_up();
        }
    }

    /// For someone who has chosen to leave without saving.
    pub(super) fn discard_backups(&mut self) {
        self.settling = None;
        for key in self.drafts.keys() {
            // One that stays is only offered again.
            self.backups.set(key, None).ok();
        }
    }

    pub(super) fn draft(&mut self) -> &mut SoundDraft {
        let saved = self.library.files.get(&self.open).map_or("", |file| &file.text);
        self.drafts.entry(self.open.clone()).or_insert_with(|| SoundDraft::new(saved))
    }

    /// The open file, with the draft's text.
    pub(super) fn file(&mut self) -> SourceFile {
        let path = self.library.files.get(&self.open).and_then(|file| file.path.clone());
        let (kind, id) = self.open.clone();
        SourceFile { path, ..SourceFile::new(kind, &id, self.draft().text()) }
    }

    pub(super) fn has_unsaved(&self, key: &SoundKey) -> bool {
        let saved = self.library.files.get(key).map(|file| &*file.text);
        self.drafts.get(key).is_some_and(|draft| Some(draft.text()) != saved)
    }

    pub(super) fn plotted(&self, side: BeforeOrAfter) -> Option<&PlottedVersion> {
        match (side, &self.before) {
            (BeforeOrAfter::Before, Some(before)) => Some(before),
            _ => self.after.as_ref(),
        }
    }

    pub(super) fn choose(&mut self, key: SoundKey) {
        if key != self.open {
            self.switch_to(key);
        }
        self.audition.play(BeforeOrAfter::After);
    }

    /// Opens `file`'s text under its id. What was there is one undo away.
    pub(super) fn start_from(&mut self, file: &SourceFile) {
        let key = key_of(file);
        if !self.library.files.contains_key(&key) {
            self.drafts.entry(key.clone()).or_insert_with(|| SoundDraft::new(&file.text));
            self.earlier.insert(key.clone(), file.clone());
        }
        self.switch_to(key);
        self.change(|draft| draft.replace(&file.text));
    }

    /// Changes the draft, and hears it at once.
    pub(super) fn change(&mut self, change: impl FnOnce(&mut SoundDraft)) {
        change(self.draft());
        self.on_edit(0.0);
    }

    pub(super) fn on_edit(&mut self, settles_seconds: f32) {
        self.settling = Some(settles_seconds);
        self.outcome = None;
    }

    pub(super) fn adjust(&mut self, adjustment: VolumeAndPitch) {
        if let Ok(text) = adjustment.written_into(self.draft().text()) {
            self.draft().code.set_text(&text);
            self.adjustment = Some(adjustment);
            self.on_edit(DRAG_SETTLES_SECONDS);
        }
    }

    pub(super) fn set_value(&mut self, index: usize, value: f32) {
        self.values[index].1 = value;
        self.on_edit(DRAG_SETTLES_SECONDS);
    }

    pub(super) fn mutate(&mut self) {
        let file = self.file();
        let Ok(version) = SoundVersion::new(self.library.content(), file) else { return };
        match mutate(&version, &mut self.rng) {
            Some(text) => self.change(|draft| draft.replace(&text)),
            None => self.outcome = Some(StudioOutcome::NothingToMutate),
        }
    }

    pub(super) fn revert(&mut self) {
        if let Some(saved) = self.library.files.get(&self.open).cloned() {
            self.change(|draft| draft.replace(&saved.text));
        }
    }

    /// A shipped sound gets a file of its own.
    pub(super) fn save(&mut self) {
        let (file, was) = (self.file(), self.library.files.get(&self.open).cloned());
        self.outcome = Some(match self.library.save(&file) {
            Ok(path) => {
                self.earlier.extend(was.map(|was| (key_of(&was), was)));
                StudioOutcome::Saved(path)
            }
            Err(error) => StudioOutcome::Failed(error),
        });
        self.back_up();
        self.rebuild();
    }

    /// Follows the files and the edits, and makes `audio` play what should be playing.
    pub(super) fn advance(&mut self, seconds: f32, audio: &mut Audio) {
        self.follow_files();
        self.settling = self.settling.map(|left| left - seconds);
        if self.settling.take_if(|left| *left <= 0.0).is_some() {
            self.draft().end_step();
            self.back_up();
            self.rebuild();
            if self.problems.is_empty() {
                self.audition.play(BeforeOrAfter::After);
            }
        }
        let options = self.clip_options();
        for plotted in self.before.iter_mut().chain(&mut self.after) {
            plotted.advance(&options, self.has_threads);
        }
        let side = self.audition.playing.map_or(BeforeOrAfter::After, |(side, _)| side);
        match self.plotted(side).map(|plotted| plotted.version.clone()) {
            Some(version) => self.audition.advance(seconds, &version, options.variables(), audio),
            None => audio.play_music(None),
        }
    }

    /// Opens and plays whatever another program has just saved.
    fn follow_files(&mut self) {
        let mut changed = Vec::new();
        for (file, was) in self.library.poll() {
            let key = key_of(&file);
            let draft = self.drafts.get_mut(&key).filter(|draft| draft.text() != &*file.text);
            let mut replaces_work = false;
            if let Some(draft) = draft {
                replaces_work = was.as_ref().is_none_or(|was| &*was.text != draft.text());
                draft.replace(&file.text);
            }
            self.earlier.extend(was.map(|was| (key.clone(), was)));
            changed.push((key, replaces_work));
        }
        // One whose unsaved work was replaced comes first, so that its author can undo that.
        let shown = changed.iter().min_by_key(|(key, replaces)| (!replaces, *key != self.open));
        if let Some((key, replaces_work)) = shown.cloned() {
            if key != self.open {
                self.switch_to(key);
            }
            self.on_edit(0.0);
            self.outcome = replaces_work.then_some(StudioOutcome::Replaced);
        }
    }

    fn switch_to(&mut self, key: SoundKey) {
        self.back_up_last_edit();
        self.open = key;
        self.before = None;
        self.after = None;
        self.outcome = None;
        self.values.clear();
        self.audition.playing = None;
        self.audition.muted = LayerSet::default();
        self.audition.soloed = LayerSet::default();
        self.rebuild();
    }

    /// Makes the versions from the draft. While that is broken the last good one stays.
    fn rebuild(&mut self) {
        let (file, content) = (self.file(), self.library.content().clone());
        let is_unsaved = self.has_unsaved(&self.open);
        let saved = self.library.files.get(&self.open).filter(|_| is_unsaved);
        let earlier = saved
            .or(self.earlier.get(&self.open))
            .filter(|earlier| earlier.text != file.text)
            .cloned();
        let before = earlier.and_then(|file| match &self.before {
            Some(known) if *known.version.file() == file => Some(known.version.clone()),
            _ => SoundVersion::new(&content, file).ok(),
        });
        let after = SoundVersion::new(&content, file);
        self.problems = after.as_ref().err().cloned().unwrap_or_default();
        self.adjustment = after.as_ref().ok().map(|it| VolumeAndPitch::of(&it.content, it.subject));
        let after = after.ok().or_else(|| Some(self.after.as_ref()?.version.clone()));

        for (plotted, version) in [(&mut self.before, before), (&mut self.after, after)] {
            match (plotted.as_mut(), version) {
                (Some(plotted), Some(version)) => plotted.replot(version),
                (_, version) => *plotted = version.map(PlottedVersion::new),
            }
        }
        self.find_variables();
    }

    fn find_variables(&mut self) {
        let versions = self.before.iter().chain(&self.after).map(|plotted| &plotted.version);
        let used: Vec<_> = versions.flat_map(|it| it.subject.variables(&it.content)).collect();
        let chosen = self.clip_options();
        let usual =
            if self.open.0 == ContentKind::Music { chosen.mood(0.5) } else { chosen.variables() };
        let used = Variable::ALL.into_iter().filter(|variable| used.contains(variable));
        self.values = used.map(|variable| (variable, usual.get(variable))).collect();
    }

    fn clip_options(&self) -> ClipOptions {
        let seconds = if self.has_threads { EXCERPT_SECONDS } else { BLOCKING_EXCERPT_SECONDS };
        ClipOptions { values: self.values.clone(), seed: 1, seconds: Some(seconds) }
    }
}
