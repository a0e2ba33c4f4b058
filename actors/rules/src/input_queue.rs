//! The host's queue of one player's inputs.

use std::collections::BTreeMap;

use crate::{AnnouncedTurn, Input, MoveStick, Tick};

/// Inputs that have arrived for ticks still to come. It gives exactly one for each tick, so sending
/// more gains nothing.
#[derive(Clone, Debug, Default)]
pub struct InputQueue {
    waiting: BTreeMap<Tick, Input>,
    /// What a client that delays its movement has sent ahead of the rest of its input.
    moves: BTreeMap<Tick, MoveStick>,
    /// The newest input whose tick has come, and that tick.
    last: (Tick, Input),
    next_tick: Tick,
    /// The presses that came too late for their ticks.
    late: Input,
}

impl InputQueue {
    /// How far ahead an input may be sent.
    pub(crate) const MAX_EARLY_TICKS: Tick = 90;
    /// How long a missing input is covered by the last one: a quarter of a second.
    pub const COAST_TICKS: Tick = 15;

    /// How far ahead a turn is announced.
    const PREVIEW_TICKS: Tick = 8;

    /// An empty queue whose first [`take`](Self::take) is for `next_tick`.
    pub fn starting_at(next_tick: Tick) -> Self {
        Self { next_tick, ..Self::default() }
    }

    pub fn offer(&mut self, tick: Tick, input: Input) {
        if tick >= self.next_tick {
            if tick - self.next_tick <= Self::MAX_EARLY_TICKS {
                self.waiting.entry(tick).or_insert(input);
            }
        } else if tick > self.last.0 {
            // Too late for its tick, but newer than what is being repeated; and a shot that leaves
            // a moment late is better than one that is swallowed.
            if self.next_tick - tick <= Self::COAST_TICKS {
                self.late = input.keeping_presses_of(self.late);
            }
            self.last = (tick, input);
        }
    }

    pub fn offer_move(&mut self, tick: Tick, movement: MoveStick) {
        if (self.next_tick..=self.next_tick + Self::MAX_EARLY_TICKS).contains(&tick) {
            self.moves.insert(tick, movement);
        }
    }

    /// Where the player will be heading a moment from now, if that has arrived and is another way.
    pub fn upcoming_turn(&self) -> Option<AnnouncedTurn> {
        let known = |ahead: Tick| {
            let tick = self.next_tick + ahead;
            let input = self.waiting.get(&tick).map(|input| input.movement);
            Some((ahead, input.or_else(|| self.moves.get(&tick).copied())?))
        };
        let mut soon = (0..Self::PREVIEW_TICKS).map_while(known);
        let present = self.last.1.movement;
        let (_, movement) = soon.clone().last().filter(|it| it.1.is_a_turn_from(present))?;
        // A gradual turn is announced as a sudden one, halfway through it.
        let (ahead, _) = soon.find(|(_, it)| it.distance(movement) <= it.distance(present))?;
        Some(AnnouncedTurn { in_ticks: ahead as u8 + 1, movement })
    }

    /// The tick of the next press of Deflect, if that has arrived already.
    pub fn upcoming_deflect(&self) -> Option<Tick> {
        self.waiting.iter().find(|(_, input)| input.deflect_pressed).map(|(&tick, _)| tick)
    }

    /// Whether the last input taken was sent for its tick, rather than made up.
    pub fn is_fresh(&self) -> bool {
        self.last.0 + 1 == self.next_tick
    }

    pub fn take(&mut self, tick: Tick) -> Input {
        self.next_tick = tick + 1;
        while let Some(due) = self.waiting.first_entry().filter(|entry| *entry.key() <= tick) {
            self.last = due.remove_entry();
        }
        let (last_tick, last) = &mut self.last;
        while let Some(due) = self.moves.first_entry().filter(|entry| *entry.key() <= tick) {
            let (move_tick, movement) = due.remove_entry();
            if move_tick > *last_tick {
                last.movement = movement;
            }
        }
        let input = match tick.saturating_sub(*last_tick) {
            0 => *last,
            1..=Self::COAST_TICKS => last.coasting(),
            _ => Input::neutral(last.aim),
        };
        input.keeping_presses_of(std::mem::take(&mut self.late))
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;
    use crate::Angle;

    fn running_and_firing() -> Input {
        let (movement, aim) = (MoveStick::new(Vec2::X), Angle(7));
        Input { movement, aim, fire_pressed: true, fire_held: true, ..Input::default() }
    }

    #[test]
    fn a_missing_input_repeats_move_and_aim_for_a_quarter_second_and_never_a_press() {
        let (mut queue, input) = (InputQueue::starting_at(1), running_and_firing());
        queue.offer(1, input);
        assert_eq!(queue.take(1), input);
        for tick in 2..=16 {
            assert_eq!(queue.take(tick), input.coasting());
        }
        assert_eq!(queue.take(17), Input::neutral(input.aim));
    }

    #[test]
    fn a_late_press_acts_once_however_often_it_is_repeated() {
        let mut queue = InputQueue::starting_at(6);
        let presses = (6..10).filter(|&tick| {
            queue.offer(4, running_and_firing());
            queue.take(tick).fire_pressed
        });
        assert_eq!(presses.collect::<Vec<_>>(), [6]);
    }

    #[test]
    fn inputs_from_far_ahead_are_not_kept() {
        let mut queue = InputQueue::starting_at(1);
        for tick in 1..10_000 {
            queue.offer(tick, running_and_firing());
        }
        assert_eq!(queue.waiting.len() as Tick, InputQueue::MAX_EARLY_TICKS + 1);
    }

    #[test]
    fn a_move_sent_ahead_stands_in_for_a_missing_input() {
        let (mut queue, up) = (InputQueue::starting_at(1), MoveStick::new(Vec2::Y));
        queue.offer(1, running_and_firing());
        queue.offer_move(2, up);
        let moves = [1, 2, 3].map(|tick| queue.take(tick).movement);
        assert_eq!(moves, [running_and_firing().movement, up, up]);
    }

    #[test]
    fn a_turn_is_announced_with_the_ticks_until_it() {
        let (mut queue, input) = (InputQueue::starting_at(1), running_and_firing());
        let up = MoveStick::new(Vec2::Y);
        queue.offer(1, input);
        queue.offer(2, input);
        queue.take(1);
        assert_eq!(queue.upcoming_turn(), None);
        for (tick, movement) in [(3, input.movement), (4, up), (5, up)] {
            queue.offer_move(tick, movement);
        }
        assert_eq!(queue.upcoming_turn(), Some(AnnouncedTurn { in_ticks: 3, movement: up }));
    }
}
