//! The clocks that effects run on, and their easing.

/// A span of time that is running out. The default one is already over.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct EffectTimer {
    seconds_left: f32,
    seconds: f32,
}

impl EffectTimer {
    pub(crate) fn new(seconds: f32) -> Self {
        Self { seconds_left: seconds, seconds }
    }

    /// Lets time pass, and returns whether any is left.
    pub(crate) fn advance(&mut self, seconds: f32) -> bool {
        self.seconds_left = (self.seconds_left - seconds).max(0.0);
        self.is_running()
    }

    pub(crate) fn is_running(self) -> bool {
        self.seconds_left > 0.0
    }

    pub(crate) fn seconds_left(self) -> f32 {
        self.seconds_left
    }

    /// Falls from 1 to 0.
    pub(crate) fn left(self) -> f32 {
        if self.is_running() { self.seconds_left / self.seconds } else { 0.0 }
    }

    /// Rises from 0 to 1, fast at first.
    pub(crate) fn eased(self) -> f32 {
        1.0 - self.left().powi(3)
    }

    /// Stays at 1, then falls to 0 over the last `fraction` of the time.
    pub(crate) fn fade_out(self, fraction: f32) -> f32 {
        (self.left() / fraction).min(1.0)
    }

    /// Falls from 1 to 0 over the first `fraction` of the time, fast at first.
    pub(crate) fn punch(self, fraction: f32) -> f32 {
        (1.0 - (1.0 - self.left()) / fraction).max(0.0).powi(2)
    }
}
