//! On a slow line, movement takes effect a few ticks late. The host hears of it that much sooner and
//! tells the other screens, which then have less to guess. Aim and presses are never delayed.

use std::{collections::VecDeque, time::Duration};

use bankshot_rules::{Input, MoveStick, PerSlot};
use bankshot_wire::MAX_MOVES_AHEAD;

/// From which round trip on, in milliseconds, movement waits how many ticks.
const STEPS: [(u128, usize); 2] = [(100, 2), (140, MAX_MOVES_AHEAD)];
/// A line must get this much quicker to go back a step, so that the feel does not flicker.
const HYSTERESIS_MS: u128 = 15;

#[derive(Debug, Default)]
pub(crate) struct MovementDelay {
    ticks: usize,
    /// Everyone's movement in the coming ticks, the next first.
    fixed: VecDeque<PerSlot<MoveStick>>,
}

impl MovementDelay {
    pub(crate) fn adapt_to(&mut self, round_trip: Duration) {
        let is_due = |&&(from_ms, ticks): &&(u128, usize)| {
            round_trip.as_millis() + if ticks <= self.ticks { HYSTERESIS_MS } else { 0 } >= from_ms
        };
        self.ticks = STEPS.iter().rfind(is_due).map_or(0, |&(_, ticks)| ticks);
    }

    pub(crate) fn moves_ahead(&self) -> Vec<PerSlot<MoveStick>> {
        self.fixed.iter().copied().collect()
    }

    /// What the next tick would get, if these were the controls.
    pub(crate) fn peek(&self, held: PerSlot<Input>) -> PerSlot<Input> {
        let Some(moves) = self.fixed.front() else { return held };
        PerSlot::from_fn(|slot| Input { movement: moves[slot], ..held[slot] })
    }

    /// Gives the next tick its input, and keeps the movement of `held` for a later one.
    pub(crate) fn take(&mut self, held: PerSlot<Input>) -> PerSlot<Input> {
        let inputs = self.peek(held);
        self.fixed.pop_front();
        // What has been sent stays as it is: a new delay skips or repeats only the newest movement.
        while self.fixed.len() < self.ticks {
            self.fixed.push_back(PerSlot(held.0.map(|input| input.movement)));
        }
        inputs
    }
}

#[cfg(test)]
mod tests {
    use bankshot_rules::{Angle, CouchSlot};

    use super::*;

    /// By how many ticks the movement lags after ten on such a line. The aim never may.
    fn lag_at(delay: &mut MovementDelay, round_trip_ms: u64) -> i8 {
        delay.adapt_to(Duration::from_millis(round_trip_ms));
        let mut lag = 0;
        for x in 0..10 {
            let (movement, aim) = (MoveStick { x, y: 0 }, Angle(x as u16));
            let taken = delay.take(Input { movement, aim, ..Input::default() }.into());
            assert_eq!(taken[CouchSlot::OWNER].aim, aim);
            lag = x - taken[CouchSlot::OWNER].movement.x;
        }
        lag
    }

    #[test]
    fn the_delay_follows_the_line_and_does_not_flicker_at_a_step() {
        let mut delay = MovementDelay::default();
        let lags = [20, 99, 100, 95, 150, 130, 120, 80].map(|ms| lag_at(&mut delay, ms));
        assert_eq!(lags, [0, 0, 2, 2, 3, 3, 2, 0]);
    }
}
