//! The window's handle on sound.

use std::{sync::Arc, time::Duration};

use bankshot_client::{Event, View};
use bankshot_content::{Content, MixerGroup, MusicRole};
use web_time::Instant;

use crate::OwnSounds;
use crate::cue::{Ambience, Cue, LiveMix, Soundtrack, cues, is_held_instead};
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
    own: OwnSounds,
    requests: flume::Sender<AudioRequest>,
    volumes: Volumes,
    soundtrack: Soundtrack,
    ambience: Ambience,
    preview_ends: Option<Instant>,
    /// What the sound thread was last told.
    music: Option<MusicCue>,
    /// Whether it has been told of a room, and not yet of its end.
    is_following: bool,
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
            own: OwnSounds::new(Arc::clone(&content)),
            content,
            requests,
            volumes,
            soundtrack: Soundtrack::new(device::seed() as u8),
            ambience: Ambience::default(),
            preview_ends: None,
            music: None,
            is_following: false,
            time: 0.0,
        }
    }

    /// Makes [`Audio::play`] take its sounds from `content`. Cheap enough to call every frame.
    pub fn set_content(&mut self, content: Arc<Content>) {
        self.content = content;
    }

    /// Tells it what is on this machine now. The player's own sounds play in place of any room's.
    pub fn follow_files(&mut self, files: Arc<Content>) {
        self.own.set_content(files);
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
        let (live, music) = self.hear_events(view, events);
        self.follow(live);
        self.play_or_preview(music);
    }

    /// Plays a frame's events, and leaves to the caller what lasts: the loops and the music.
    pub fn hear_events(&mut self, view: &View, events: &[Event]) -> (LiveMix, Option<MusicCue>) {
        let music = self.soundtrack.for_room(view, events, self.own.content());
        let mut live = self.ambience.for_room(view, self.soundtrack.variables(view), &self.own);
        for cue in cues(view, events) {
            if !is_held_instead(view.content(), cue, &self.own) {
                self.play_cue(view.content(), cue);
            }
        }
        let is_paused = std::mem::replace(&mut self.time, view.time) == view.time;
        if is_paused {
            live.loops.clear();
        }
        (live, music)
    }

    /// Plays one frame outside any room.
    pub fn hear_menus(&mut self) {
        if self.is_following {
            self.is_following =
                self.requests.try_send(AudioRequest::Follow(LiveMix::default())).is_err();
        }
        self.play_or_preview(self.soundtrack.for_menus(self.own.content()));
    }

    /// Keeps these loops and states going. Call it every frame.
    pub fn follow(&mut self, live: LiveMix) {
        // It waits its turn, and never crowds out the cues.
        if self.requests.len() < MAX_WAITING_CUES / 2 {
            self.is_following |= self.requests.try_send(AudioRequest::Follow(live)).is_ok();
        }
    }

    /// Plays a sound that has no place in the arena, such as `ui-press`.
    pub fn play(&mut self, id: &str) {
        match self.content.sounds.find(id) {
            Ok(sound) => self.play_cue(&self.content, Cue::new(sound)),
            Err(error) => tracing::debug!("{error}"),
        }
    }

    pub fn play_cue(&self, content: &Arc<Content>, cue: Cue) {
        let (content, cue) = self.own.sound(content, cue);
        _ = self.requests.try_send(AudioRequest::Play(content, cue));
    }

    /// Keeps this music playing, or none. Call it every frame.
    pub fn play_music(&mut self, music: Option<MusicCue>) {
        let music = music.map(|cue| self.own.music(cue));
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
        let preview =
            self.preview_ends.and_then(|_| self.soundtrack.chosen(self.own.content(), lively));
        self.play_music(preview.or(music));
    }
}
