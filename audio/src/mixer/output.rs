//! The mixer's end on the audio thread: group volumes, then the guards on the whole mix.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use fundsp::denormal::prevent_denormals;
use fundsp::prelude32::{
    AudioUnit, BufferRef, BufferVec, MAX_BUFFER_SIZE, dcblock, limiter_stereo, mul,
};
use fundsp::realseq::SequencerBackend;

use super::{GROUPS, Volumes};
use crate::{SAMPLE_RATE_HZ, StereoFrame};

const BLOCK: usize = MAX_BUFFER_SIZE;

/// −1 dBFS.
const PEAK_CEILING: f32 = 0.89;
/// −15 dBFS. A limiter alone would pass a full-scale drone, which is far louder than any game.
const RMS_CEILING: f32 = 0.178;
const RMS_WINDOW_S: f32 = 0.15;
const LOOKAHEAD_S: f32 = 0.002;
const RELEASE_S: f32 = 0.15;
/// The share of the way to a new volume that each sample goes, so that a slider does not crackle.
const VOLUME_GLIDE: f32 = 0.002;

pub struct Output {
    groups: [SequencerBackend; GROUPS],
    volumes: Volumes,
    gliding_volumes: [f32; GROUPS],
    mean_square: f32,
    limiter: Box<dyn AudioUnit>,
    clock: Arc<AtomicU64>,
    mix: BufferVec,
    /// Holds each group in turn, and then the finished block.
    block: BufferVec,
    position: usize,
}

impl Output {
    pub(super) fn new(
        groups: [SequencerBackend; GROUPS],
        volumes: Volumes,
        clock: Arc<AtomicU64>,
    ) -> Self {
        // fundsp's limiter holds peaks a tenth under 1, which is just at the ceiling.
        let limiter = limiter_stereo(LOOKAHEAD_S, RELEASE_S) >> mul((0.97, 0.97));
        let mut limiter: Box<dyn AudioUnit> = Box::new((dcblock() | dcblock()) >> limiter);
        limiter.set_sample_rate(SAMPLE_RATE_HZ.into());
        limiter.allocate();
        let mut output = Self {
            groups,
            gliding_volumes: volumes.0.each_ref().map(|volume| volume.value()),
            volumes,
            mean_square: 0.0,
            limiter,
            clock,
            mix: BufferVec::new(2),
            block: BufferVec::new(2),
            position: BLOCK,
        };
        // The limiter starts by taking its gain from its first samples; silence would make it huge.
        output.settle();
        output
    }

    fn settle(&mut self) {
        for _ in 0..crate::frames(RELEASE_S) as usize / BLOCK {
            self.limiter.process(BLOCK, &self.mix.buffer_ref(), &mut self.block.buffer_mut());
        }
    }

    /// The next frame, at [`SAMPLE_RATE_HZ`]. As with [`Take::render`](crate::Take::render), the
    /// calling thread must not run the rules.
    pub fn next_frame(&mut self) -> StereoFrame {
        if self.position == BLOCK {
            // In silence every filter decays into denormal floats, which are slow.
            prevent_denormals();
            self.mix_groups();
            self.hold_loudness();
            self.limiter.process(BLOCK, &self.mix.buffer_ref(), &mut self.block.buffer_mut());
            self.clock.fetch_add(BLOCK as u64, Ordering::Relaxed);
            self.position = 0;
        }
        let frame = [0, 1].map(|side| self.block.at_f32(side, self.position));
        self.position += 1;
        frame.map(|sample| sample.clamp(-PEAK_CEILING, PEAK_CEILING))
    }

    fn mix_groups(&mut self) {
        self.mix.clear();
        for (index, group) in self.groups.iter_mut().enumerate() {
            group.process(BLOCK, &BufferRef::empty(), &mut self.block.buffer_mut());
            let (target, volume) =
                (self.volumes.0[index].value(), &mut self.gliding_volumes[index]);
            for frame in 0..BLOCK {
                *volume += (target - *volume) * VOLUME_GLIDE;
                for side in 0..2 {
                    self.mix.channel_f32_mut(side)[frame] +=
                        self.block.at_f32(side, frame) * *volume;
                }
            }
        }
    }

    fn hold_loudness(&mut self) {
        const FOLLOW: f32 = 1.0 / (RMS_WINDOW_S * SAMPLE_RATE_HZ as f32);
        for frame in 0..BLOCK {
            let [left, right] = [0, 1].map(|side| self.mix.at_f32(side, frame));
            self.mean_square += ((left * left).max(right * right) - self.mean_square) * FOLLOW;
            let gain = RMS_CEILING / self.mean_square.sqrt().max(RMS_CEILING);
            self.mix.set_f32(0, frame, left * gain);
            self.mix.set_f32(1, frame, right * gain);
        }
    }
}
