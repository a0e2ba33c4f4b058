//! One sound as it plays: placed in the stereo field, and guarded.

use std::f32::consts::{FRAC_PI_4, SQRT_2};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use fundsp::SIMD_N;
use fundsp::prelude32::{AudioNode, AudioUnit, BufferMut, BufferRef, Frame, Net, U0, U2};

use crate::cue::Cue;
use crate::take::is_stable;
use crate::{StereoFrame, Take};

#[derive(Clone)]
pub(super) struct Voice {
    net: Net,
    gains: StereoFrame,
    /// Once set the voice stays silent, so that one bad graph cannot poison the mix.
    unstable: Arc<AtomicBool>,
}

impl Voice {
    pub(super) fn new(take: Take, cue: Cue, unstable: Arc<AtomicBool>) -> Self {
        // Equal power toward the far ear. The near one stays level, so the center is as designed.
        let angle = (cue.pan + 1.0) * FRAC_PI_4;
        let gains = [angle.cos(), angle.sin()].map(|side| (side * SQRT_2).min(1.0));
        let gains = gains.map(|side| side * cue.gain * take.volume);
        Self { net: take.patch.net, gains, unstable }
    }

    /// Applies `gain` and full scale to one side's samples, or silences them.
    fn guard(&self, samples: &mut [f32], gain: f32) {
        if !samples.iter().copied().all(is_stable) {
            self.unstable.store(true, Ordering::Relaxed);
        }
        if self.unstable.load(Ordering::Relaxed) {
            return samples.fill(0.0);
        }
        for sample in samples {
            *sample = (*sample * gain).clamp(-1.0, 1.0);
        }
    }
}

impl AudioNode for Voice {
    const ID: u64 = u64::from_be_bytes(*b"voice\0\0\0");
    type Inputs = U0;
    type Outputs = U2;

    fn tick(&mut self, _input: &Frame<f32, U0>) -> Frame<f32, U2> {
        let mut frame: StereoFrame = self.net.get_stereo().into();
        for (sample, gain) in frame.chunks_mut(1).zip(self.gains) {
            self.guard(sample, gain);
        }
        frame.into()
    }

    fn process(&mut self, size: usize, input: &BufferRef, output: &mut BufferMut) {
        let channels = self.net.outputs();
        self.net.process(size, input, &mut output.subset(0, channels));
        if channels == 1 {
            for lane in 0..size.div_ceil(SIMD_N) {
                output.set(1, lane, output.at(0, lane));
            }
        }
        for (side, gain) in self.gains.into_iter().enumerate() {
            self.guard(&mut output.channel_f32_mut(side)[..size], gain);
        }
    }
}
