//! What a weapon's [`ShotBehaviors`] do to a flight, at a bounce and between walls.

use bankshot_content::{ShotBehaviors, TICKS_PER_SECOND, WeaponStats};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::WallContact;

/// A curve is a chain of straight stretches of this many ticks.
const TURN_TICKS: f32 = 3.0;
/// After this many it flies straight.
const MAX_TURNS: u8 = 100;
/// However often it is sped up or slowed, a shot stays within this factor of its first speed.
const MAX_SPEED_FACTOR: f32 = 4.0;
/// In meters.
const MAX_HIT_RADIUS: f32 = 1.5;
/// A homing shot holds each course for this many ticks of its age.
pub const STEERING_TICKS: f32 = 18.0;

/// How hard a homing shot turns in each period of [`STEERING_TICKS`] after the first, from −127 to
/// 127. The host decides each a period ahead, so that it reaches a far player before it takes effect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Steering(pub [i8; 12]);

impl Steering {
    /// From −1 to 1.
    fn at(self, age: f32) -> f32 {
        let period = ((age / STEERING_TICKS) as usize).checked_sub(1);
        let turn = period.and_then(|period| self.0.get(period));
        turn.map_or(0.0, |&turn| f32::from(turn) / f32::from(i8::MAX))
    }
}

/// The behaviors of one flight, and how far along they are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct BehaviorState {
    pub(super) behaviors: ShotBehaviors,
    pub(super) steering: Steering,
    /// The way that it goes at each split to come, as digits, with the next one's lowest.
    pub(super) branch: u8,
    splits: u8,
    turns: u8,
    pub(super) speed_factor: f32,
}

impl BehaviorState {
    pub(super) fn new(behaviors: ShotBehaviors) -> Self {
        let steering = Steering::default();
        Self { behaviors, steering, branch: 0, splits: 0, turns: 0, speed_factor: 1.0 }
    }

    /// Until its last split, a branch shares its way with the one that goes the first way each time.
    pub(super) fn is_hidden(&self) -> bool {
        self.branch > 0
    }

    /// The age at which it next turns, or changes its speed.
    pub(super) fn next_turn(&self) -> Option<f32> {
        let has_thrust = self.behaviors.thrust != 0.0;
        let turns = (self.behaviors.turns() || has_thrust) && self.turns < MAX_TURNS;
        turns.then(|| f32::from(self.turns + 1) * TURN_TICKS)
    }

    fn speed_up(&mut self, factor: f32) {
        self.speed_factor =
            (self.speed_factor * factor).clamp(MAX_SPEED_FACTOR.recip(), MAX_SPEED_FACTOR);
    }

    /// Gives its new direction.
    pub(super) fn on_turn(&mut self, direction: Vec2, age: f32) -> Vec2 {
        self.turns += 1;
        self.speed_up(1.0 + self.behaviors.thrust * TURN_TICKS / TICKS_PER_SECOND as f32);
        let homing =
            self.behaviors.homing.map_or(0.0, |it| it.turn_degrees * self.steering.at(age));
        let degrees =
            (self.behaviors.curve_degrees + homing) * TURN_TICKS / TICKS_PER_SECOND as f32;
        direction.rotate_angle(degrees.to_radians()).normalize()
    }

    /// Gives its new direction. `shot_speed` is that of the wall's material.
    pub(super) fn on_bounce(
        &mut self,
        direction: Vec2,
        wall: &WallContact,
        shot_speed: f32,
    ) -> Vec2 {
        self.speed_up(shot_speed * (1.0 + self.behaviors.speed_gain));
        let direction = wall.rebound(direction);
        let Some(split) = self.behaviors.split.filter(|split| self.splits < split.times) else {
            return direction;
        };
        let way = f32::from(self.branch % split.into) / f32::from(split.into - 1) - 0.5;
        self.branch /= split.into;
        self.splits += 1;
        let direction =
            direction.rotate_angle((way * split.spread_degrees).to_radians()).normalize();
        if direction.dot(wall.normal) < wall.advance { wall.rebound(direction) } else { direction }
    }
}

/// The radius with which a shot hits after this many bounces. Walls meet it at its first.
pub fn hit_radius(weapon: &WeaponStats, bounces: u8) -> f32 {
    grown_radius(weapon.radius, &weapon.behaviors, bounces)
}

pub(super) fn grown_radius(radius: f32, behaviors: &ShotBehaviors, bounces: u8) -> f32 {
    (radius + behaviors.growth * f32::from(bounces)).min(MAX_HIT_RADIUS)
}
