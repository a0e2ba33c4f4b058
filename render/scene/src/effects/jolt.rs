//! What an impact does to the whole screen: shake, chromatic aberration and hit-stop.

use bankshot_content::{Burst, EffectSeconds};
use glam::{Vec2, vec2};

use super::Timer;

#[derive(Default)]
pub(super) struct Jolt {
    shake: Tremor,
    aberration: Tremor,
    hit_stop: Timer,
}

/// A length that dies away.
#[derive(Default)]
struct Tremor {
    meters: f32,
    timer: Timer,
}

impl Jolt {
    /// `share` is 1 for a player who had a part in it. Nobody else's match is halted.
    pub(super) fn kick(&mut self, burst: Burst, share: f32, seconds: EffectSeconds) {
        self.shake.kick(burst.shake * share, seconds.shake);
        self.aberration.kick(burst.aberration * share, seconds.aberration);
        if share >= 1.0 && burst.hit_stop > self.hit_stop.seconds_left() {
            self.hit_stop = Timer::new(burst.hit_stop);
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
    pub(super) fn shake(&self) -> Vec2 {
        let phase = self.shake.timer.left();
        vec2((phase * 31.0).sin(), (phase * 23.0).cos()) * self.shake.now()
    }

    pub(super) fn aberration(&self) -> f32 {
        self.aberration.now()
    }

    pub(super) fn is_halting(&self) -> bool {
        self.hit_stop.is_running()
    }
}

impl Tremor {
    /// Starts afresh, unless a stronger one is under way. They never add up.
    fn kick(&mut self, meters: f32, seconds: f32) {
        if meters > self.now() {
            *self = Self { meters, timer: Timer::new(seconds) };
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
    fn jolts_do_not_add_up_and_end_at_rest() {
        let effects = *Content::shipped().effects;
        let (kill, mut jolt) = (effects.kill, Jolt::default());
        (0..100).for_each(|_| jolt.kick(kill, 1.0, effects.seconds));
        assert!((0.01..=kill.shake).contains(&jolt.shake().abs().max_element()));
        assert_eq!(jolt.aberration(), kill.aberration);
        assert_eq!(jolt.advance(1.0), 1.0 - kill.hit_stop);
        assert_eq!((jolt.shake(), jolt.aberration(), jolt.is_halting()), (Vec2::ZERO, 0.0, false));
    }
}
