//! What an impact does to the whole screen: shake, chromatic aberration and hit-stop.

use bankshot_content::{BurstEffect, EffectSeconds};
use glam::{Vec2, vec2};

use super::EffectTimer;

#[derive(Default)]
pub(crate) struct ScreenImpact {
    shake: DecayingAmplitude,
    aberration: DecayingAmplitude,
    hit_stop: EffectTimer,
}

/// A length that dies away.
#[derive(Default)]
struct DecayingAmplitude {
    meters: f32,
    timer: EffectTimer,
}

impl ScreenImpact {
    /// `share` is 1 for a player who had a part in it. Nobody else's match is halted.
    pub(super) fn trigger(&mut self, burst: BurstEffect, share: f32, seconds: EffectSeconds) {
        self.shake.trigger(burst.shake * share, seconds.shake);
        self.aberration.trigger(burst.aberration * share, seconds.aberration);
        if share >= 1.0 && burst.hit_stop > self.hit_stop.seconds_left() {
            self.hit_stop = EffectTimer::new(burst.hit_stop);
        }
    }

    /// Lets time pass, and returns what is left of it after any hit-stop.
    pub(super) fn advance(&mut self, seconds: f32) -> f32 {
        let halted = self.hit_stop.seconds_left().min(seconds);
        for timer in [&mut self.shake.timer, &mut self.aberration.timer, &mut self.hit_stop] {
            timer.advance(seconds);
        }
        seconds - halted
    }

    /// How far the arena is from its place, in meters.
    pub(crate) fn shake(&self) -> Vec2 {
        let phase = self.shake.timer.left();
        vec2((phase * 31.0).sin(), (phase * 23.0).cos()) * self.shake.now()
    }

    /// How far red and blue part at the window's sides, in meters.
    pub(crate) fn aberration(&self) -> f32 {
        self.aberration.now()
    }

    pub(crate) fn is_halting(&self) -> bool {
        self.hit_stop.is_running()
    }
}

impl DecayingAmplitude {
    /// Starts afresh, unless a stronger one is under way. They never add up.
    fn trigger(&mut self, meters: f32, seconds: f32) {
        if meters > self.now() {
            *self = Self { meters, timer: EffectTimer::new(seconds) };
        }
    }

    fn now(&self) -> f32 {
        self.meters * self.timer.left().powi(2)
    }
}

#[cfg(test)]
mod tests {
    use bankshot_content::Content;

    use super::*;

    #[test]
    fn impacts_do_not_add_up_and_end_at_rest() {
        let effects = *Content::shipped().effects;
        let (kill, mut impact) = (effects.kill, ScreenImpact::default());
        for _ in 0..100 {
            impact.trigger(kill, 1.0, effects.seconds);
        }
        assert!((0.01..=kill.shake).contains(&impact.shake().abs().max_element()));
        assert_eq!(impact.aberration(), kill.aberration);
        assert_eq!(impact.advance(1.0), 1.0 - kill.hit_stop);
        assert_eq!(
            (impact.shake(), impact.aberration(), impact.is_halting()),
            (Vec2::ZERO, 0.0, false)
        );
    }
}
