//! The sound designer's tools: the list, presets, WAV files, plots, and the studio.

mod command;
mod edit;
mod image;
#[cfg(feature = "window")]
mod play;
mod plot;
mod preset;
#[cfg(feature = "screen")]
pub mod screen;
#[cfg(feature = "window")]
mod window;

use std::{fmt, io::Cursor};

use bankshot_audio::{
    Clip, SAMPLE_RATE_HZ,
    clip::{ClipLevels, ClipSource, group_level_lufs},
    graph::Variable,
};
use bankshot_content::{Content, ContentKind, nearest};
use comfy_table::{Table, presets::NOTHING};
use serde::Serialize;

pub use bankshot_audio::warnings;

pub use self::{
    command::{SoundCommand, run},
    edit::VolumeAndPitch,
    plot::{PITCH_MARKS, plot, time_marks},
    preset::Preset,
};

#[derive(Debug, thiserror::Error)]
#[error("unknown sound {typed:?}: {fix}")]
pub struct UnknownSound {
    typed: String,
    fix: String,
}

/// The sound with this id, or else the piece. `kind` rules one of them out.
pub fn find(
    content: &Content,
    id: &str,
    kind: Option<ContentKind>,
) -> Result<ClipSource, UnknownSound> {
    let sound = if kind == Some(ContentKind::Music) { None } else { content.sounds.find(id).ok() };
    let piece = if kind == Some(ContentKind::Sound) { None } else { content.music.find(id).ok() };
    sound.map(ClipSource::Sound).or(piece.map(ClipSource::Piece)).ok_or_else(|| {
        let ids = ClipSource::all(content).into_iter().map(|it| it.file(content).id.as_str());
        let fix = match nearest(id, ids) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "`bankshot sound list` shows them all".to_owned(),
        };
        UnknownSound { typed: id.to_owned(), fix }
    })
}

/// One row of `bankshot sound list`.
#[derive(Debug, Serialize)]
pub struct SoundListEntry {
    pub id: String,
    pub group: &'static str,
    pub seconds: f32,
    pub variables: Vec<&'static str>,
    /// A shipped one has none.
    pub file: Option<String>,
}

impl SoundListEntry {
    pub fn of(content: &Content, subject: ClipSource) -> Self {
        Self {
            id: subject.file(content).id.clone(),
            group: subject.group(content).name(),
            seconds: subject.seconds(content),
            variables: subject.variables(content).into_iter().map(Variable::name).collect(),
            file: subject.file(content).path.clone(),
        }
    }
}

#[derive(Debug)]
pub struct SoundList(pub Vec<SoundListEntry>);

impl SoundList {
    pub fn of(content: &Content) -> Self {
        Self(
            ClipSource::all(content)
                .into_iter()
                .map(|it| SoundListEntry::of(content, it))
                .collect(),
        )
    }
}

impl fmt::Display for SoundList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = Table::new();
        table.load_style(NOTHING).set_header(["id", "group", "seconds", "variables", "file"]);
        for SoundListEntry { id, group, seconds, variables, file } in &self.0 {
            let file = file.as_deref().unwrap_or("shipped");
            table.add_row([id, *group, &format!("{seconds:.2}"), &variables.join(", "), file]);
        }
        f.write_str(&table.trim_fmt())
    }
}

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
