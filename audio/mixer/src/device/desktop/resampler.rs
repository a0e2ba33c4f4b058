//! Converts the mix to the device's rate. Synthesizing at that rate instead would make filters
//! unstable on a headset that runs at 16 kHz.

use fundsp::math::spline;

use crate::{SAMPLE_RATE_HZ, StereoFrame};

pub(super) struct Resampler {
    /// Source frames for each of the device's.
    step: f32,
    /// How far the device is from `recent[1]` toward `recent[2]`.
    position: f32,
    recent: [StereoFrame; 4],
}

impl Resampler {
    pub(super) fn to(device_rate_hz: u32) -> Self {
        let step = SAMPLE_RATE_HZ as f32 / device_rate_hz.max(1) as f32;
        Self { step, position: 0.0, recent: [[0.0; 2]; 4] }
    }

    pub(super) fn next_frame(&mut self, mut source: impl FnMut() -> StereoFrame) -> StereoFrame {
        self.position += self.step;
        while self.position >= 1.0 {
            self.position -= 1.0;
            self.recent = [self.recent[1], self.recent[2], self.recent[3], source()];
        }
        let [a, b, c, d] = self.recent;
        [0, 1].map(|side| spline(a[side], b[side], c[side], d[side], self.position))
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use super::*;

    #[test]
    fn a_tone_keeps_its_pitch_and_shape_at_any_rate() {
        let tone = |time_s: f64| (TAU * 440.0 * time_s).sin() as f32;
        let source_period_s = f64::from(SAMPLE_RATE_HZ).recip();
        for rate_hz in [16_000, 44_100, 48_000, 96_000] {
            let mut source = (1..).map(|frame| [tone(f64::from(frame) * source_period_s); 2]);
            let mut resampler = Resampler::to(rate_hz);
            for frame in 1..2000 {
                let [left, _] = resampler.next_frame(|| source.next().unwrap());
                let expected = tone(f64::from(frame) / f64::from(rate_hz) - 2.0 * source_period_s);
                assert!(
                    frame < 10 || (left - expected).abs() < 1e-3,
                    "{rate_hz} Hz, frame {frame}"
                );
            }
        }
    }
}
