//! An orb's own animations, as its appearance has them.

use std::f32::consts::TAU;

use bankshot_content::Animations;
use bankshot_gfx::Color;
use glam::Vec2;

use super::{ActiveEffects, EffectTimer, SPIN_SECONDS, SparkCone};
use crate::{OrbFigure, OrbPose};

/// The pieces that a round body breaks into.
const ROUND_PIECES: u8 = 8;

impl ActiveEffects {
    pub(crate) fn fire(&mut self, who: OrbFigure<'_>, at: Vec2, direction: Vec2) {
        let Animations { fire, recoil_seconds, .. } = who.animations();
        let muzzle = at + direction * who.content.tuning.orb.radius * 1.8;
        self.spray(fire, muzzle, who.color, SparkCone { toward: direction, spread: 0.45 });
        self.recoils.insert(who.player, EffectTimer::new(recoil_seconds));
    }

    /// The burst is in `color`, which is the shield's if that took the hit.
    pub(crate) fn blink(&mut self, who: OrbFigure<'_>, at: Vec2, color: Color) {
        let Animations { hit, blink_seconds, .. } = who.animations();
        self.burst(hit, at, color);
        self.blinks.insert(who.player, EffectTimer::new(blink_seconds));
    }

    /// Bursts the orb, and throws out the edges of its body.
    pub(crate) fn shatter(&mut self, who: OrbFigure<'_>, at: Vec2, facing: Vec2) {
        let kill = who.animations().kill;
        self.burst(kill, at, who.color);
        if self.reduce_motion {
            return;
        }
        let round = |piece| Vec2::from_angle(TAU * f32::from(piece) / f32::from(ROUND_PIECES));
        let corners = match who.look.outline(who.content) {
            [] => (0..ROUND_PIECES).map(round).collect(),
            corners => corners.to_vec(),
        };
        let place = |&corner: &Vec2| facing.rotate(corner) * who.content.tuning.orb.radius;
        for (from, to) in corners.iter().map(place).zip(corners.iter().cycle().skip(1).map(place)) {
            self.particles.throw_edge(kill, at, [from, to], who.color);
        }
    }

    pub(crate) fn pose(&self, who: OrbFigure<'_>, velocity: Vec2) -> OrbPose {
        if self.reduce_motion {
            return OrbPose::default();
        }
        let motion = who.animations().motion;
        let [blink, recoil] = [&self.blinks, &self.recoils]
            .map(|timers| timers.get(&who.player).map_or(0.0, |timer| timer.left()));
        // A team is told by its shape, which must not turn into another.
        let spin = if who.look.team.is_some() { 0.0 } else { f32::from(motion.spin) };
        OrbPose {
            blink,
            recoil,
            kick: motion.kick * recoil,
            stretch: motion.stretch * who.pace(velocity),
            spin: TAU * spin * self.spin_seconds / SPIN_SECONDS,
            ..OrbPose::default()
        }
    }
}
