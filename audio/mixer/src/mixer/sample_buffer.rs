//! The samples of one sound or note, which are synthesized while it first plays.

use fundsp::prelude32::{AudioUnit, BufferRef, BufferVec, Net};

use crate::{BLOCK, Synth, frames, synth::is_stable};

/// Too short to soften an attack, and long enough that a careless graph does not click.
const FADE_IN_FRAMES: usize = 24;
const FADE_OUT_FRAMES: usize = 192;

pub(super) struct SampleBuffer {
    /// One or two, each a whole number of blocks.
    channels: Vec<Vec<f32>>,
    pub frames: usize,
}

impl SampleBuffer {
    /// A mono buffer has the same on both sides.
    pub(super) fn side(&self, side: usize) -> &[f32] {
        &self.channels[side.min(self.channels.len() - 1)]
    }

    pub(super) fn bytes(&self) -> usize {
        self.channels.iter().map(|channel| size_of_val(&channel[..])).sum()
    }
}

/// Fills a buffer from a graph, a block ahead of whoever is listening.
pub(super) struct LazySamples {
    pub buffer: SampleBuffer,
    net: Net,
    block: BufferVec,
    rendered: usize,
    /// The rest of the buffer stays blank, so that one bad graph cannot poison the mix.
    pub is_unstable: bool,
}

impl LazySamples {
    pub(super) fn new(synth: Synth) -> Self {
        let net = synth.patch.net;
        let frames = frames(synth.length_s) as usize;
        // Written, unlike `vec![0.0; n]`, so that the audio thread never waits for fresh pages.
        let blank = |_| std::iter::repeat_n(0.0, frames.next_multiple_of(BLOCK)).collect();
        let buffer = SampleBuffer { channels: (0..net.outputs()).map(blank).collect(), frames };
        Self { buffer, block: BufferVec::new(net.outputs()), net, rendered: 0, is_unstable: false }
    }

    pub(super) fn is_complete(&self) -> bool {
        self.rendered >= self.buffer.frames
    }

    pub(super) fn render_to(&mut self, frame: usize) {
        while self.rendered < frame && !self.is_unstable {
            self.net.process(BLOCK, &BufferRef::empty(), &mut self.block.buffer_mut());
            let start = self.rendered;
            let frames = self.buffer.frames;
            let is_at_an_end = start < FADE_IN_FRAMES || start + BLOCK + FADE_OUT_FRAMES > frames;
            for (index, channel) in self.buffer.channels.iter_mut().enumerate() {
                let fresh = self.block.channel_f32_mut(index);
                // Not `all`, whose early exit would keep this loop from being vectorized.
                if !fresh.iter().fold(true, |all, &sample| all & is_stable(sample)) {
                    self.is_unstable = true;
                    return;
                }
                if is_at_an_end {
                    for (frame, sample) in (start..).zip(fresh.iter_mut()) {
                        let rise = frame as f32 / FADE_IN_FRAMES as f32;
                        let fall = frames.saturating_sub(frame) as f32 / FADE_OUT_FRAMES as f32;
                        *sample *= rise.min(fall).min(1.0);
                    }
                }
                channel[start..start + BLOCK].copy_from_slice(fresh);
            }
            self.rendered += BLOCK;
        }
    }
}
