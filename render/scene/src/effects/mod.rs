//! Effects listen to events and die away by themselves. The rules never know of them.

mod drones;
mod emotes;
mod events;
mod fatal_path;
mod impact;
mod orbs;
mod particles;
mod pieces;
mod popups;
mod stuck_arrow;
mod timer;

use std::collections::HashMap;

use bankshot_client::View;
use bankshot_content::{BurstEffect, Content};
use bankshot_gfx::{Canvas, Color};
use bankshot_rules::{PerSlot, Phase, PlayerId};
use glam::Vec2;

pub(crate) use self::timer::EffectTimer;
use self::{
    emotes::EmoteBubbles,
    fatal_path::FatalPath,
    impact::ScreenImpact,
    particles::{Particles, SparkCone},
    popups::{Popup, Popups},
    stuck_arrow::StuckArrow,
};
use crate::Camera;

/// A spin is whole turns in this time, so its clock can go round without a jump.
const SPIN_SECONDS: f32 = 60.0;

/// How much of an impact is felt on this screen. A player who had no part in it feels little.
fn impact_share(is_involved: bool) -> f32 {
    if is_involved { 1.0 } else { 0.25 }
}

#[derive(Default)]
pub(crate) struct ActiveEffects {
    /// Under Reduce Motion, a burst is only a ring that fades, and the screen does not shake.
    pub(crate) reduce_motion: bool,
    pub(crate) particles: Particles,
    pub(crate) popups: Popups,
    pub(crate) emotes: EmoteBubbles,
    pub(crate) impact: ScreenImpact,
    fatal_path: FatalPath,
    stuck: Vec<StuckArrow>,
    blinks: HashMap<PlayerId, EffectTimer>,
    recoils: HashMap<PlayerId, EffectTimer>,
    /// The rings that show the players on this screen where their orbs are.
    beacons: PerSlot<EffectTimer>,
    spin_seconds: f32,
}

impl ActiveEffects {
    /// Lets time pass, and returns what is left of it after any hit-stop.
    pub(crate) fn advance(&mut self, seconds: f32) -> f32 {
        let seconds = self.impact.advance(seconds);
        self.particles.advance(seconds);
        self.popups.advance(seconds);
        self.emotes.advance(seconds);
        self.fatal_path.advance(seconds);
        self.stuck.retain_mut(|arrow| arrow.timer.advance(seconds));
        self.blinks.retain(|_, timer| timer.advance(seconds));
        self.recoils.retain(|_, timer| timer.advance(seconds));
        for beacon in &mut self.beacons.0 {
            beacon.advance(seconds);
        }
        self.spin_seconds = (self.spin_seconds + seconds) % SPIN_SECONDS;
        seconds
    }

    pub(crate) fn burst(&mut self, burst: BurstEffect, at: Vec2, color: Color) {
        self.spray(burst, at, color, SparkCone::ALL_ROUND);
    }

    pub(crate) fn ricochet(&mut self, burst: BurstEffect, at: Vec2, normal: Vec2, color: Color) {
        self.spray(burst, at, color, SparkCone { toward: normal, spread: 1.35 });
    }

    fn spray(&mut self, burst: BurstEffect, at: Vec2, color: Color, spray: SparkCone) {
        if self.reduce_motion {
            self.particles.mark(burst, at, color);
        } else {
            self.particles.burst(burst, at, color, spray);
        }
    }

    /// Shakes the screen, parts its colors and halts the match, as `burst` says. `share` is 1 for
    /// a player who had a part in it.
    fn impact(&mut self, burst: BurstEffect, share: f32, content: &Content) {
        if !self.reduce_motion {
            self.impact.trigger(burst, share, content.effects.seconds);
        }
    }

    /// Closes a ring on your own orb.
    pub(crate) fn show_beacons(&mut self, view: &View) {
        self.beacons.0.fill(EffectTimer::new(view.content().effects.seconds.beacon));
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, view: &View, camera: Camera) {
        if view.room.phase != Phase::FinalShot {
            self.fatal_path.draw(canvas, camera);
        }
        for arrow in &self.stuck {
            arrow.draw(canvas, camera);
        }
        self.particles.draw(canvas, camera);
        for (slot, &player) in view.couch().filled() {
            let beacon = self.beacons[slot];
            let Some(orb) = view.orb(player) else { continue };
            if !orb.is_alive() || !beacon.is_running() {
                continue;
            }
            let radius = 1.2 + 3.0 * canvas.motion * beacon.left().powi(2);
            let color = Color::WHITE.alpha(beacon.fade_out(0.4) * beacon.eased());
            canvas.draw(camera.circle(orb.position, radius).stroke(camera.length(0.07), color));
        }
    }
}
