//! Every orb's way to send a shot back: a brief window, and a long recharge.

use serde::{Deserialize, Serialize};

use crate::{TimeScale, Timer};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deflect {
    /// While it runs, a shot that reaches the orb is sent back.
    pub window: Timer,
    pub recharge: Timer,
    /// Runs from the press, and slows the orb once the window has closed. Meeting a shot stops it.
    pub stagger: Timer,
}

impl Deflect {
    pub fn is_open(&self) -> bool {
        self.window.is_running()
    }

    pub fn is_ready(&self) -> bool {
        !self.recharge.is_running() && !self.is_open()
    }

    pub fn is_staggered(&self) -> bool {
        self.stagger.is_running() && !self.is_open()
    }

    pub fn timers(&mut self) -> [&mut Timer; 3] {
        [&mut self.window, &mut self.recharge, &mut self.stagger]
    }

    pub(crate) fn advance(&mut self, pace: TimeScale) {
        for timer in self.timers() {
            timer.advance(pace);
        }
    }
}
