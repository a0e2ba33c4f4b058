//! Synthesizes one sound or note.

use bankshot_content::Sound;
use fundsp::math::{semitone_ratio, smooth3};
use fundsp::prelude32::{AudioUnit, BufferRef, BufferVec};

use crate::graph::{BuiltGraph, Graph, GraphError, Randomness, Variable, Variables};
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
    pub release: Release,
    /// The playback rate: 2 is an octave higher, in half the time.
    pub speed: f32,
}

/// The last seconds of a sound's length, in which `held` is 0.
#[derive(Debug, Clone, Copy, Default)]
pub struct Release {
    pub seconds: f32,
    /// A loop is faded out. A note's own graph ends it.
    pub fades: bool,
}

impl<'a> SynthSpec<'a> {
    /// `graph` is the text of one of `sound`'s variants.
    pub(crate) fn of_sound(sound: &Sound, graph: &'a str, variables: Variables) -> Self {
        let speed = semitone_ratio(sound.pitch_semitones);
        let release = if sound.is_loop {
            Release { seconds: sound.release_seconds, fades: true }
        } else {
            Release::default()
        };
        let length_s = (sound.length_seconds / speed + release.seconds).min(MAX_LENGTH_S);
        Self { graph, variables, length_s, release, speed }
    }

    pub fn build(&self, random: Randomness) -> Result<Synth, GraphError> {
        let variables = self.variables.with(Variable::Held, 1.0);
        let patch = Graph::parse(self.graph)?.build_at_speed(variables, random, self.speed)?;
        Ok(Synth { release: self.release, ..Synth::of_patch(patch, self.length_s) })
    }
}

/// A built graph that is ready to render.
pub struct Synth {
    pub patch: BuiltGraph,
    pub length_s: f32,
    pub release: Release,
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

    pub fn of_patch(patch: BuiltGraph, length_s: f32) -> Self {
        Self { patch, length_s, release: Release::default(), volume: 1.0 }
    }

    /// The sound as designed, with none of the mixer's guards.
    ///
    /// Reverb and feedback leave the thread flushing tiny floats to zero, so never call this on
    /// one that runs the rules.
    pub fn render(self) -> Vec<StereoFrame> {
        let volume = self.volume;
        let mut renderer = BlockRenderer::new(self);
        let right = renderer.channels() - 1;
        let mut rendered = Vec::with_capacity(renderer.length);
        while rendered.len() < renderer.length {
            let size = BLOCK.min(renderer.length - rendered.len());
            let block = renderer.next_block(size);
            let frame = |index| [0, right].map(|side| block.at_f32(side, index) * volume);
            rendered.extend((0..size).map(frame));
        }
        rendered
    }
}

/// Runs a [`Synth`] a block at a time, without allocating.
pub(crate) struct BlockRenderer {
    patch: BuiltGraph,
    block: BufferVec,
    /// In frames, as are the next two.
    pub length: usize,
    pub rendered: usize,
    release: usize,
    fades: bool,
}

impl BlockRenderer {
    pub(crate) fn new(synth: Synth) -> Self {
        Self {
            block: BufferVec::new(synth.patch.net.outputs()),
            patch: synth.patch,
            length: frames(synth.length_s) as usize,
            rendered: 0,
            release: frames(synth.release.seconds) as usize,
            fades: synth.release.fades,
        }
    }

    pub(crate) fn channels(&self) -> usize {
        self.patch.net.outputs()
    }

    /// Begins the release now, unless it has begun.
    pub(crate) fn let_go(&mut self) {
        self.length = self.length.min(self.rendered + self.release);
    }

    pub(crate) fn next_block(&mut self, size: usize) -> &mut BufferVec {
        let start = self.rendered;
        // `adsr_live` attacks only when its gate rises, so the gate starts low.
        let is_held = start > 0 && start + self.release < self.length;
        self.patch.live.set(Variable::Held, is_held.into());
        self.patch.net.process(size, &BufferRef::empty(), &mut self.block.buffer_mut());
        self.rendered += size;
        if self.fades && self.rendered + self.release > self.length {
            for channel in 0..self.channels() {
                for (frame, sample) in (start..).zip(self.block.channel_f32_mut(channel)) {
                    let left = self.length.saturating_sub(frame) as f32 / self.release as f32;
                    *sample *= smooth3(left.min(1.0));
                }
            }
        }
        &mut self.block
    }
}

/// False for NaN too.
pub(crate) fn is_stable(sample: f32) -> bool {
    sample.abs() < RUNAWAY_LEVEL
}
