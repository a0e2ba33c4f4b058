//! Turns events into samples.
//!
//! ```text
//!  window thread                  sound thread                         the device's thread
//!  Audio::hear ─┬─ Cue ───────▶ Mixer::play ────────────────┬─ Voice ─▶ MixerOutput::next_frame
//!               ├─ LiveMix ───▶ Mixer::follow ── a loop ────┤
//!               └─ MusicCue ──▶ Sequencer::play ── a note ──┘
//! ```
//!
//! The window holds one `Audio`, and never waits for it. Everything else here works without a
//! device: [`check`] finds what is wrong with files, and a [`Clip`] has a sound's samples and
//! figures. A room's sounds come from its host, so no sound is trusted.

#[cfg(feature = "device")]
mod audio;
mod check;
pub mod clip;
pub mod cue;
#[cfg(feature = "device")]
mod device;
pub mod mixer;
pub mod music;
mod own_sounds;
mod problems;
mod synth;
mod warnings;

use std::{io, panic, thread};

#[cfg(feature = "device")]
pub use audio::Audio;
pub use bankshot_audio_graph::{self as graph, SAMPLE_RATE_HZ};
pub use check::{check, check_one};
pub use clip::Clip;
#[cfg(all(feature = "device", not(target_family = "wasm")))]
pub use device::{OpenError, Speaker};
pub use own_sounds::OwnSounds;
pub use synth::{Release, Synth, SynthSpec};
pub use warnings::warnings;

/// The frames that are mixed at a time.
const BLOCK: usize = fundsp::MAX_BUFFER_SIZE;

/// One sample for the left ear and one for the right.
pub type StereoFrame = [f32; 2];

fn frames(seconds: f32) -> u64 {
    (seconds * SAMPLE_RATE_HZ as f32).round() as u64
}

/// Rendering changes how its thread rounds floats, and the caller's may run the rules.
fn on_own_thread<T: Send>(render: impl FnOnce() -> T + Send) -> io::Result<T> {
    if cfg!(target_family = "wasm") {
        // WebAssembly has only one way to round, and a page only one thread.
        return Ok(render());
    }
    thread::scope(|scope| {
        let outcome = thread::Builder::new().spawn_scoped(scope, render)?.join();
        Ok(outcome.unwrap_or_else(|panic| panic::resume_unwind(panic)))
    })
}
