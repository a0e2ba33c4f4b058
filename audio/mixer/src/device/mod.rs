//! Where the samples go: the system's sound device, or a page's Web Audio.

#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(target_family = "wasm")]
mod web;

use std::sync::Arc;

use bankshot_content::Content;

#[cfg(not(target_family = "wasm"))]
pub use self::desktop::{OpenError, Speaker};
#[cfg(not(target_family = "wasm"))]
pub(crate) use self::desktop::{seed, start};
#[cfg(target_family = "wasm")]
pub(crate) use self::web::{seed, start};
use crate::{cue::Cue, cue::LiveMix, mixer::Mixer, music::MusicCue};

/// Each cue comes with the content that its sound's id belongs to.
pub(crate) enum AudioRequest {
    Play(Arc<Content>, Cue),
    Follow(LiveMix),
    Music(Option<MusicCue>),
}

impl AudioRequest {
    fn apply(self, mixer: &mut Mixer, music: &mut Option<MusicCue>) {
        match self {
            Self::Play(content, cue) => _ = mixer.play(&content, cue),
            Self::Follow(live) => mixer.follow(&live),
            Self::Music(wanted) => *music = wanted,
        }
    }

    /// For while nothing can be heard.
    fn keep_only_music(self, music: &mut Option<MusicCue>) {
        if let Self::Music(wanted) = self {
            *music = wanted;
        }
    }
}
