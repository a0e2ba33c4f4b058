//! An orb's own animations, as its appearance has them.

use std::f32::consts::TAU;

use bankshot_content::{Animations, Content};
use bankshot_gfx::Color;
use bankshot_rules::PlayerId;
use glam::Vec2;

use super::{Effects, Spray, Timer};
use crate::{OrbLook, camera::flip, figures::Pose};

/// A spin is whole turns in this time, so its clock can go round without a jump.
pub(super) const SPIN_SECONDS: f32 = 60.0;
/// The pieces that a round body breaks into.
const ROUND_PIECES: u8 = 8;
/// Knockback can throw an orb far faster than it can run, but stretches it only this much more.
const MAX_PACE: f32 = 1.6;

/// An orb, as far as its effects need to know it.
#[derive(Clone, Copy)]
pub(crate) struct Performer<'a> {
    pub(crate) content: &'a Content,
    pub(crate) player: PlayerId,
    pub(crate) look: OrbLook,
    pub(crate) color: Color,
}

impl Performer<'_> {
    pub(crate) fn animations(self) -> Animations {
        self.look.animations(self.content)
    }

    /// Its velocity on screen, as a share of the top speed.
    fn pace(self, velocity: Vec2) -> Vec2 {
        flip(velocity / self.content.tuning.orb.top_speed).clamp_length_max(MAX_PACE)
    }

    /// From the orb to the end of its wake, in meters but in the screen's directions.
    pub(crate) fn wake(self, velocity: Vec2) -> Vec2 {
        let pace = self.pace(velocity);
        -pace * pace.length() * self.animations().motion.wake
    }
}

impl Effects {
    pub(crate) fn fire(&mut self, who: Performer<'_>, at: Vec2, direction: Vec2) {
        let Animations { fire, recoil_seconds, .. } = who.animations();
        let muzzle = at + direction * who.content.tuning.orb.radius * 1.8;
        self.spray(fire, muzzle, who.color, Spray { toward: direction, spread: 0.45 });
        self.recoils.insert(who.player, Timer::new(recoil_seconds));
    }

    /// The burst is in `color`, which is the shield's if that took the hit.
    pub(crate) fn blink(&mut self, who: Performer<'_>, at: Vec2, color: Color) {
        let Animations { hit, blink_seconds, .. } = who.animations();
        self.burst(hit, at, color);
        self.blinks.insert(who.player, Timer::new(blink_seconds));
    }

    /// Bursts the orb, and throws out the edges of its body.
    pub(crate) fn shatter(&mut self, who: Performer<'_>, at: Vec2, facing: Vec2) {
        let kill = who.animations().kill;
        self.burst(kill, at, who.color);
        if self.is_calm {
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

    pub(crate) fn pose(&self, who: Performer<'_>, velocity: Vec2) -> Pose {
        if self.is_calm {
            return Pose::default();
        }
        let motion = who.animations().motion;
        let [blink, recoil] = [&self.blinks, &self.recoils]
            .map(|timers| timers.get(&who.player).map_or(0.0, |timer| timer.left()));
        // A team is told by its shape, which must not turn into another.
        let spin = if who.look.team.is_some() { 0.0 } else { f32::from(motion.spin) };
        Pose {
            blink,
            recoil,
            kick: motion.kick * recoil,
            stretch: motion.stretch * who.pace(velocity),
            spin: TAU * spin * self.spin_seconds / SPIN_SECONDS,
            ..Pose::default()
        }
    }
}
