//! A clip reduced to what a plot shows.

use std::f32::consts::PI;

use fundsp::fft::real_fft;

use super::Clip;

pub(crate) const LOWEST_HZ: f32 = 30.0;
pub(crate) const HIGHEST_HZ: f32 = 20_000.0;
/// The levels of a sine wave that a spectrogram shows darkest and brightest.
const DARKEST_DB: f32 = -90.0;
const BRIGHTEST_DB: f32 = -15.0;
/// Black through violet and orange to white, so that brighter is always louder.
const HEAT: [[f32; 3]; 6] = [
    [5.0, 7.0, 15.0],
    [45.0, 20.0, 105.0],
    [150.0, 40.0, 135.0],
    [240.0, 95.0, 85.0],
    [255.0, 200.0, 90.0],
    [255.0, 255.0, 235.0],
];

/// Time runs to the right, and pitch upward in equal ratios from [`LOWEST_HZ`] to [`HIGHEST_HZ`].
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Spectrogram {
    /// Each from the lowest pitch up, with levels from 0 to 1.
    pub columns: Vec<Vec<f32>>,
}

impl Spectrogram {
    /// How far up `hz` is, from 0 to 1.
    pub fn height_of(hz: f32) -> f32 {
        (hz / LOWEST_HZ).ln() / (HIGHEST_HZ / LOWEST_HZ).ln()
    }

    pub fn color(level: f32) -> [u8; 3] {
        let place = level.clamp(0.0, 1.0) * (HEAT.len() - 1) as f32;
        let below = (place as usize).min(HEAT.len() - 2);
        let from = HEAT[below];
        let to = HEAT[below + 1];
        let share = place - below as f32;
        [0, 1, 2].map(|it| (from[it] + (to[it] - from[it]) * share) as u8)
    }
}

impl Clip {
    /// The lowest and highest sample in each of `columns` stretches of one side.
    pub fn outline(&self, side: usize, columns: usize) -> Vec<(f32, f32)> {
        let edge = |column: usize| column * self.0.len() / columns;
        let extremes = |column: usize| {
            // With the next one's first sample, so that the columns join up.
            let frames = &self.0[edge(column)..(edge(column + 1) + 1).min(self.0.len())];
            let samples = frames.iter().map(|frame| (frame[side], frame[side]));
            samples.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
        };
        (0..columns).map(extremes).collect()
    }

    pub fn spectrogram(&self, columns: usize, rows: usize) -> Spectrogram {
        // A longer clip can spare detail in time for detail in pitch.
        let size = (self.0.len() / 24).next_power_of_two().clamp(1024, 8192);
        let mut samples = vec![0.0; size];
        let hann: Vec<_> =
            (0..size).map(|it| (PI * it as f32 / size as f32).sin().powi(2)).collect();
        let bin_at = |row: usize| {
            let hz = LOWEST_HZ * (HIGHEST_HZ / LOWEST_HZ).powf(row as f32 / rows as f32);
            hz * size as f32 / crate::SAMPLE_RATE_HZ as f32
        };
        let edges: Vec<_> = (0..=rows).map(bin_at).collect();

        let column = |column: usize| {
            let center = (2 * column + 1) * self.0.len() / (2 * columns);
            for (index, (sample, weight)) in samples.iter_mut().zip(&hann).enumerate() {
                let frame = (center + index).checked_sub(size / 2).and_then(|it| self.0.get(it));
                *sample = frame.map_or(0.0, |[left, right]| (left + right) / 2.0 * weight);
            }
            let bins = real_fft(&mut samples);
            // That is where it puts the highest frequency.
            bins[0].im = 0.0;
            let level = |edges: &[f32]| {
                // Low down a row lies between two bins; high up it spans many.
                let below = edges[0] as usize;
                let share = edges[0].fract();
                let between = bins[below].norm() * (1.0 - share) + bins[below + 1].norm() * share;
                let spanned = bins[below + 1..=edges[1] as usize].iter().map(|bin| bin.norm());
                let db = 20.0 * (spanned.fold(between, f32::max) * 4.0 / size as f32).log10();
                ((db - DARKEST_DB) / (BRIGHTEST_DB - DARKEST_DB)).clamp(0.0, 1.0)
            };
            edges.windows(2).map(level).collect()
        };
        Spectrogram { columns: (0..columns).map(column).collect() }
    }
}
