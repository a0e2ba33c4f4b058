//! How loud a clip is, by EBU R 128.

use bankshot_content::MixerGroup;
use ebur128::{EbuR128, Mode};

use super::Clip;
use crate::SAMPLE_RATE_HZ;

/// How far from its group's level a sound may be.
pub const TOLERANCE_LU: f32 = 6.0;
/// Stands for silence, which has no figure in decibels.
const SILENCE_DB: f32 = -120.0;
/// Loudness is read this often, over the last four such steps.
const STEP_FRAMES: usize = SAMPLE_RATE_HZ as usize / 10;

/// The [loudness](ClipLevels::loudness_lufs) that a group's sounds are designed around.
pub fn group_level_lufs(group: MixerGroup) -> f32 {
    match group {
        MixerGroup::Effects => -25.0,
        MixerGroup::Music => -22.0,
        MixerGroup::Interface => -30.0,
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ClipLevels {
    /// Between the samples too.
    pub true_peak_db: f32,
    /// Of its loudest 400 ms, which suits short sounds as an average does not.
    pub loudness_lufs: f32,
    /// The mean of its samples, on the side where that is farther from 0.
    pub dc_offset: f32,
}

impl Clip {
    pub fn levels(&self) -> ClipLevels {
        let (true_peak, loudness_lufs) = self.meter().expect("the meter takes 48 kHz stereo");
        let sum = |side: usize| self.0.iter().map(|frame| f64::from(frame[side])).sum::<f64>();
        ClipLevels {
            true_peak_db: (20.0 * true_peak.log10() as f32).max(SILENCE_DB),
            loudness_lufs: (loudness_lufs as f32).max(SILENCE_DB),
            dc_offset: (sum(0).abs().max(sum(1).abs()) / self.0.len().max(1) as f64) as f32,
        }
    }

    fn meter(&self) -> Result<(f64, f64), ebur128::Error> {
        let mut meter = EbuR128::new(2, SAMPLE_RATE_HZ, Mode::M | Mode::TRUE_PEAK)?;
        let (mut loudest, silence) = (f64::NEG_INFINITY, [[0.0; 2]; STEP_FRAMES / 10]);
        // The silence lets the meter's filters ring out.
        for step in self.0.chunks(STEP_FRAMES).chain([&silence[..]]) {
            meter.add_frames_f32(step.as_flattened())?;
            loudest = loudest.max(meter.loudness_momentary()?);
        }
        Ok((meter.true_peak(0)?.max(meter.true_peak(1)?), loudest))
    }
}
