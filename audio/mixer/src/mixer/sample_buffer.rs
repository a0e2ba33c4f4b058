//! The samples of one sound or note, which are synthesized while it first plays.

use fundsp::math::spline;

use crate::synth::{BlockRenderer, is_stable};
use crate::{BLOCK, Synth};

/// Too short to soften an attack, and long enough that a careless graph does not click.
const FADE_IN_FRAMES: usize = 24;
const FADE_OUT_FRAMES: usize = 192;
/// What is kept of a sound that is never replayed: one block at the highest rate, and a margin.
const RING_FRAMES: usize = 8 * BLOCK;

pub(super) struct SampleBuffer {
    /// One or two, each a whole number of blocks. A longer sound wraps around in them.
    channels: Vec<Vec<f32>>,
    pub frames: usize,
}

impl SampleBuffer {
    pub(super) fn bytes(&self) -> usize {
        self.channels.iter().map(|channel| size_of_val(&channel[..])).sum()
    }

    /// Fills `into` from `position` on, at `rate` frames a frame. Past the end it is silent, and a
    /// mono buffer has the same on both sides.
    pub(super) fn read(&self, side: usize, position: f64, rate: f64, into: &mut [f32]) {
        let channel = &self.channels[side.min(self.channels.len() - 1)];
        let first = position as usize;
        let start = first % channel.len();
        if rate == 1.0
            && position == first as f64
            && first + into.len() <= self.frames
            && let Some(samples) = channel.get(start..start + into.len())
        {
            return into.copy_from_slice(samples);
        }
        let at =
            |frame: usize| if frame < self.frames { channel[frame % channel.len()] } else { 0.0 };
        for (step, sample) in into.iter_mut().enumerate() {
            let exact = position + step as f64 * rate;
            let frame = exact as usize;
            let between = (exact - frame as f64) as f32;
            *sample =
                spline(at(frame.wrapping_sub(1)), at(frame), at(frame + 1), at(frame + 2), between);
        }
    }
}

/// Fills a buffer from a graph, a block ahead of whoever is listening.
pub(super) struct LazySamples {
    pub buffer: SampleBuffer,
    renderer: BlockRenderer,
    /// The sound ends there, so that one bad graph cannot poison the mix.
    pub is_unstable: bool,
}

impl LazySamples {
    /// Keeps every sample, to be replayed.
    pub(super) fn whole(synth: Synth) -> Self {
        let renderer = BlockRenderer::new(synth);
        let kept = renderer.length.next_multiple_of(BLOCK);
        Self::keeping(renderer, kept)
    }

    /// Keeps only the latest samples.
    pub(super) fn streamed(synth: Synth) -> Self {
        Self::keeping(BlockRenderer::new(synth), RING_FRAMES)
    }

    fn keeping(renderer: BlockRenderer, kept: usize) -> Self {
        // Written, unlike `vec![0.0; n]`, so that the audio thread never waits for fresh pages.
        let blank = |_| std::iter::repeat_n(0.0, kept.max(BLOCK)).collect();
        let channels = (0..renderer.channels()).map(blank).collect();
        let buffer = SampleBuffer { channels, frames: renderer.length };
        Self { buffer, renderer, is_unstable: false }
    }

    pub(super) fn is_complete(&self) -> bool {
        self.renderer.rendered >= self.buffer.frames
    }

    pub(super) fn let_go(&mut self) {
        self.renderer.let_go();
        self.buffer.frames = self.buffer.frames.min(self.renderer.length);
    }

    pub(super) fn render_to(&mut self, frame: usize) {
        while self.renderer.rendered < frame.min(self.buffer.frames) {
            let start = self.renderer.rendered;
            let frames = self.buffer.frames;
            let is_at_an_end = start < FADE_IN_FRAMES || start + BLOCK + FADE_OUT_FRAMES > frames;
            let block = self.renderer.next_block(BLOCK);
            for (index, channel) in self.buffer.channels.iter_mut().enumerate() {
                let fresh = block.channel_f32_mut(index);
                // Not `all`, whose early exit would keep this loop from being vectorized.
                if !fresh.iter().fold(true, |all, &sample| all & is_stable(sample)) {
                    self.is_unstable = true;
                    self.buffer.frames = start;
                    return;
                }
                if is_at_an_end {
                    for (frame, sample) in (start..).zip(fresh.iter_mut()) {
                        let rise = frame as f32 / FADE_IN_FRAMES as f32;
                        let fall = frames.saturating_sub(frame) as f32 / FADE_OUT_FRAMES as f32;
                        *sample *= rise.min(fall).min(1.0);
                    }
                }
                let place = start % channel.len();
                channel[place..place + BLOCK].copy_from_slice(fresh);
            }
        }
    }
}
