//! Where the beats of a piece fall.

/// On the mixer's clock.
#[derive(Debug, Clone, Copy)]
pub(crate) struct BeatGrid {
    pub first_frame: f64,
    pub frames_in_a_beat: f64,
}

impl BeatGrid {
    /// The first frame from `now` on that is a multiple of `beats` into the piece.
    pub(crate) fn next(self, now: u64, beats: f32) -> u64 {
        let period = self.frames_in_a_beat * f64::from(beats);
        let periods = ((now as f64 - self.first_frame) / period).ceil();
        (self.first_frame + periods * period).round() as u64
    }
}
