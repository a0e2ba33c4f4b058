//! One drone: what it decides, and how it moves.

use bankshot_content::{DroneKind, Id};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{Stage, TICK_SECONDS, TimeScale, Timer, WallOverlap};

/// However late the wave, a drone cannot outrun its own radius by much in a tick.
const MAX_SPEED: f32 = 30.0;

/// Counts up through a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct DroneId(pub u32);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Drone {
    pub id: DroneId,
    pub kind: Id<DroneKind>,
    pub position: Vec2,
    /// Of unit length.
    pub heading: Vec2,
    /// The damage that it has taken.
    pub wounds: u16,
    pub mood: DroneState,
    /// What is left of the mood; or while it hunts, of its rest after a lunge.
    pub timer: Timer,
    /// Runs while a stasis field holds it to `slowed_to`.
    pub slowed: Timer,
    pub slowed_to: TimeScale,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DroneState {
    /// It is announced, and can neither act nor be hit.
    Arriving,
    #[default]
    Hunting,
    WindingUp,
    Lunging,
}

impl Drone {
    pub fn is_solid(&self) -> bool {
        self.mood != DroneState::Arriving
    }

    /// How fast time passes for it: the game's speed times its own.
    fn tempo(&self, stage: &Stage) -> TimeScale {
        stage.speed() * if self.slowed.is_running() { self.slowed_to } else { TimeScale::NORMAL }
    }

    /// In meters for each second of the clock, during this `wave`.
    pub fn velocity(&self, wave: u16, stage: &Stage) -> Vec2 {
        let kind = &stage.content.drones[self.kind];
        let haste = stage.mode().waves.map_or(0.0, |waves| waves.haste);
        let speed = match (self.mood, kind.lunge) {
            (DroneState::Lunging, Some(lunge)) => lunge.speed,
            (DroneState::Hunting, _) => {
                kind.speed * (1.0 + haste * f32::from(wave.saturating_sub(1)))
            }
            _ => 0.0,
        };
        self.heading * speed.min(MAX_SPEED) * self.tempo(stage).factor()
    }

    /// Whether its shield covers the side that faces `point`.
    pub fn is_shielded_from(&self, point: Vec2, kind: &DroneKind) -> bool {
        kind.shield_degrees > 0.0
            && self.heading.angle_to(point - self.position).abs()
                < kind.shield_degrees.to_radians() / 2.0
    }

    /// Half of all drones circle their prey one way, and half the other.
    fn handedness(&self) -> f32 {
        if self.id.0 & 2 == 0 { 1.0 } else { -1.0 }
    }

    pub(super) fn think(&mut self, to_prey: Option<Vec2>, veer: Vec2, stage: &Stage) {
        let (kind, tempo) = (&stage.content.drones[self.kind], self.tempo(stage));
        self.timer.advance(tempo);
        self.slowed.advance(stage.speed());
        let lunge_at_prey = || {
            let (lunge, to_prey) = kind.lunge.zip(to_prey)?;
            let prey = self.position + to_prey;
            (to_prey.length() < lunge.range && stage.arena.is_clear(self.position, prey, 0.1))
                .then_some((DroneState::WindingUp, lunge.wind_up_ticks))
        };
        let next = match (self.mood, kind.lunge) {
            _ if self.timer.is_running() => None,
            (DroneState::Hunting, _) => lunge_at_prey(),
            (DroneState::WindingUp, Some(lunge)) => Some((DroneState::Lunging, lunge.ticks)),
            (DroneState::Lunging, Some(lunge)) => Some((DroneState::Hunting, lunge.rest_ticks)),
            _ => Some((DroneState::Hunting, 0)),
        };
        if let Some((mood, ticks)) = next {
            self.mood = mood;
            self.timer = Timer::ticks(ticks);
        }
        if let Some(to_prey) = to_prey
            && self.mood != DroneState::Lunging
        {
            let mut wanted = to_prey.normalize_or(self.heading);
            if kind.veer_degrees > 0.0 && self.mood == DroneState::Hunting {
                wanted = wanted.rotate(veer.with_y(veer.y * self.handedness()));
            }
            let turn = kind.turn_degrees_per_second.to_radians() * TICK_SECONDS * tempo.factor();
            self.turn_toward(wanted, turn);
        }
    }

    /// Turns by about this many radians, with no trigonometry: there may be a thousand drones.
    fn turn_toward(&mut self, mut wanted: Vec2, radians: f32) {
        if self.heading.dot(wanted) < 0.0 {
            wanted = self.heading.perp() * self.heading.perp_dot(wanted).signum();
        }
        self.heading = self.heading.move_towards(wanted, radians).normalize_or(wanted);
    }

    pub(super) fn advance(&mut self, wave: u16, stage: &Stage) {
        let (arena, radius) = (&stage.arena, stage.content.drones[self.kind].radius);
        let stride = self.velocity(wave, stage) * TICK_SECONDS;
        self.position += stride;
        if let Some(WallOverlap { depth, normal, .. }) = arena.overlap(self.position, radius) {
            // It works its way round a wall at full speed, where sliding would leave it hanging.
            let (along, blocked) = (normal.perp(), -stride.dot(normal).min(0.0));
            let way = (along.dot(self.heading) + 0.2 * self.handedness()).signum();
            self.position += normal * depth + along * way * blocked;
        }
        let inside = (arena.size() / 2.0 - radius).max(Vec2::ZERO);
        self.position = self.position.clamp(-inside, inside);
    }
}
