//! A rendered clip as a WAV file, and its levels.

use std::{fmt, io::Cursor};

use bankshot_audio::{
    Clip, SAMPLE_RATE_HZ,
    clip::{ClipLevels, ClipSource, group_level_lufs},
};
use bankshot_content::Content;
use serde::Serialize;

/// What `render` and `plot` say of a clip.
#[derive(Debug, Serialize)]
pub struct ClipMeasurements {
    pub id: String,
    pub group: &'static str,
    pub seconds: f32,
    pub true_peak_db: f32,
    pub loudness_lufs: f32,
    pub group_lufs: f32,
    pub dc_offset: f32,
}

impl ClipMeasurements {
    pub fn of(content: &Content, subject: ClipSource, clip: &Clip) -> Self {
        let ClipLevels { true_peak_db, loudness_lufs, dc_offset } = clip.levels();
        let group = subject.group(content);
        Self {
            id: subject.file(content).id.clone(),
            group: group.name(),
            seconds: clip.seconds(),
            true_peak_db,
            loudness_lufs,
            group_lufs: group_level_lufs(group),
            dc_offset,
        }
    }
}

impl fmt::Display for ClipMeasurements {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { id, group, seconds, true_peak_db, loudness_lufs, group_lufs, .. } = self;
        let apart = loudness_lufs - group_lufs;
        write!(f, "{id}: {seconds:.2} s, peak {true_peak_db:.1} dBTP, ")?;
        write!(f, "loudness {loudness_lufs:.1} LUFS ({apart:+.1} LU for {group})")
    }
}

/// A WAV file of 16-bit stereo, which every program reads. What is over full scale is clipped.
pub fn wav(clip: &Clip) -> Result<Vec<u8>, hound::Error> {
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: SAMPLE_RATE_HZ,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec)?;
    for sample in clip.0.as_flattened() {
        writer.write_sample((sample * f32::from(i16::MAX)).round() as i16)?;
    }
    writer.finalize()?;
    Ok(bytes.into_inner())
}
