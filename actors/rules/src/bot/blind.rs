//! The yardstick for luck: it looks at nothing, moves and aims at random, and fires all the time.

use fastrand::Rng;

use crate::{Angle, Input, MoveStick, Tick};

/// It keeps a course for some such number of ticks.
const COURSE_TICKS: std::ops::RangeInclusive<Tick> = 15..=45;

#[derive(Debug, Default)]
pub(super) struct BlindPlayer {
    movement: MoveStick,
    turns_at: Tick,
}

impl BlindPlayer {
    pub(super) fn play(&mut self, tick: Tick, rng: &mut Rng) -> Input {
        if tick >= self.turns_at {
            self.turns_at = tick + rng.u64(COURSE_TICKS);
            self.movement = MoveStick::new(Angle(rng.u16(..)).direction());
        }
        // Presses, since a bow that is held is never let go.
        let (movement, aim) = (self.movement, Angle(rng.u16(..)));
        Input { movement, aim, fire_pressed: true, ..Input::default() }
    }
}
