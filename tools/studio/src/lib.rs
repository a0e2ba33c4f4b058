//! The sound designer's tools: the list, presets, WAV files, plots, and the studio.

mod command;
mod edit;
mod export;
mod image;
mod list;
#[cfg(feature = "window")]
mod play;
mod plot;
mod preset;
#[cfg(feature = "screen")]
pub mod screen;
#[cfg(feature = "window")]
mod window;

use bankshot_audio::clip::ClipSource;
use bankshot_content::{Content, ContentKind, nearest};

pub use bankshot_audio::warnings;

pub use self::{
    command::{SoundCommand, run},
    edit::VolumeAndPitch,
    export::{ClipMeasurements, wav},
    list::{SoundList, SoundListEntry},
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
