//! Screen shake.

use glam::{Vec2, vec2};

use super::Timer;

#[derive(Default)]
pub(crate) struct Shake {
    meters: f32,
    timer: Timer,
}

impl Shake {
    /// Starts a shake, unless a stronger one is under way. Shakes never add up.
    pub(crate) fn kick(&mut self, meters: f32, seconds: f32) {
        if meters > self.amplitude() {
            *self = Self { meters, timer: Timer::new(seconds) };
        }
    }

    pub(crate) fn advance(&mut self, seconds: f32) {
        self.timer.advance(seconds);
    }

    /// How far the arena is from its place, in meters.
    pub(crate) fn offset(&self) -> Vec2 {
        let phase = self.timer.left();
        vec2((phase * 31.0).sin(), (phase * 23.0).cos()) * self.amplitude()
    }

    fn amplitude(&self) -> f32 {
        self.meters * self.timer.left().powi(2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shakes_do_not_add_up_and_end_at_rest() {
        let mut shake = Shake::default();
        (0..100).for_each(|_| shake.kick(0.1, 0.3));
        assert!((0.01..=0.1).contains(&shake.offset().abs().max_element()));
        shake.advance(0.3);
        assert_eq!(shake.offset(), Vec2::ZERO);
    }
}
