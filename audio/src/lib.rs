//! Turns events into samples.
//!
//! ```text
//!  window thread              sound thread                     the device's thread
//!  Audio::hear ── Cue ──▶ Mixer::play builds a voice ──▶ Output::next_frame
//! ```
//!
//! The window holds one `Audio`, and never waits for it. Everything else here works without a
//! device: [`check`] finds what is wrong with sound files, and [`Take::render`] gives a sound's
//! samples. A room's sounds come from its host, so no sound is trusted.

#[cfg(feature = "device")]
mod audio;
mod check;
pub mod cue;
#[cfg(feature = "device")]
mod device;
pub mod graph;
pub mod mixer;
mod take;

#[cfg(feature = "device")]
pub use audio::Audio;
pub use check::check;
pub use take::Take;

/// Every sound is synthesized at this rate, whatever the device's.
pub const SAMPLE_RATE_HZ: u32 = 48_000;

/// One sample for the left ear and one for the right.
pub type StereoFrame = [f32; 2];

fn frames(seconds: f32) -> u64 {
    (seconds * SAMPLE_RATE_HZ as f32).round() as u64
}
