//! Flashes, rings and sparks. Each is a function of its age, so any frame rate shows the same.

use std::f32::consts::PI;

use bankshot_content::BurstEffect;
use bankshot_gfx::{Canvas, Color, Shape};
use glam::Vec2;

use super::EffectTimer;
use crate::{Camera, flip};

pub(super) const MAX_FLASHES: usize = 48;
pub(super) const MAX_SPARKS: usize = 700;
/// A burst of at least this many sparks may use the half of them that lesser ones leave.
const LARGE_BURST_SPARKS: u8 = 24;
/// How much farther than its light a burst's wave runs.
const WAVE_REACH: f32 = 1.4;

/// The fan that a burst's sparks fly out in.
#[derive(Clone, Copy)]
pub(crate) struct SparkCone {
    pub(crate) toward: Vec2,
    /// The widest angle from `toward`, in radians.
    pub(crate) spread: f32,
}

impl SparkCone {
    pub(crate) const ALL_ROUND: Self = Self { toward: Vec2::X, spread: PI };
}

struct Flash {
    at: Vec2,
    color: Color,
    burst: BurstEffect,
    /// Only its ring is shown, and that does not grow.
    is_still: bool,
    timer: EffectTimer,
}

struct Spark {
    from: Vec2,
    flight: Vec2,
    color: Color,
    kind: SparkShape,
    timer: EffectTimer,
}

/// `tumble` is how far it turns in its life, in radians. An edge of a body reaches `half` either
/// way from its middle.
#[derive(Clone, Copy)]
enum SparkShape {
    Streak,
    Triangle { tumble: f32 },
    Edge { half: Vec2, tumble: f32 },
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
    pub(crate) fn burst(&mut self, burst: BurstEffect, at: Vec2, color: Color, spray: SparkCone) {
        let burst = self.dimmed_in_a_crowd(burst, at);
        self.add(Flash::new(burst, at, color));

        let room = if burst.sparks >= LARGE_BURST_SPARKS { MAX_SPARKS } else { MAX_SPARKS / 2 };
        let count = burst.shards.saturating_add(burst.sparks);
        for index in (0..count).take(room.saturating_sub(self.sparks.len())) {
            let turn = Vec2::from_angle(self.between(-spray.spread, spray.spread));
            let (kind, reach, life) = if index < burst.shards {
                (SparkShape::Triangle { tumble: self.between(-9.0, 9.0) }, 0.6, 1.0)
            } else {
                (SparkShape::Streak, 1.0, 0.55)
            };
            let reach = burst.spark_reach * reach * self.between(0.3, 1.0);
            let flight = turn.rotate(spray.toward) * reach;
            let color = color.pale(self.between(0.0, 0.25));
            let timer = EffectTimer::new(burst.seconds * self.between(life, 1.1));
            self.sparks.push(Spark { from: at, flight, color, kind, timer });
        }
    }

    /// Light adds up, so a burst on top of one that is as bright keeps only its ring and a few sparks.
    fn dimmed_in_a_crowd(&self, burst: BurstEffect, at: Vec2) -> BurstEffect {
        let outshines = |other: &Flash| {
            other.timer.left() > 0.5
                && other.burst.flash_radius >= burst.flash_radius
                && other.at.distance(at) < 2.5 * other.burst.flash_radius
        };
        if !self.flashes.iter().any(outshines) {
            return burst;
        }
        BurstEffect { flash_radius: 0.0, light_radius: 0.0, sparks: burst.sparks / 8, ..burst }
    }

    /// Shows where a burst happened, with no motion and no flash.
    pub(crate) fn mark(&mut self, burst: BurstEffect, at: Vec2, color: Color) {
        self.add(Flash { is_still: true, ..Flash::new(burst, at, color) });
    }

    /// Throws one edge of a body outward. Its ends are given from the body's center, `at`.
    pub(crate) fn throw_edge(
        &mut self,
        burst: BurstEffect,
        at: Vec2,
        ends: [Vec2; 2],
        color: Color,
    ) {
        if self.sparks.len() < MAX_SPARKS {
            let middle = ends[0].midpoint(ends[1]);
            let flight = middle.normalize_or_zero() * burst.spark_reach * self.between(0.2, 0.45);
            let kind = SparkShape::Edge { half: ends[1] - middle, tumble: self.between(-5.0, 5.0) };
            let timer = EffectTimer::new(burst.seconds * 1.1);
            self.sparks.push(Spark { from: at + middle, flight, color, kind, timer });
        }
    }

    /// At the limit the least striking flash gives way, so a kill shows in any storm of bounces.
    fn add(&mut self, flash: Flash) {
        self.flashes.push(flash);
        if self.flashes.len() > MAX_FLASHES {
            let weight = |index: &usize| self.flashes[*index].weight();
            let least = (0..self.flashes.len()).min_by(|a, b| weight(a).total_cmp(&weight(b)));
            self.flashes.swap_remove(least.unwrap_or(0));
        }
    }

    fn between(&mut self, least: f32, most: f32) -> f32 {
        least + self.random.f32() * (most - least)
    }

    pub(crate) fn advance(&mut self, seconds: f32) {
        self.flashes.retain_mut(|flash| flash.timer.advance(seconds));
        self.sparks.retain_mut(|spark| spark.timer.advance(seconds));
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, camera: Camera) {
        for flash in &self.flashes {
            flash.draw(canvas, camera);
        }
        // Light adds up in any order, and a long run of boxes gets the renderer's cheapest shader.
        let is_box = |spark: &&Spark| !matches!(spark.kind, SparkShape::Triangle { .. });
        let triangles = self.sparks.iter().filter(|spark| !is_box(spark));
        for spark in self.sparks.iter().filter(is_box).chain(triangles) {
            spark.draw(canvas, camera);
        }
    }
}

impl Flash {
    fn new(burst: BurstEffect, at: Vec2, color: Color) -> Self {
        Self { at, color, burst, is_still: false, timer: EffectTimer::new(burst.seconds) }
    }

    fn weight(&self) -> f32 {
        self.timer.left() * self.burst.seconds * self.burst.flash_radius
    }

    fn draw(&self, canvas: &mut Canvas, camera: Camera) {
        let Self { color, burst, timer, .. } = *self;
        let center = camera.point(self.at);
        let left = timer.left();
        if self.is_still {
            let ring = Shape::circle(center, camera.length(0.5 * burst.ring_radius));
            let width = camera.length(0.03 * burst.ring_radius.min(2.0));
            return canvas.draw(ring.stroke(width, color.alpha(0.7 * left)));
        }
        // The pool of light opens into a wave that runs out across the grid.
        let reach = camera.length(burst.light_radius);
        let radius = WAVE_REACH * reach * (1.0 - left * left);
        let light = color.alpha(0.9 * left * left.sqrt());
        canvas.ring_of_light(center, radius, reach * (0.3 + 0.6 * left * left), light);
        let width = camera.length(0.8) + 0.25 * reach;
        canvas.wave(center, radius, width, camera.length(burst.ripple * left));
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
        let flown = self.timer.eased();
        let left = self.timer.left();
        let at = |flown: f32| camera.point(self.from + self.flight * (0.15 + 0.85 * flown));
        let color = self.color.times(0.9 + 0.4 * left).alpha(self.timer.fade_out(0.5));
        let shape = match self.kind {
            SparkShape::Streak => {
                let tail = (flown - 0.03 - 0.34 * left * left).max(0.0);
                Shape::line(at(tail), at(flown), camera.length(0.07)).taper(0.25, 1.0).fill(color)
            }
            SparkShape::Triangle { tumble } => {
                let shard = Shape::polygon(at(flown), camera.length(0.08 + 0.16 * left), 3);
                let shard = shard.rotated(tumble * flown).fill(color.alpha(0.25));
                shard.stroke(camera.length(0.045), color)
            }
            SparkShape::Edge { half, tumble } => {
                let half = flip(Vec2::from_angle(tumble * flown).rotate(half));
                let middle = at(flown);
                let half = half * camera.pixels_per_meter;
                Shape::line(middle - half, middle + half, camera.length(0.1)).fill(color.times(1.3))
            }
        };
        canvas.draw(shape.additive());
    }
}

#[cfg(test)]
mod tests {
    use bankshot_content::Content;

    use super::*;

    fn pieces(burst: BurstEffect) -> usize {
        usize::from(burst.sparks + burst.shards)
    }

    #[test]
    fn a_burst_is_gone_soon_after_its_time() {
        let kill = Content::shipped().effects.kill;
        let mut particles = Particles::default();
        particles.burst(kill, Vec2::ZERO, Color::WHITE, SparkCone::ALL_ROUND);
        particles.advance(kill.seconds * 0.5);
        assert_eq!((particles.flashes.len(), particles.sparks.len()), (1, pieces(kill)));
        particles.advance(kill.seconds * 0.61);
        assert_eq!((particles.flashes.len(), particles.sparks.len()), (0, 0));
    }

    #[test]
    fn a_storm_of_bounces_is_bounded_and_leaves_room_for_a_kill() {
        let effects = *Content::shipped().effects;
        let mut particles = Particles::default();
        let storm = |particles: &mut Particles| {
            for _ in 0..1000 {
                particles.burst(effects.bounce, Vec2::ZERO, Color::WHITE, SparkCone::ALL_ROUND);
            }
        };
        storm(&mut particles);
        particles.burst(effects.kill, Vec2::ONE, Color::WHITE, SparkCone::ALL_ROUND);
        storm(&mut particles);

        assert_eq!(particles.flashes.len(), MAX_FLASHES);
        assert!(particles.flashes.iter().any(|flash| flash.at == Vec2::ONE));
        assert_eq!(particles.sparks.len(), MAX_SPARKS / 2 + pieces(effects.kill));
    }
}
