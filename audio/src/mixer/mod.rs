//! Mixes voices into one stereo signal.
//!
//! The [`Mixer`] builds voices, chooses which may play and frees the finished ones. Its
//! [`Output`] runs on the audio thread, and neither allocates nor locks.

mod output;
mod roster;
mod voice;

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use bankshot_content::{Content, MixerGroup};
use fundsp::prelude32::{An, AudioUnit, Fade, ReplayMode, Sequencer, Shared};

pub use output::Output;
pub use roster::MAX_VOICES;

use crate::cue::Cue;
use crate::graph::Dice;
use crate::{SAMPLE_RATE_HZ, Take, frames};
use roster::{Playing, Roster};
use voice::Voice;

const GROUPS: usize = MixerGroup::ALL.len();

/// Too short to soften an attack, and long enough that a careless graph does not click.
const FADE_IN_S: f64 = 0.0005;
const FADE_OUT_S: f64 = 0.004;
/// How quickly a voice leaves when a more important one needs its place.
const GIVE_WAY_S: f32 = 0.015;
const MAX_REPORTS: usize = 64;

/// The volume of each group. Clones share them, so they outlast any one device.
#[derive(Clone)]
pub struct Volumes([Shared; GROUPS]);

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
}

pub struct Mixer {
    groups: [Sequencer; GROUPS],
    roster: Roster,
    /// The frames that the output has mixed.
    clock: Arc<AtomicU64>,
    rng: fastrand::Rng,
    reported: HashSet<String>,
}

impl Mixer {
    pub fn new(volumes: Volumes, seed: u64) -> (Self, Output) {
        let mut groups: [Sequencer; GROUPS] =
            std::array::from_fn(|_| Sequencer::new(0, 2, ReplayMode::None));
        let backends = groups.each_mut().map(|group| {
            group.set_sample_rate(SAMPLE_RATE_HZ.into());
            group.backend()
        });
        let clock = Arc::<AtomicU64>::default();
        let output = Output::new(backends, volumes, Arc::clone(&clock));
        let rng = fastrand::Rng::with_seed(seed);
        (Self { groups, roster: Roster::default(), clock, rng, reported: HashSet::new() }, output)
    }

    /// Starts `cue`, and says whether it did. It does not if the sound is broken, has only just
    /// been started, or is outranked by all that is playing.
    pub fn play(&mut self, content: &Content, cue: Cue) -> bool {
        self.tidy();
        let (sound, now) = (&content.sounds[cue.sound], self.frames_mixed());
        if sound.graphs.is_empty() || self.roster.has_just_started(sound.id(), cue.gain, now) {
            return false;
        }
        let graph = &sound.graphs[self.rng.usize(..sound.graphs.len())];
        let take = match Take::new(sound, &graph.text, cue.variables, Dice::Fair(self.rng.fork())) {
            Ok(take) => take,
            Err(error) => {
                self.report(sound.id().to_owned(), &error.message);
                return false;
            }
        };

        let work = take.patch.cost.work;
        let Some(displaced) = self.roster.make_room(sound.priority, work, now) else {
            return false;
        };
        for (group, event) in displaced {
            self.groups[group as usize].edit_relative(event, GIVE_WAY_S.into(), GIVE_WAY_S.into());
        }

        let (length_s, unstable) = (take.length_s, Arc::<AtomicBool>::default());
        let voice = Box::new(An(Voice::new(take, cue, Arc::clone(&unstable))));
        let (group, end_s) = (&mut self.groups[sound.group as usize], f64::from(length_s));
        let event = group.push_relative(0.0, end_s, Fade::Smooth, FADE_IN_S, FADE_OUT_S, voice);
        self.roster.add(Playing {
            sound: sound.id().to_owned(),
            group: sound.group,
            event,
            priority: sound.priority,
            gain: cue.gain,
            work,
            frames: now..now + frames(length_s),
            unstable,
        });
        true
    }

    /// Forgets the voices that have ended, and reports those that had to be silenced.
    pub fn tidy(&mut self) {
        for voice in self.roster.remove_ended(self.frames_mixed()) {
            if voice.unstable.load(Ordering::Relaxed) {
                self.report(voice.sound, "the graph ran away or gave NaN");
            }
        }
    }

    pub fn frames_mixed(&self) -> u64 {
        self.clock.load(Ordering::Relaxed)
    }

    /// The ids of the sounds that could not be played, each of which has been logged once.
    pub fn broken_sounds(&self) -> impl Iterator<Item = &str> {
        self.reported.iter().map(String::as_str)
    }

    fn report(&mut self, sound: String, cause: &str) {
        if self.reported.len() < MAX_REPORTS && !self.reported.contains(&sound) {
            tracing::warn!("silenced the sound {sound:?}: {cause}");
            self.reported.insert(sound);
        }
    }
}
