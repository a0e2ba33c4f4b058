//! The window's handle on sound.

use std::sync::Arc;
use std::thread;

use bankshot_client::{Event, View};
use bankshot_content::{Content, MixerGroup};

use crate::cue::{Cue, cues};
use crate::device::{self, Request};
use crate::mixer::Volumes;

/// More than can be told apart; past it, cues are dropped.
const MAX_WAITING_CUES: usize = 64;

/// No method waits or fails: without a device the game is silent until one appears.
pub struct Audio {
    content: Arc<Content>,
    requests: flume::Sender<Request>,
    volumes: Volumes,
}

impl Audio {
    /// Starts the sound thread, which ends when this is dropped.
    pub fn start(content: Arc<Content>) -> Self {
        let (requests, inbox) = flume::bounded(MAX_WAITING_CUES);
        let volumes = Volumes::default();
        let shared_volumes = volumes.clone();
        let serve = move || device::serve(&inbox, &shared_volumes);
        if let Err(error) = thread::Builder::new().name("sound".into()).spawn(serve) {
            tracing::warn!("playing without sound: cannot start its thread: {error}");
        }
        Self { content, requests, volumes }
    }

    /// Makes [`Audio::play`] take its sounds from `content`. Cheap enough to call every frame.
    pub fn set_content(&mut self, content: Arc<Content>) {
        self.content = content;
    }

    /// `volume` runs from 0 to 1.
    pub fn set_volume(&mut self, group: MixerGroup, volume: f32) {
        self.volumes.set(group, volume);
    }

    /// Plays one frame's events, with the sounds of the room that `view` shows.
    pub fn hear(&mut self, view: &View, events: &[Event]) {
        for cue in cues(view, events) {
            self.send(view.content(), cue);
        }
    }

    /// Plays a sound that has no place in the arena, such as `ui-press`.
    pub fn play(&mut self, id: &str) {
        match self.content.sounds.find(id) {
            Ok(sound) => self.send(&self.content, Cue::new(sound)),
            Err(error) => tracing::debug!("{error}"),
        }
    }

    fn send(&self, content: &Arc<Content>, cue: Cue) {
        _ = self.requests.try_send((Arc::clone(content), cue));
    }
}
