//! What can be told from a stretch of recorded sound.

use std::{f32::consts::TAU, path::Path};

use glam::Vec2;

pub(super) const SAMPLE_RATE_HZ: usize = 48_000;
/// Sound is judged in blocks of 20 ms.
const BLOCK: usize = SAMPLE_RATE_HZ / 50;
/// About −46 dB. The device adds no noise of its own.
const LEAST_AUDIBLE: u16 = 160;
/// A second. Sounds with a shorter gap between them count as one.
const QUIET_BLOCKS: usize = 50;
/// A device that is given no samples in time plays exact zeros. Music never has this many in a row.
const DROPOUT_FRAMES: usize = 16;

pub struct AudioRecording(pub Vec<[i16; 2]>);

impl AudioRecording {
    pub fn seconds(&self) -> f32 {
        self.0.len() as f32 / SAMPLE_RATE_HZ as f32
    }

    pub fn peak_db(&self) -> f32 {
        let peak = self.0.as_flattened().iter().map(|sample| sample.unsigned_abs()).max();
        20.0 * (f32::from(peak.unwrap_or(0)) / 32_768.0).log10()
    }

    /// By how many decibels the left side is louder than the right.
    pub fn leftness_db(&self) -> f32 {
        let energy = |side: usize| self.0.iter().map(|it| f64::from(it[side]).powi(2)).sum::<f64>();
        10.0 * (energy(0) / energy(1)).log10() as f32
    }

    /// How often it stops dead.
    pub fn dropouts(&self) -> usize {
        self.0.split(|&frame| frame != [0, 0]).filter(|gap| gap.len() >= DROPOUT_FRAMES).count()
    }

    /// How many times a sound breaks a silence.
    pub fn onsets(&self) -> usize {
        let blocks = self.audible_blocks();
        let follows_silence =
            |index: usize| !blocks[index.saturating_sub(QUIET_BLOCKS)..index].contains(&true);
        (0..blocks.len()).filter(|&index| blocks[index] && follows_silence(index)).count()
    }

    pub(crate) fn ends_in_silence(&self) -> bool {
        self.audible_blocks().iter().rev().take_while(|&&it| !it).count() > QUIET_BLOCKS
    }

    /// The seconds until a tone of this pitch first stands out.
    pub fn time_of_tone(&self, hz: f32) -> Option<f32> {
        const LEAST_LEVEL: f32 = 300.0;
        let turn = |frame| Vec2::from_angle(TAU * hz * frame as f32 / SAMPLE_RATE_HZ as f32);
        let turns: Vec<_> = (0..BLOCK).map(turn).collect();
        let has_tone = |block: &[[i16; 2]]| {
            let sum: Vec2 =
                block.iter().zip(&turns).map(|(it, turn)| *turn * f32::from(it[0])).sum();
            2.0 * sum.length() / BLOCK as f32 > LEAST_LEVEL
        };
        let block = self.0.chunks_exact(BLOCK).position(has_tone)?;
        Some(((block + 1) * BLOCK) as f32 / SAMPLE_RATE_HZ as f32)
    }

    pub fn save(&self, path: &Path) -> Result<(), hound::Error> {
        let spec = hound::WavSpec {
            channels: 2,
            sample_rate: SAMPLE_RATE_HZ as u32,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut writer = hound::WavWriter::create(path, spec)?;
        self.0.as_flattened().iter().try_for_each(|&sample| writer.write_sample(sample))?;
        writer.finalize()
    }

    fn audible_blocks(&self) -> Vec<bool> {
        let is_audible = |sample: &i16| sample.unsigned_abs() >= LEAST_AUDIBLE;
        self.0
            .chunks_exact(BLOCK)
            .map(|block| block.as_flattened().iter().any(is_audible))
            .collect()
    }
}
