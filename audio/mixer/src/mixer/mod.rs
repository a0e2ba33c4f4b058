//! Mixes voices into one stereo signal.
//!
//! The [`Mixer`] builds voices, chooses which may play and frees the finished ones. Its
//! [`MixerOutput`] runs on the audio thread, and neither allocates nor locks.

mod live;
mod live_state;
mod master;
mod output;
mod sample_buffer;
mod sample_cache;
mod states;
mod voice;
mod voice_allocator;
mod volumes;

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use bankshot_content::{Content, MixerGroup};

pub use output::MixerOutput;
pub use volumes::Volumes;

use crate::graph::{GraphError, Randomness};
use crate::{SynthSpec, cue::Cue, frames, music::BeatGrid, music::ScheduledNote};
use live_state::LiveState;
use output::VoiceCommand;
use sample_cache::{SampleCache, VoiceSamples, VoiceSource};
use voice::{Voice, VoiceId, VoiceMix, panned};
use voice_allocator::{ActiveVoice, MAX_FADING, VoiceAllocator};

/// How many sounds play at once, beside the music.
pub const MAX_VOICES: usize = 32;
/// Those that are ringing, and those that are ready for their beat.
const MAX_NOTES: usize = 96;
/// The most that the two allocators can hand to the output.
const MAX_VOICES_OUT: usize = MAX_VOICES + MAX_NOTES + 2 * MAX_FADING;
/// Room for a stalled output's backlog. Past it, nothing starts.
const MAX_COMMANDS: usize = 1024;

/// How quickly a voice leaves when a more important one needs its place.
const GIVE_WAY_S: f32 = 0.015;
/// A loop that is held for longer starts over, since an `lfo` counts time in 32 bits.
const MAX_HELD_S: f32 = 300.0;
const MUSIC_FADE_S: f32 = 0.5;
const MAX_REPORTS: usize = 64;

pub struct Mixer {
    commands: SyncSender<VoiceCommand>,
    finished: Receiver<Voice>,
    sounds: VoiceAllocator,
    notes: VoiceAllocator,
    cache: SampleCache,
    live: LiveState,
    /// That of the music that is playing.
    beat: Option<BeatGrid>,
    voices_made: u64,
    volumes: Volumes,
    /// The frames that the output has mixed.
    clock: Arc<AtomicU64>,
    rng: fastrand::Rng,
    reported: HashSet<String>,
}

impl Mixer {
    pub fn new(volumes: Volumes, seed: u64) -> (Self, MixerOutput) {
        let (commands, inbox) = sync_channel(MAX_COMMANDS);
        let (outbox, finished) = sync_channel(MAX_VOICES_OUT);
        let clock = Arc::<AtomicU64>::default();
        let output =
            MixerOutput::new(inbox, outbox, MAX_VOICES_OUT, volumes.clone(), Arc::clone(&clock));
        let mixer = Self {
            commands,
            finished,
            sounds: VoiceAllocator::new(MAX_VOICES),
            notes: VoiceAllocator::new(MAX_NOTES),
            cache: SampleCache::default(),
            live: LiveState::default(),
            beat: None,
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
        self.collect_finished();
        let now = self.frames_mixed();
        if self.sounds.has_just_started(&cue, now) {
            return false;
        }
        let on_beat = self.beat.zip(content.sounds[cue.sound].on_beat);
        let frame = on_beat.map_or(now, |(grid, beats)| grid.next(now, beats));
        self.start_sound(content, cue, frame, false).is_some()
    }

    pub(crate) fn set_beat(&mut self, beat: Option<BeatGrid>) {
        self.beat = beat;
    }

    /// Readies a note of the piece called `name` for its frame.
    pub(crate) fn play_note(&mut self, name: &str, note: &ScheduledNote<'_>) {
        if self.volumes.get(MixerGroup::Music) > 0.0 {
            let gains = panned(note.pan, note.gain);
            let (reverb, layer) = (note.reverb, Some(note.layer));
            let routing = VoiceMix { group: MixerGroup::Music, gains, reverb, duck: 1.0, layer };
            let samples = self.fetch(&note.spec);
            self.start(name, samples, routing, note.frame, None);
        }
    }

    /// Fades out the notes that are ringing, and drops those to come.
    pub(crate) fn end_notes(&mut self) {
        self.release(self.notes.ids(), MUSIC_FADE_S);
    }

    /// Takes back the voices that have ended, and reports those that had to be silenced.
    pub fn collect_finished(&mut self) {
        while let Ok(voice) = self.finished.try_recv() {
            self.sounds.remove(voice.id);
            self.notes.remove(voice.id);
            match voice.source {
                VoiceSource::Synthesized(lazy, _) if lazy.is_unstable => {
                    self.report(&voice.name, "the graph ran away or gave NaN");
                }
                VoiceSource::Synthesized(lazy, Some(key)) if lazy.is_complete() => {
                    self.cache.insert(key, lazy.buffer);
                }
                VoiceSource::Synthesized(..) | VoiceSource::Cached(_) => {}
            }
        }
        self.end_if_abandoned();
    }

    pub fn frames_mixed(&self) -> u64 {
        self.clock.load(Ordering::Relaxed)
    }

    /// How many sounds are playing, beside the music.
    pub fn voices(&self) -> usize {
        self.sounds.ids().count()
    }

    /// The memory of the samples that are cached for replay.
    pub fn cached_bytes(&self) -> usize {
        self.cache.bytes()
    }

    /// The ids of the sounds that could not be played, each of which has been logged once.
    pub fn broken_sounds(&self) -> impl Iterator<Item = &str> {
        self.reported.iter().map(String::as_str)
    }

    fn start_sound(
        &mut self,
        content: &Content,
        cue: Cue,
        frame: u64,
        is_held: bool,
    ) -> Option<VoiceId> {
        let sound = &content.sounds[cue.sound];
        let graph = self.rng.choice(&sound.graphs)?;
        let spec = SynthSpec::of_sound(sound, &graph.text, cue.variables);
        let samples = if is_held {
            let length_s = if sound.is_loop { MAX_HELD_S } else { spec.length_s };
            let random = Randomness::Random(self.rng.fork());
            SynthSpec { length_s, ..spec }.build(random).map(VoiceSamples::streamed)
        } else {
            self.fetch(&spec)
        };
        self.start(
            sound.id(),
            samples,
            VoiceMix::of_sound(sound, cue),
            frame,
            Some((cue, sound.priority)),
        )
    }

    /// What follows the game starts from where the game is.
    fn fetch(&mut self, spec: &SynthSpec<'_>) -> Result<VoiceSamples, GraphError> {
        let samples = self.cache.fetch(spec, &mut self.rng)?;
        if let Some(variables) = self.live.variables() {
            samples.live.follow_game(variables);
        }
        Ok(samples)
    }

    /// With no cue and priority, it is a note.
    fn start(
        &mut self,
        name: &str,
        samples: Result<VoiceSamples, GraphError>,
        routing: VoiceMix,
        frame: u64,
        sound: Option<(Cue, u8)>,
    ) -> Option<VoiceId> {
        let VoiceSamples { source, work, live } =
            samples.inspect_err(|error| self.report(name, &error.message)).ok()?;
        self.voices_made += 1;
        let id = VoiceId(self.voices_made);
        let (cue, priority) = sound.unzip();
        let priority = priority.unwrap_or(0);
        let playing = ActiveVoice { id, cue, priority, work, start: frame, live };
        let allocator = if cue.is_some() { &mut self.sounds } else { &mut self.notes };
        let displaced = allocator.admit(playing)?;
        let voice = Voice::new(id, name, source, routing, frame);
        if self.commands.try_send(VoiceCommand::Start(voice)).is_err() {
            allocator.remove(id);
        }
        self.release(displaced, GIVE_WAY_S);
        Some(id)
    }

    fn release(&self, voices: impl IntoIterator<Item = VoiceId>, seconds: f32) {
        for id in voices {
            _ = self.commands.try_send(VoiceCommand::Release(id, frames(seconds)));
        }
    }

    pub(crate) fn report(&mut self, name: &str, cause: &str) {
        if self.reported.len() < MAX_REPORTS && self.reported.insert(name.to_owned()) {
            tracing::warn!("silenced the sound {name:?}: {cause}");
        }
    }
}
