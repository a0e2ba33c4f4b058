//! A player's whole say in the game.

use std::fmt;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::Angle;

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

    /// From 0, for the same, to 2 for full tilt the opposite way.
    pub(crate) fn distance(self, other: Self) -> f32 {
        self.direction().distance(other.direction())
    }

    /// Whether the change is worth telling other screens of in advance.
    pub(crate) fn is_a_turn_from(self, earlier: Self) -> bool {
        self != earlier && self.distance(earlier) > 0.25
    }
}

/// A change of movement that the host holds for a tick still to come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AnnouncedTurn {
    /// At least 1.
    pub in_ticks: u8,
    pub movement: MoveStick,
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

#[cfg(test)]
mod tests {
    use super::*;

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
