//! Records a match, and shows it again. It opens no file and reads no clock.
//!
//! ```text
//!  ConfirmedTick ─▶ Recorder ─▶ Chunks ─▶ a file ─▶ Replay ─▶ Playhead ─▶ View, Events
//! ```
//!
//! A replay holds what happened, and nothing in it is simulated again. Its [`format`] has types of
//! its own, which never change; when the game's types do, only the translation follows them.

pub mod format;
mod highlights;
mod live_flights;
mod playhead;
mod recorder;
mod replay;
mod shot;
mod state;
mod summary;
#[cfg(test)]
mod tests;
mod translate;

pub use highlights::{Highlight, HighlightKind, TimelineMark};
pub use playhead::Playhead;
pub use recorder::{FileWrite, Recorder};
pub use replay::Replay;
pub use summary::ReplaySummary;

/// Why a file does not play at all. One that is damaged further on plays up to the damage.
#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error("it is not a Bankshot replay")]
    NotAReplay,
    #[error("its format is {0}, which needs a newer Bankshot")]
    Newer(u16),
    #[error("it is cut off or damaged before the match begins")]
    Empty,
    #[error("its content has a problem: {0}")]
    Content(String),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}
