//! What is seen when a drone is struck or strikes. Each kill of a combo is larger than the last.

use bankshot_client::View;
use bankshot_content::BurstEffect;
use bankshot_gfx::Color;
use bankshot_rules::{DroneContact, DroneContactResult, RamResult};
use glam::Vec2;

use super::{ActiveEffects, Popup, impact_share};
use crate::OrbFigure;

/// The size of a kill's points, in the HUD's units.
const POINTS_SIZE: f32 = 14.0;

impl ActiveEffects {
    pub(super) fn strike(&mut self, strike: DroneContact, at: Vec2, view: &View) {
        let content = view.content();
        let player = strike.player;
        let looks = &content.effects;
        let color = Color::from(content.drones[strike.kind].color);
        let share = impact_share(view.is_local(player));
        let orb = view.orb(player);
        let orb_at = orb.map_or(at, |orb| orb.position);
        match strike.struck {
            DroneContactResult::Destroyed { combo, points, .. } => {
                let rise = looks.swarm.rise(combo);
                let burst = grown(looks.swarm.kill, rise);
                self.burst(burst, at, color);
                self.impact(burst, share, content);
                let ink = if combo > 1 { Color::GOLD } else { Color::TEXT.alpha(0.8) };
                let text = format!("{points:+}");
                let size = POINTS_SIZE * rise.powf(0.7);
                self.popups.add(Popup::new(text, at - Vec2::Y, ink, size, looks.seconds.points));
            }
            DroneContactResult::Dented => self.burst(looks.swarm.dent, at, color),
            DroneContactResult::Blocked { .. } => {
                let toward_orb = (orb_at - at).normalize_or_zero();
                self.ricochet(looks.swarm.dent, at, toward_orb, Color::SHIELD);
            }
            DroneContactResult::Rammed(ram) => {
                let who = OrbFigure::of(view, player);
                self.burst(looks.swarm.dent, at, color);
                if ram == RamResult::Fatal {
                    self.shatter(who, orb_at, orb.map_or(Vec2::X, |orb| orb.aim.direction()));
                    self.impact(looks.kill, share, content);
                } else {
                    let color = if ram == RamResult::Hurt { Color::DANGER } else { Color::SHIELD };
                    self.blink(who, orb_at, color);
                    self.impact(looks.hit, share, content);
                }
            }
        }
    }
}

fn grown(burst: BurstEffect, by: f32) -> BurstEffect {
    BurstEffect {
        ring_radius: burst.ring_radius * by,
        light_radius: burst.light_radius * by.sqrt(),
        ripple: burst.ripple * by.sqrt(),
        sparks: (f32::from(burst.sparks) * by) as u8,
        spark_reach: burst.spark_reach * by.sqrt(),
        shake: burst.shake * by,
        aberration: burst.aberration * by,
        hit_stop: burst.hit_stop * (by - 1.0),
        ..burst
    }
}
