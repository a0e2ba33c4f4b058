//! Mixes voices into one stereo signal.
//!
//! The [`Mixer`] builds voices, chooses which may play and frees the finished ones. Its
//! [`Output`] runs on the audio thread, and neither allocates nor locks.

mod master;
mod output;
mod roster;
mod shelf;
mod tape;
mod voice;

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use bankshot_content::{Content, MixerGroup};
use fundsp::math::db_amp;
use fundsp::prelude32::{MAX_BUFFER_SIZE, Shared};

pub use output::Output;

use crate::cue::Cue;
use crate::music::Note;
use crate::{Recipe, frames};
use output::Command;
use roster::{MAX_LEAVING, Playing, Roster};
use shelf::Shelf;
use voice::{Routing, Source, Voice, VoiceId, panned};

/// How many sounds play at once, beside the music.
pub const MAX_VOICES: usize = 32;
/// Those that are ringing, and those that are ready for their beat.
const MAX_NOTES: usize = 96;
/// The most that the two rosters can hand to the output.
const MAX_VOICES_OUT: usize = MAX_VOICES + MAX_NOTES + 2 * MAX_LEAVING;
/// Room for a stalled output's backlog. Past it, nothing starts.
const MAX_COMMANDS: usize = 1024;
const BLOCK: usize = MAX_BUFFER_SIZE;

/// A tape's memory is rationed along with time: each of its seconds counts as this much work.
const WORK_OF_A_SECOND: f32 = 25.0;
/// How quickly a voice leaves when a more important one needs its place.
const GIVE_WAY_S: f32 = 0.015;
const LET_GO_S: f32 = 0.06;
const MUSIC_FADE_S: f32 = 0.5;
const MAX_REPORTS: usize = 64;

/// The volume of each group. Clones share them, so they outlast any one device.
#[derive(Clone)]
pub struct Volumes([Shared; MixerGroup::ALL.len()]);

impl Default for Volumes {
    fn default() -> Self {
        Self(std::array::from_fn(|_| Shared::new(1.0)))
    }
}

impl Volumes {
    /// `volume` runs from 0 to 1.
    pub fn set(&self, group: MixerGroup, volume: f32) {
        let volume = if volume.is_nan() { 0.0 } else { volume.clamp(0.0, 1.0) };
        self.0[group as usize].set_value(volume);
    }

    pub fn get(&self, group: MixerGroup) -> f32 {
        self.0[group as usize].value()
    }
}

pub struct Mixer {
    commands: SyncSender<Command>,
    finished: Receiver<Voice>,
    sounds: Roster,
    notes: Roster,
    shelf: Shelf,
    held: Option<VoiceId>,
    voices_made: u64,
    volumes: Volumes,
    /// The frames that the output has mixed.
    clock: Arc<AtomicU64>,
    rng: fastrand::Rng,
    reported: HashSet<String>,
}

impl Mixer {
    pub fn new(volumes: Volumes, seed: u64) -> (Self, Output) {
        let (commands, inbox) = sync_channel(MAX_COMMANDS);
        let (outbox, finished) = sync_channel(MAX_VOICES_OUT);
        let clock = Arc::<AtomicU64>::default();
        let output = Output::new(inbox, outbox, volumes.clone(), Arc::clone(&clock));
        let mixer = Self {
            commands,
            finished,
            sounds: Roster::new(MAX_VOICES),
            notes: Roster::new(MAX_NOTES),
            shelf: Shelf::default(),
            held: None,
            voices_made: 0,
            volumes,
            clock,
            rng: fastrand::Rng::with_seed(seed),
            reported: HashSet::new(),
        };
        (mixer, output)
    }

    /// Starts `cue`, and says whether it did. It does not if the sound is broken, has only just
    /// been started, or is outranked by all that is playing.
    pub fn play(&mut self, content: &Content, cue: Cue) -> bool {
        self.start_sound(content, cue).is_some()
    }

    /// Keeps one sound going, and moves it to `cue`'s pan and gain, until [`Mixer::let_go`].
    pub fn hold(&mut self, content: &Content, cue: Cue) {
        self.tidy();
        match self.held {
            Some(id) => {
                let gains = panned(cue.pan, cue.gain * content.sounds[cue.sound].volume);
                _ = self.commands.try_send(Command::Steer(id, gains));
            }
            None => self.held = self.start_sound(content, cue),
        }
    }

    pub fn let_go(&mut self) {
        let held = self.held.take();
        self.release(held, LET_GO_S);
    }

    /// Readies a note of the piece called `name` for its frame.
    pub(crate) fn play_note(&mut self, name: &str, note: &Note<'_>) {
        if self.volumes.get(MixerGroup::Music) > 0.0 {
            let (gains, reverb) = (panned(note.pan, note.gain), note.reverb);
            let routing = Routing { group: MixerGroup::Music, gains, reverb, duck: 1.0 };
            self.start(name, &note.recipe, routing, note.frame, None);
        }
    }

    /// Fades out the notes that are ringing, and drops those to come.
    pub(crate) fn end_notes(&mut self) {
        self.release(self.notes.ids(), MUSIC_FADE_S);
    }

    /// Takes back the voices that have ended, and reports those that had to be silenced.
    pub fn tidy(&mut self) {
        while let Ok(voice) = self.finished.try_recv() {
            self.sounds.remove(voice.id);
            self.notes.remove(voice.id);
            self.held.take_if(|held| *held == voice.id);
            match voice.source {
                Source::Fresh(recorder, _) if recorder.is_unstable => {
                    self.report(&voice.name, "the graph ran away or gave NaN");
                }
                Source::Fresh(recorder, label) if recorder.is_complete() => {
                    self.shelf.keep(label, recorder.tape);
                }
                Source::Fresh(..) | Source::Replay(_) => {}
            }
        }
    }

    pub fn frames_mixed(&self) -> u64 {
        self.clock.load(Ordering::Relaxed)
    }

    /// How many sounds are playing, beside the music.
    pub fn voices(&self) -> usize {
        self.sounds.ids().count()
    }

    /// The memory of the takes that are kept for replay.
    pub fn shelved_bytes(&self) -> usize {
        self.shelf.bytes()
    }

    /// The ids of the sounds that could not be played, each of which has been logged once.
    pub fn broken_sounds(&self) -> impl Iterator<Item = &str> {
        self.reported.iter().map(String::as_str)
    }

    fn start_sound(&mut self, content: &Content, cue: Cue) -> Option<VoiceId> {
        self.tidy();
        let (sound, now) = (&content.sounds[cue.sound], self.frames_mixed());
        if self.sounds.has_just_started(&cue, now) {
            return None;
        }
        let graph = self.rng.choice(&sound.graphs)?;
        let routing = Routing {
            group: sound.group,
            gains: panned(cue.pan, cue.gain * sound.volume),
            reverb: sound.reverb,
            duck: db_amp(-sound.duck_db * cue.gain),
        };
        let recipe = Recipe::of_sound(sound, &graph.text, cue.variables);
        self.start(sound.id(), &recipe, routing, now, Some((cue, sound.priority)))
    }

    /// With no cue and priority, it is a note.
    fn start(
        &mut self,
        name: &str,
        recipe: &Recipe<'_>,
        routing: Routing,
        frame: u64,
        sound: Option<(Cue, u8)>,
    ) -> Option<VoiceId> {
        let fetched = self.shelf.fetch(recipe, &mut self.rng);
        let (source, work) = fetched.inspect_err(|error| self.report(name, &error.message)).ok()?;
        self.voices_made += 1;
        let (id, (cue, priority)) = (VoiceId(self.voices_made), sound.unzip());
        let work = work + (recipe.length_s * WORK_OF_A_SECOND) as u32;
        let roster = if cue.is_some() { &mut self.sounds } else { &mut self.notes };
        let playing = Playing { id, cue, priority: priority.unwrap_or(0), work, start: frame };
        let displaced = roster.admit(playing)?;
        let voice = Voice::new(id, name, source, routing, frame);
        if self.commands.try_send(Command::Start(voice)).is_err() {
            roster.remove(id);
        }
        self.release(displaced, GIVE_WAY_S);
        Some(id)
    }

    fn release(&self, voices: impl IntoIterator<Item = VoiceId>, seconds: f32) {
        for id in voices {
            _ = self.commands.try_send(Command::Release(id, frames(seconds)));
        }
    }

    pub(crate) fn report(&mut self, name: &str, cause: &str) {
        if self.reported.len() < MAX_REPORTS && self.reported.insert(name.to_owned()) {
            tracing::warn!("silenced the sound {name:?}: {cause}");
        }
    }
}
