//! Envelopes and sweeps. Unlike fundsp's `lfo` they are exact to the sample, which a 1 ms attack
//! needs.

use fundsp::prelude32::{AudioNode, BufferMut, BufferRef, DEFAULT_SR, Frame, U0, U1};

/// How sharply a decay bends: it would fall by this many nepers, were it not bent to end at 0.
const DECAY_NEPERS: f64 = 5.0;

#[derive(Debug, Clone, Copy)]
pub(super) enum Curve {
    Straight,
    /// By equal ratios, as pitch is heard. Both ends must be above 0.
    Exponential,
    /// Fast, then slow, like something struck.
    Decay,
}

/// A move to the level `to`.
#[derive(Debug, Clone, Copy)]
pub(super) struct EnvelopeSegment {
    pub curve: Curve,
    pub to: f32,
    pub duration_s: f32,
}

/// Follows its segments in turn, then stays at the last level.
#[derive(Debug, Clone, Default)]
pub(super) struct Envelope {
    start: f32,
    segments: Vec<EnvelopeSegment>,
    sample_rate_hz: f64,
    next_segment: usize,
    samples_left: u64,
    level: f64,
    /// Every curve is `level * factor + step`, once a sample.
    factor: f64,
    step: f64,
}

impl Envelope {
    pub(super) fn new(start: f32, segments: Vec<EnvelopeSegment>) -> Self {
        Self { start, segments, sample_rate_hz: DEFAULT_SR, level: start.into(), ..Self::default() }
    }

    fn fill(&mut self, mut samples: &mut [f32]) {
        while !samples.is_empty() {
            if self.samples_left == 0 {
                self.begin_segment();
            }
            let length = self.samples_left.min(samples.len() as u64);
            let (run, rest) = samples.split_at_mut(length as usize);
            if (self.factor, self.step) == (1.0, 0.0) {
                run.fill(self.level as f32);
            } else {
                for sample in run {
                    *sample = self.level as f32;
                    self.level = self.level * self.factor + self.step;
                }
            }
            self.samples_left -= length;
            samples = rest;
        }
    }

    fn begin_segment(&mut self) {
        if let Some(finished) = self.next_segment.checked_sub(1) {
            self.level = self.segments[finished].to.into();
        }
        let Some(segment) = self.segments.get(self.next_segment) else {
            self.factor = 1.0;
            self.step = 0.0;
            self.samples_left = u64::MAX;
            return;
        };
        let samples = (f64::from(segment.duration_s) * self.sample_rate_hz).round().max(1.0);
        let from = self.level;
        let to = f64::from(segment.to);
        (self.factor, self.step) = match segment.curve {
            Curve::Straight => (1.0, (to - from) / samples),
            Curve::Exponential => ((to / from).powf(samples.recip()), 0.0),
            Curve::Decay => {
                let remainder = (-DECAY_NEPERS).exp();
                let asymptote = (to - from * remainder) / (1.0 - remainder);
                let factor = (-DECAY_NEPERS / samples).exp();
                (factor, asymptote * (1.0 - factor))
            }
        };
        self.samples_left = samples as u64;
        self.next_segment += 1;
    }
}

impl AudioNode for Envelope {
    const ID: u64 = u64::from_be_bytes(*b"contour\0");
    type Inputs = U0;
    type Outputs = U1;

    fn reset(&mut self) {
        self.next_segment = 0;
        self.samples_left = 0;
        self.level = self.start.into();
    }

    fn set_sample_rate(&mut self, sample_rate_hz: f64) {
        self.sample_rate_hz = sample_rate_hz;
    }

    fn tick(&mut self, _input: &Frame<f32, U0>) -> Frame<f32, U1> {
        let mut sample = [0.0];
        self.fill(&mut sample);
        sample.into()
    }

    fn process(&mut self, size: usize, _input: &BufferRef, output: &mut BufferMut) {
        self.fill(&mut output.channel_f32_mut(0)[..size]);
    }
}
