//! Small types for identity, direction and time.

use std::{f32::consts::TAU, ops::Mul};

use bankshot_content::TICKS_PER_SECOND;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// Ticks since the room opened.
pub type Tick = u64;

pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// Positions, in meters, are multiples of this, so that the network carries them exactly.
pub const POSITION_STEP: f32 = 1.0 / 1024.0;
/// Likewise velocities, in meters a second.
pub const VELOCITY_STEP: f32 = 1.0 / 64.0;

/// The nearest multiple of `step`.
pub fn snap(value: Vec2, step: f32) -> Vec2 {
    (value / step).round() * step
}

/// One stay in a room. It is never reused, so a seat's next holder inherits nothing.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct PlayerId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Team {
    First,
    Second,
}

impl Team {
    pub const BOTH: [Team; 2] = [Team::First, Team::Second];

    pub fn index(self) -> usize {
        self as usize
    }

    pub fn other(self) -> Team {
        Team::BOTH[1 - self.index()]
    }
}

/// A direction, in 65,536ths of a turn counterclockwise from +x.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Angle(pub u16);

impl Angle {
    const PER_RADIAN: f32 = 65_536.0 / TAU;

    pub fn from_radians(radians: f32) -> Self {
        Self((radians * Self::PER_RADIAN).round() as i64 as u16)
    }

    pub fn toward(direction: Vec2) -> Self {
        Self::from_radians(direction.to_angle())
    }

    pub fn radians(self) -> f32 {
        f32::from(self.0) / Self::PER_RADIAN
    }

    pub fn direction(self) -> Vec2 {
        Vec2::from_angle(self.radians())
    }

    /// The shortest turn to `other`, in radians.
    pub fn turn_to(self, other: Angle) -> f32 {
        f32::from(other.0.wrapping_sub(self.0) as i16) / Self::PER_RADIAN
    }

    pub fn turned(self, radians: f32) -> Self {
        Self(self.0.wrapping_add(Self::from_radians(radians).0))
    }
}

/// How fast time passes, in thousandths of the normal rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeScale(pub u16);

impl TimeScale {
    pub const NORMAL: Self = Self(Timer::PER_TICK as u16);

    pub const STOPPED: Self = Self(0);

    pub fn new(factor: f32) -> Self {
        Self((factor * Timer::PER_TICK as f32).round() as u16)
    }

    pub fn factor(self) -> f32 {
        f32::from(self.0) / Timer::PER_TICK as f32
    }

    /// How many ticks it takes for `ticks` to pass at this rate.
    pub fn stretch(self, ticks: u32) -> u32 {
        let slowed = (u64::from(ticks) * u64::from(Timer::PER_TICK)).div_ceil(self.0.max(1).into());
        slowed.try_into().unwrap_or(u32::MAX)
    }
}

impl Mul for TimeScale {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let product = u32::from(self.0) * u32::from(other.0) / Timer::PER_TICK;
        Self(product.try_into().unwrap_or(u16::MAX))
    }
}

impl Default for TimeScale {
    fn default() -> Self {
        Self::NORMAL
    }
}

/// A time, in thousandths of a tick, so that it stays exact under any [`TimeScale`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Timer(pub u32);

impl Timer {
    pub const PER_TICK: u32 = 1000;
    pub const STOPPED: Self = Self(0);

    pub fn ticks(ticks: u32) -> Self {
        Self(ticks.saturating_mul(Self::PER_TICK))
    }

    pub fn is_running(self) -> bool {
        self.0 > 0
    }

    /// Lets one tick pass.
    pub fn advance(&mut self, scale: TimeScale) {
        self.0 = self.0.saturating_sub(scale.0.into());
    }

    /// The share of `full_ticks` that is left, from 0 to 1.
    pub fn share_of(self, full_ticks: u32) -> f32 {
        (self.0 as f32 / Self::ticks(full_ticks.max(1)).0 as f32).min(1.0)
    }

    pub fn seconds(self) -> f32 {
        self.0 as f32 / Self::PER_TICK as f32 * TICK_SECONDS
    }
}
