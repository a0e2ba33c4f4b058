//! How a bot's barrel turns, and how soon it attacks again.

use fastrand::Rng;

use super::BotView;
use crate::{Angle, TICK_SECONDS, Tick};

/// Ticks that the barrel takes to reach its top turning speed.
const SPIN_UP_TICKS: f32 = 5.0;

#[derive(Debug, Default)]
pub(super) struct AimTurner {
    aim: Option<Angle>,
    /// Radians a tick.
    turning: f32,
    rests_until: Tick,
}

impl AimTurner {
    pub(super) fn aim(&self, view: &BotView<'_>) -> Angle {
        self.aim.unwrap_or(view.me.aim)
    }

    /// Swings the barrel: it speeds up, and slows down before it arrives.
    pub(super) fn turn(&mut self, wanted: Angle, view: &BotView<'_>) -> Angle {
        let aim = self.aim(view);
        let top_speed = view.skill.turn_degrees_per_second.to_radians() * TICK_SECONDS;
        let (acceleration, left) = (top_speed / SPIN_UP_TICKS, aim.turn_to(wanted));
        let speed = (acceleration * left.abs()).sqrt().min(left.abs()).min(top_speed);
        self.turning += (speed.copysign(left) - self.turning).clamp(-acceleration, acceleration);
        *self.aim.insert(aim.turned(self.turning))
    }

    pub(super) fn is_rested(&self, view: &BotView<'_>) -> bool {
        view.now.tick >= self.rests_until
    }

    /// Pauses after an attack. A weapon that needs several hits is used in bursts.
    pub(super) fn rest(&mut self, view: &BotView<'_>, rng: &mut Rng) {
        let (weapon, health) = (view.weapon(), view.stage.content.tuning.orb.health);
        let share = f32::from(weapon.damage) * f32::from(weapon.pellets) / f32::from(health);
        let pause = view.skill.pause_ticks as f32 * share.min(1.0) * (1.0 + rng.f32() / 2.0);
        self.rests_until = view.now.tick + (pause as Tick).max(3);
    }
}

/// A slip of the hand, in radians.
pub(super) fn slip(view: &BotView<'_>, rng: &mut Rng) -> f32 {
    (rng.f32() - rng.f32()) * view.skill.aim_error_degrees.to_radians()
}
