//! Synthesizes one sound or note.

use bankshot_content::Sound;
use fundsp::math::semitone_ratio;
use fundsp::prelude32::{AudioUnit, BufferRef, BufferVec};

use crate::graph::{BuiltGraph, Graph, GraphError, Randomness, Variables};
use crate::{BLOCK, StereoFrame, frames};

/// Far above full scale: a graph that gets here has become unstable.
const RUNAWAY_LEVEL: f32 = 1000.0;
const MAX_LENGTH_S: f32 = 30.0;

/// All that decides the samples of a sound or a note, except chance.
#[derive(Debug, Clone, Copy)]
pub struct SynthSpec<'a> {
    pub graph: &'a str,
    pub variables: Variables,
    pub length_s: f32,
    /// The playback rate: 2 is an octave higher, in half the time.
    pub speed: f32,
}

impl<'a> SynthSpec<'a> {
    /// `graph` is the text of one of `sound`'s variants.
    pub(crate) fn of_sound(sound: &Sound, graph: &'a str, variables: Variables) -> Self {
        let speed = semitone_ratio(sound.pitch_semitones);
        Self { graph, variables, speed, length_s: (sound.length_seconds / speed).min(MAX_LENGTH_S) }
    }

    pub fn build(&self, random: Randomness) -> Result<Synth, GraphError> {
        let patch = Graph::parse(self.graph)?.build_at_speed(self.variables, random, self.speed)?;
        Ok(Synth { patch, length_s: self.length_s, volume: 1.0 })
    }
}

/// A built graph that is ready to render.
pub struct Synth {
    pub patch: BuiltGraph,
    pub length_s: f32,
    pub volume: f32,
}

impl Synth {
    /// Builds `graph`, which is the text of one of `sound`'s variants.
    pub fn new(
        sound: &Sound,
        graph: &str,
        variables: Variables,
        random: Randomness,
    ) -> Result<Self, GraphError> {
        let synth = SynthSpec::of_sound(sound, graph, variables).build(random)?;
        Ok(Self { volume: sound.volume, ..synth })
    }

    /// The sound as designed, with none of the mixer's guards.
    ///
    /// Reverb and feedback leave the thread flushing tiny floats to zero, so never call this on
    /// one that runs the rules.
    pub fn render(mut self) -> Vec<StereoFrame> {
        let net = &mut self.patch.net;
        let length = frames(self.length_s) as usize;
        let right = net.outputs() - 1;
        let mut block = BufferVec::new(net.outputs());
        let mut rendered = Vec::with_capacity(length);
        while rendered.len() < length {
            let size = BLOCK.min(length - rendered.len());
            net.process(size, &BufferRef::empty(), &mut block.buffer_mut());
            let frame = |index| [0, right].map(|side| block.at_f32(side, index) * self.volume);
            rendered.extend((0..size).map(frame));
        }
        rendered
    }
}

/// False for NaN too.
pub(crate) fn is_stable(sample: f32) -> bool {
    sample.abs() < RUNAWAY_LEVEL
}
