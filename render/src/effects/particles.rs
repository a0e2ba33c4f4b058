//! Flashes, rings and sparks. Each is a function of its age, so any frame rate shows the same.

use std::f32::consts::PI;

use bankshot_content::Burst;
use glam::Vec2;

use super::Timer;
use crate::{Canvas, Color, Shape, camera::Camera};

pub(super) const MAX_FLASHES: usize = 48;
pub(super) const MAX_SPARKS: usize = 700;
/// A burst of at least this many sparks also throws out tumbling shards.
const SPARKS_PER_SHARD: u8 = 6;
const LEAST_SPARKS_FOR_SHARDS: u8 = 24;

/// The fan that a burst's sparks fly out in.
#[derive(Clone, Copy)]
pub(crate) struct Spray {
    pub(crate) toward: Vec2,
    /// The widest angle from `toward`, in radians.
    pub(crate) spread: f32,
}

impl Spray {
    pub(crate) const ALL_ROUND: Self = Self { toward: Vec2::X, spread: PI };
}

struct Flash {
    at: Vec2,
    color: Color,
    burst: Burst,
    timer: Timer,
}

struct Spark {
    from: Vec2,
    flight: Vec2,
    color: Color,
    /// How far a shard turns in its life, in radians. A plain spark has none.
    tumble: Option<f32>,
    timer: Timer,
}

pub(crate) struct Particles {
    flashes: Vec<Flash>,
    sparks: Vec<Spark>,
    random: fastrand::Rng,
}

impl Default for Particles {
    fn default() -> Self {
        Self { flashes: Vec::new(), sparks: Vec::new(), random: fastrand::Rng::with_seed(0) }
    }
}

impl Particles {
    pub(crate) fn burst(&mut self, burst: Burst, at: Vec2, color: Color, spray: Spray) {
        // At the limit the least striking flash gives way, so a kill shows in any storm of bounces.
        self.flashes.push(Flash { at, color, burst, timer: Timer::new(burst.seconds) });
        if self.flashes.len() > MAX_FLASHES {
            let weight = |index: &usize| self.flashes[*index].weight();
            let least = (0..self.flashes.len()).min_by(|a, b| weight(a).total_cmp(&weight(b)));
            self.flashes.swap_remove(least.unwrap_or(0));
        }

        let has_shards = burst.sparks >= LEAST_SPARKS_FOR_SHARDS;
        let room = if has_shards { MAX_SPARKS } else { MAX_SPARKS / 2 };
        for index in (0..burst.sparks).take(room.saturating_sub(self.sparks.len())) {
            let mut between = |least: f32, most: f32| least + self.random.f32() * (most - least);
            let turn = Vec2::from_angle(between(-spray.spread, spray.spread));
            let is_shard = has_shards && index % SPARKS_PER_SHARD == 0;
            let reach = burst.spark_reach * between(0.35, 1.0) * if is_shard { 0.6 } else { 1.0 };
            self.sparks.push(Spark {
                from: at,
                flight: turn.rotate(spray.toward) * reach,
                color: color.pale(between(0.0, 0.25)),
                tumble: is_shard.then(|| between(-9.0, 9.0)),
                timer: Timer::new(burst.seconds * between(if is_shard { 1.0 } else { 0.55 }, 1.1)),
            });
        }
    }

    pub(crate) fn advance(&mut self, seconds: f32) {
        self.flashes.retain_mut(|flash| flash.timer.advance(seconds));
        self.sparks.retain_mut(|spark| spark.timer.advance(seconds));
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, camera: Camera) {
        self.flashes.iter().for_each(|flash| flash.draw(canvas, camera));
        self.sparks.iter().for_each(|spark| spark.draw(canvas, camera));
    }
}

impl Flash {
    fn weight(&self) -> f32 {
        self.timer.left() * self.burst.seconds * self.burst.flash_radius
    }

    fn draw(&self, canvas: &mut Canvas, camera: Camera) {
        let Self { color, burst, timer, .. } = *self;
        let (center, left) = (camera.point(self.at), timer.left());
        if burst.light_radius > 0.0 {
            // The pool of light opens into a ripple that runs out across the grid.
            let reach = camera.length(burst.light_radius);
            let radius = 0.7 * reach * timer.eased();
            canvas.ring_of_light(center, radius, reach - radius, color.alpha(0.75 * left));
        }
        if burst.ring_radius > 0.0 {
            let ring = Shape::circle(center, camera.length(burst.ring_radius) * timer.eased());
            let width = camera.length(0.02 + 0.06 * burst.ring_radius * left * left);
            canvas.draw(ring.stroke(width, color.times(1.4).alpha(left * left)).additive());
        }
        let heat = timer.punch(0.7);
        if heat > 0.0 && burst.flash_radius > 0.0 {
            let radius = camera.length(burst.flash_radius);
            let core = Shape::circle(center, radius * heat).fill(color.pale(0.6).times(2.0));
            canvas.draw(core.glow(radius * 3.5, color.times(1.1 * heat)).additive());
        }
    }
}

impl Spark {
    fn draw(&self, canvas: &mut Canvas, camera: Camera) {
        let (flown, left) = (self.timer.eased(), self.timer.left());
        let at = |flown: f32| camera.point(self.from + self.flight * (0.15 + 0.85 * flown));
        let color = self.color.times(0.9 + 0.4 * left).alpha(self.timer.fade_out(0.5));
        let shape = match self.tumble {
            Some(tumble) => Shape::polygon(at(flown), camera.length(0.08 + 0.16 * left), 3)
                .rotated(tumble * flown)
                .fill(color.alpha(0.25))
                .stroke(camera.length(0.045), color),
            None => {
                let tail = (flown - 0.04 - 0.3 * left * left).max(0.0);
                Shape::line(at(tail), at(flown), camera.length(0.07)).taper(0.25, 1.0).fill(color)
            }
        };
        canvas.draw(shape.additive());
    }
}

#[cfg(test)]
mod tests {
    use bankshot_content::Content;

    use super::*;

    #[test]
    fn a_burst_is_gone_soon_after_its_time() {
        let kill = Content::shipped().effects.kill;
        let mut particles = Particles::default();
        particles.burst(kill, Vec2::ZERO, Color::WHITE, Spray::ALL_ROUND);
        particles.advance(kill.seconds * 0.5);
        assert_eq!((particles.flashes.len(), particles.sparks.len()), (1, kill.sparks.into()));
        particles.advance(kill.seconds * 0.61);
        assert_eq!((particles.flashes.len(), particles.sparks.len()), (0, 0));
    }

    #[test]
    fn a_storm_of_bounces_is_bounded_and_leaves_room_for_a_kill() {
        let effects = *Content::shipped().effects;
        let mut particles = Particles::default();
        let storm = |particles: &mut Particles| {
            for _ in 0..1000 {
                particles.burst(effects.bounce, Vec2::ZERO, Color::WHITE, Spray::ALL_ROUND);
            }
        };
        storm(&mut particles);
        particles.burst(effects.kill, Vec2::ONE, Color::WHITE, Spray::ALL_ROUND);
        storm(&mut particles);

        assert_eq!(particles.flashes.len(), MAX_FLASHES);
        assert!(particles.flashes.iter().any(|flash| flash.at == Vec2::ONE));
        assert_eq!(particles.sparks.len(), MAX_SPARKS / 2 + usize::from(effects.kill.sparks));
    }
}
