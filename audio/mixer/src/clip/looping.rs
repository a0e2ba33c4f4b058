//! A piece as a seamless loop.

use bankshot_content::{CatalogEntry, MusicPiece};

use super::{Clip, ClipError, ClipOptions, MAX_SECONDS};
use crate::mixer::{Mixer, Volumes};
use crate::music::ParsedPiece;
use crate::{frames, on_own_thread};

/// The frames that are scheduled and then mixed at a time.
const STEP: u64 = 2048;
/// By this long after the last note's end, the mixer's reverb has died away.
const REVERB_TAIL_S: f32 = 4.0;

impl Clip {
    /// Exactly once through, with what rings past the end laid over the start. Variables hold
    /// still, at their highest unless `options` sets them.
    pub fn render_loop(
        piece: &CatalogEntry<MusicPiece>,
        options: &ClipOptions,
    ) -> Result<Self, ClipError> {
        let score = ParsedPiece::new(piece, 0)?;
        if score.seconds() > MAX_SECONDS {
            return Err(ClipError::TooLongToLoop { seconds: score.seconds() });
        }
        Ok(on_own_thread(|| wrap_round(piece.id(), score, options))?)
    }
}

fn wrap_round(name: &str, mut score: ParsedPiece, options: &ClipOptions) -> Clip {
    let (length, mood) = (score.frames(), options.mood(1.0));
    let (mut mixer, mut output) = Mixer::new(Volumes::default(), options.seed);
    let mut looped = vec![[0.0; 2]; length as usize];
    let (mut now, mut silent_from) = (0, length);
    while now < silent_from {
        mixer.collect_finished();
        // Short of the last frame, or rounding could let the next pass's first beat in.
        let due = now..(now + STEP).min(length - 1);
        score.play(due, mood, |note| {
            silent_from = silent_from.max(note.frame + frames(note.spec.length_s + REVERB_TAIL_S));
            mixer.play_note(name, &note);
        });
        for frame in now..now + STEP {
            let [left, right] = output.next_frame();
            let sum = &mut looped[(frame % length) as usize];
            *sum = [sum[0] + left, sum[1] + right];
        }
        now += STEP;
    }
    Clip(looped)
}
