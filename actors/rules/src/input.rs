//! A player's whole say in the game, and the host's queue of it.

use std::{collections::BTreeMap, fmt};

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{Angle, Tick};

/// Where a player wants to go. No value of it is faster than top speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveStick {
    pub x: i8,
    pub y: i8,
}

impl MoveStick {
    /// An axis's value at full tilt.
    pub(crate) const FULL: i8 = 15;

    pub fn new(direction: Vec2) -> Self {
        // Lengthened a little, so that rounding never makes a full tilt slower than top speed.
        let steps = (direction.clamp_length_max(1.0) * (f32::from(Self::FULL) + 0.7)).round();
        let axis = |steps: f32| (steps as i8).clamp(-Self::FULL, Self::FULL);
        Self { x: axis(steps.x), y: axis(steps.y) }
    }

    pub fn direction(self) -> Vec2 {
        (Vec2::new(self.x.into(), self.y.into()) / f32::from(Self::FULL)).clamp_length_max(1.0)
    }
}

/// How far to throw, in eighths of a meter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ThrowDistance(pub u8);

impl ThrowDistance {
    const PER_METER: f32 = 8.0;

    pub fn from_meters(meters: f32) -> Self {
        Self((meters * Self::PER_METER).round() as u8)
    }

    pub fn meters(self) -> f32 {
        f32::from(self.0) / Self::PER_METER
    }
}

/// What one player does in one tick. Devices and bots all produce this.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    pub movement: MoveStick,
    pub aim: Angle,
    pub reach: ThrowDistance,
    /// Fire went down. A press that cannot act yet waits a few ticks.
    pub fire_pressed: bool,
    /// Fire is down. It shoots whenever the weapon can, or keeps a bow drawn.
    pub fire_held: bool,
    pub swap_pressed: bool,
    pub deflect_pressed: bool,
    /// Lets a drawn bow down without a shot.
    pub cancel: bool,
    /// It stands in for an input that is not known, so a bow that is drawn stays so.
    pub is_repeated: bool,
}

/// A short form, for traces.
impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let MoveStick { x, y } = self.movement;
        write!(f, "stick ({x}, {y}), aim {:.0}°", self.aim.radians().to_degrees())?;
        let buttons = [
            (self.fire_pressed, "fire"),
            (self.fire_held, "hold"),
            (self.swap_pressed, "swap"),
            (self.deflect_pressed, "deflect"),
        ];
        let mut down = buttons.iter().filter(|(is_down, _)| *is_down);
        down.try_for_each(|(_, name)| write!(f, ", {name}"))
    }
}

impl Input {
    /// The same move and aim, with no buttons.
    pub fn coasting(self) -> Self {
        Self { fire_held: false, is_repeated: true, ..self.without_presses() }
    }

    /// Hands off the controls, with the barrel left at `aim`.
    pub fn neutral(aim: Angle) -> Self {
        Self { aim, cancel: true, ..Self::default() }
    }

    pub fn has_press(self) -> bool {
        self.fire_pressed || self.swap_pressed || self.deflect_pressed
    }

    pub fn without_presses(self) -> Self {
        Self {
            fire_pressed: false,
            swap_pressed: false,
            deflect_pressed: false,
            cancel: false,
            ..self
        }
    }

    /// What the controls were like just before this input's presses.
    pub fn before_presses(self) -> Self {
        let fire_held = self.fire_held && !self.fire_pressed;
        Self { fire_held, cancel: self.cancel, ..self.without_presses() }
    }

    /// This input, with the presses of an `earlier` one that no tick has taken.
    pub fn keeping_presses_of(self, earlier: Self) -> Self {
        Self {
            fire_pressed: self.fire_pressed || earlier.fire_pressed,
            swap_pressed: self.swap_pressed || earlier.swap_pressed,
            deflect_pressed: self.deflect_pressed || earlier.deflect_pressed,
            cancel: self.cancel || earlier.cancel,
            ..self
        }
    }
}

/// Inputs that have arrived for ticks still to come. It gives exactly one for each tick, so sending
/// more gains nothing.
#[derive(Clone, Debug, Default)]
pub struct InputQueue {
    waiting: BTreeMap<Tick, Input>,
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

    /// How far ahead [`upcoming`](Self::upcoming) looks.
    const PREVIEW_TICKS: Tick = 3;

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

    /// Where the player will be heading a moment from now, if that has arrived already.
    pub fn upcoming(&self) -> Option<MoveStick> {
        let soon = self.waiting.range(..self.next_tick + Self::PREVIEW_TICKS);
        soon.last().map(|(_, input)| input.movement)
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
        let (last_tick, last) = self.last;
        let input = match tick.saturating_sub(last_tick) {
            0 => last,
            1..=Self::COAST_TICKS => last.coasting(),
            _ => Input::neutral(last.aim),
        };
        input.keeping_presses_of(std::mem::take(&mut self.late))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
    fn full_tilt_is_top_speed_in_every_direction_and_nothing_is_more() {
        for degrees in 0..360 {
            let stick = MoveStick::new(Vec2::from_angle((degrees as f32).to_radians()));
            assert!((stick.direction().length() - 1.0).abs() < 1e-6, "{degrees}°");
        }
        assert!(MoveStick { x: i8::MIN, y: i8::MAX }.direction().length() <= 1.0 + 1e-6);
        assert_eq!(MoveStick::new(Vec2::NAN), MoveStick::default());
    }
}
