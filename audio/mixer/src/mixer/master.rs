//! What the whole mix passes through: the reverb, and then the guards on its level.

use fundsp::prelude32::{AudioUnit, BufferVec, dcblock, limiter_stereo, mul, reverb_stereo};

use super::voice::StereoBus;
use crate::{BLOCK, SAMPLE_RATE_HZ, StereoFrame, frames};

/// −1 dBFS.
const PEAK_CEILING: f32 = 0.89;
/// −15 dBFS. A limiter alone would pass a full-scale drone, which is far louder than any game.
const RMS_CEILING: f32 = 0.178;
const RMS_WINDOW_S: f32 = 0.15;
const LOOKAHEAD_S: f32 = 0.002;
const RELEASE_S: f32 = 0.15;

const ROOM_METERS: f32 = 14.0;
const ROOM_SECONDS: f32 = 1.6;
const ROOM_DAMPING: f32 = 0.55;
/// This long after its last input the reverb has died away, and is no longer run.
const ROOM_SILENT_AFTER_S: f32 = 6.0;

pub(super) struct MasterBus {
    reverb: Box<dyn AudioUnit>,
    ringing_frames: u64,
    mean_square: f32,
    limiter: Box<dyn AudioUnit>,
    input: BufferVec,
    output: BufferVec,
}

impl MasterBus {
    pub(super) fn new() -> Self {
        let ready = |mut unit: Box<dyn AudioUnit>| {
            unit.set_sample_rate(SAMPLE_RATE_HZ.into());
            unit.allocate();
            unit
        };
        // fundsp's limiter holds peaks a tenth under 1, which is just at the ceiling.
        let limiter = limiter_stereo(LOOKAHEAD_S, RELEASE_S) >> mul((0.97, 0.97));
        let mut master = Self {
            reverb: ready(Box::new(reverb_stereo(ROOM_METERS, ROOM_SECONDS, ROOM_DAMPING))),
            ringing_frames: 0,
            mean_square: 0.0,
            limiter: ready(Box::new((dcblock() | dcblock()) >> limiter)),
            input: BufferVec::new(2),
            output: BufferVec::new(2),
        };
        // The limiter starts by taking its gain from its first samples; silence would make it huge.
        for _ in 0..frames(RELEASE_S) as usize / BLOCK {
            master.limit();
        }
        master
    }

    pub(super) fn finish(&mut self, mut dry: StereoBus) -> [StereoFrame; BLOCK] {
        self.hold_loudness(&mut dry);
        self.load(&dry);
        self.limit();
        let guarded = |side, frame| self.output.at_f32(side, frame);
        std::array::from_fn(|frame| {
            [0, 1].map(|side| guarded(side, frame).clamp(-PEAK_CEILING, PEAK_CEILING))
        })
    }

    pub(super) fn reverberate(&mut self, dry: &mut StereoBus, wet: &StereoBus) {
        if wet.as_flattened().iter().any(|&sample| sample != 0.0) {
            self.ringing_frames = frames(ROOM_SILENT_AFTER_S);
        }
        let Some(left) = self.ringing_frames.checked_sub(BLOCK as u64) else { return };
        self.ringing_frames = left;
        self.load(wet);
        self.reverb.process(BLOCK, &self.input.buffer_ref(), &mut self.output.buffer_mut());
        for (side, dry) in dry.iter_mut().enumerate() {
            let tail = self.output.channel_f32_mut(side);
            for (dry, tail) in dry.iter_mut().zip(tail) {
                *dry += *tail;
            }
        }
    }

    fn hold_loudness(&mut self, [lefts, rights]: &mut StereoBus) {
        const FOLLOW: f32 = 1.0 / (RMS_WINDOW_S * SAMPLE_RATE_HZ as f32);
        for (left, right) in lefts.iter_mut().zip(rights) {
            self.mean_square += (left.powi(2).max(right.powi(2)) - self.mean_square) * FOLLOW;
            let gain = RMS_CEILING / self.mean_square.sqrt().max(RMS_CEILING);
            *left *= gain;
            *right *= gain;
        }
    }

    fn load(&mut self, bus: &StereoBus) {
        for (side, samples) in bus.iter().enumerate() {
            self.input.channel_f32_mut(side).copy_from_slice(samples);
        }
    }

    fn limit(&mut self) {
        self.limiter.process(BLOCK, &self.input.buffer_ref(), &mut self.output.buffer_mut());
    }
}
