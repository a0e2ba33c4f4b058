//! The window's handle on sound.

use std::{sync::Arc, time::Duration};

use bankshot_client::{Event, View};
use bankshot_content::{Content, MixerGroup, MusicRole, SourceFile};
use web_time::Instant;

use crate::cue::{Cue, Soundtrack, cues, whine};
use crate::device::{self, AudioRequest};
use crate::graph::{Variable, Variables};
use crate::mixer::Volumes;
use crate::music::MusicCue;

/// More than can be told apart; past it, cues are dropped.
const MAX_WAITING_CUES: usize = 64;
/// How long a track that has just been chosen plays in place of the menus' music.
const PREVIEW: Duration = Duration::from_secs(16);

/// No method waits or fails: without a device the game is silent until one appears.
pub struct Audio {
    content: Arc<Content>,
    /// This machine's files at the start, and as they are now.
    files_at_start: Arc<Content>,
    files: Arc<Content>,
    requests: flume::Sender<AudioRequest>,
    volumes: Volumes,
    soundtrack: Soundtrack,
    preview_ends: Option<Instant>,
    /// What the sound thread was last told.
    music: Option<MusicCue>,
    is_whining: bool,
    /// The last view's.
    time: f64,
}

impl Audio {
    /// Starts the sound thread, which ends when this is dropped.
    pub fn start(content: Arc<Content>) -> Self {
        Self::served_by(device::start, content)
    }

    /// Opens no device.
    pub fn silent(content: Arc<Content>) -> Self {
        Self::served_by(|_, _| {}, content)
    }

    fn served_by(start: fn(flume::Receiver<AudioRequest>, Volumes), content: Arc<Content>) -> Self {
        let (requests, inbox) = flume::bounded(MAX_WAITING_CUES);
        let volumes = Volumes::default();
        start(inbox, volumes.clone());
        Self {
            files_at_start: Arc::clone(&content),
            files: Arc::clone(&content),
            content,
            requests,
            volumes,
            soundtrack: Soundtrack::new(device::seed() as u8),
            preview_ends: None,
            music: None,
            is_whining: false,
            time: 0.0,
        }
    }

    /// Makes [`Audio::play`] take its sounds from `content`. Cheap enough to call every frame.
    pub fn set_content(&mut self, content: Arc<Content>) {
        self.content = content;
    }

    /// Tells it what is on disk now. A sound or piece that has been edited since the start plays
    /// in place of any room's.
    pub fn follow_files(&mut self, files: Arc<Content>) {
        self.files = files;
    }

    /// `volume` runs from 0 to 1.
    pub fn set_volume(&mut self, group: MixerGroup, volume: f32) {
        self.volumes.set(group, volume);
    }

    /// Chooses the piece for matches by its id; with `""` they take turns. Cheap enough to call
    /// every frame. A change plays for a while in place of the menus' music.
    pub fn set_track(&mut self, id: &str) {
        if self.soundtrack.track != id {
            id.clone_into(&mut self.soundtrack.track);
            self.preview_ends = self.music.as_ref().map(|_| Instant::now() + PREVIEW);
        }
    }

    /// Plays one frame of a room, with that room's sounds and music.
    pub fn hear(&mut self, view: &View, events: &[Event]) {
        for cue in cues(view, events) {
            self.play_cue(view.content(), cue);
        }
        let is_paused = std::mem::replace(&mut self.time, view.time) == view.time;
        let threat = if is_paused { None } else { whine(view) };
        self.whine(threat.map(|cue| self.edited(view.content(), cue)));
        let music = self.soundtrack.for_room(view, events, &self.files);
        self.play_or_preview(music);
    }

    /// Plays one frame outside any room.
    pub fn hear_menus(&mut self) {
        self.whine(None);
        self.play_or_preview(self.soundtrack.for_menus(&self.files));
    }

    /// Plays a sound that has no place in the arena, such as `ui-press`.
    pub fn play(&mut self, id: &str) {
        match self.content.sounds.find(id) {
            Ok(sound) => self.play_cue(&self.content, Cue::new(sound)),
            Err(error) => tracing::debug!("{error}"),
        }
    }

    pub fn play_cue(&self, content: &Arc<Content>, cue: Cue) {
        let (content, cue) = self.edited(content, cue);
        _ = self.requests.try_send(AudioRequest::Play(content, cue));
    }

    /// Keeps this music playing, or none. Call it every frame.
    pub fn play_music(&mut self, music: Option<MusicCue>) {
        let music = music.map(|cue| match self.files.music.find(cue.id()) {
            Ok(piece) if self.is_edited(&self.files.music[piece].file) => {
                MusicCue { content: Arc::clone(&self.files), piece, ..cue }
            }
            _ => cue,
        });
        if music != self.music && self.requests.try_send(AudioRequest::Music(music.clone())).is_ok()
        {
            self.music = music;
        }
    }

    fn play_or_preview(&mut self, music: Option<MusicCue>) {
        let is_menu = |cue: &MusicCue| cue.content.music[cue.piece].role == MusicRole::Menu;
        let may_preview = music.as_ref().is_some_and(is_menu);
        self.preview_ends.take_if(|ends| !may_preview || *ends < Instant::now());
        let lively = Variables::highest().with(Variable::Clock, 0.5);
        let preview = self.preview_ends.and_then(|_| self.soundtrack.chosen(&self.files, lively));
        self.play_music(preview.or(music));
    }

    fn whine(&mut self, cue: Option<(Arc<Content>, Cue)>) {
        let is_whining = cue.is_some();
        // It is sent every frame, so it waits its turn and never crowds out the cues.
        let is_due =
            if is_whining { self.requests.len() < MAX_WAITING_CUES / 2 } else { self.is_whining };
        if is_due && self.requests.try_send(AudioRequest::Hold(cue)).is_ok() {
            self.is_whining = is_whining;
        }
    }

    fn edited(&self, content: &Arc<Content>, cue: Cue) -> (Arc<Content>, Cue) {
        match self.files.sounds.find(content.sounds[cue.sound].id()) {
            Ok(sound) if self.is_edited(&self.files.sounds[sound].file) => {
                (Arc::clone(&self.files), Cue { sound, ..cue })
            }
            _ => (Arc::clone(content), cue),
        }
    }

    fn is_edited(&self, file: &SourceFile) -> bool {
        let at_start = self.files_at_start.sources.get(file.kind, &file.id);
        at_start.is_none_or(|at_start| at_start.text != file.text)
    }
}
