//! What is seen when a drone is struck or strikes. Each kill of a combo is larger than the last.

use bankshot_client::View;
use bankshot_content::Burst;
use bankshot_gfx::Color;
use bankshot_rules::{Ram, Strike, Struck};
use glam::Vec2;

use super::{BYSTANDER_SHARE, Effects, Popup};
use crate::cast;

/// The size of a kill's points, in the HUD's units.
const POINTS_SIZE: f32 = 14.0;

impl Effects {
    pub(super) fn strike(&mut self, strike: Strike, at: Vec2, view: &View) {
        let (content, player) = (view.content(), strike.player);
        let (looks, color) = (&content.effects, Color::from(content.drones[strike.kind].color));
        let share = if view.is_local(player) { 1.0 } else { BYSTANDER_SHARE };
        let orb = view.orb(player);
        let orb_at = orb.map_or(at, |orb| orb.position);
        match strike.struck {
            Struck::Destroyed { combo, points, .. } => {
                let rise = looks.swarm.rise(combo);
                let burst = grown(looks.swarm.kill, rise);
                self.burst(burst, at, color);
                self.jolt(burst, share, content);
                let ink = if combo > 1 { Color::GOLD } else { Color::TEXT.alpha(0.8) };
                let (text, size) = (format!("{points:+}"), POINTS_SIZE * rise.powf(0.7));
                self.popups.add(Popup::new(text, at - Vec2::Y, ink, size, looks.seconds.points));
            }
            Struck::Dented => self.burst(looks.swarm.dent, at, color),
            Struck::Blocked { .. } => {
                self.ricochet(
                    looks.swarm.dent,
                    at,
                    (orb_at - at).normalize_or_zero(),
                    Color::SHIELD,
                );
            }
            Struck::Rammed(ram) => {
                let who = cast::performer(view, player);
                self.burst(looks.swarm.dent, at, color);
                if ram == Ram::Fatal {
                    self.shatter(who, orb_at, orb.map_or(Vec2::X, |orb| orb.aim.direction()));
                    self.jolt(looks.kill, share, content);
                } else {
                    self.blink(
                        who,
                        orb_at,
                        if ram == Ram::Hurt { Color::DANGER } else { Color::SHIELD },
                    );
                    self.jolt(looks.hit, share, content);
                }
            }
        }
    }
}

fn grown(burst: Burst, by: f32) -> Burst {
    Burst {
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
