//! The effects of blades, arrows, bombs and portals.

use bankshot_client::{Event, View};
use bankshot_content::{Burst, WeaponKind};
use bankshot_gfx::{Canvas, Color};
use bankshot_ui::{tr, translated};
use glam::Vec2;

use super::{BYSTANDER_SHARE, Effects, Popup, Timer};
use crate::{
    camera::{Camera, flip},
    cast,
    figures::{Pen, draw_arrow},
};

const MAX_STUCK: usize = 64;

/// A spent arrow in a wall.
pub(super) struct Stuck {
    at: Vec2,
    direction: Vec2,
    color: Color,
    pub(super) timer: Timer,
}

impl Stuck {
    pub(super) fn draw(&self, canvas: &mut Canvas, camera: Camera) {
        let quiver = 0.25
            * canvas.motion()
            * self.timer.punch(0.3)
            * (60.0 * self.timer.seconds_left()).sin();
        let facing = Vec2::from_angle(quiver).rotate(flip(self.direction));
        let pen = Pen { center: camera.point(self.at), facing, unit: camera.length(1.0) };
        draw_arrow(canvas, pen, self.color.alpha(0.7 * self.timer.fade_out(0.3)));
    }
}

impl Effects {
    pub(super) fn hear_arms(&mut self, event: &Event, view: &View) {
        let (content, looks) = (view.content(), &*view.content().effects);
        let share_for = |player| if view.is_local(player) { 1.0 } else { BYSTANDER_SHARE };
        let call_out =
            |text: String, at, color, size| Popup::new(text, at, color, size, looks.seconds.points);
        match *event {
            Event::Stuck { shot, weapon, at, direction } => {
                let (weapon, color) =
                    (&content.weapons[weapon], cast::color_of(view, shot.shooter));
                let WeaponKind::Charged(charged) = weapon.kind else { return };
                self.ricochet(looks.fizzle, at, -direction, color);
                let (at, timer) =
                    (at + direction * 2.0 * weapon.radius, Timer::new(charged.sticks));
                self.stuck.push(Stuck { at, direction, color, timer });
                self.stuck.drain(..self.stuck.len().saturating_sub(MAX_STUCK));
            }
            Event::Parried { shot, at, direction } => {
                self.ricochet(looks.parry, at, direction, Color::GOLD);
                if view.is_local(shot.shooter) {
                    self.jolt(looks.parry, 1.0, content);
                    self.popups.add(call_out(tr!("arms-parry"), at, Color::GOLD, 16.0));
                }
            }
            Event::Blocked { shot, at } => {
                self.burst(looks.bounce, at, cast::color_of(view, shot.shooter))
            }
            Event::Exploded { weapon, at, radius, .. } => {
                let weapon = &content.weapons[weapon];
                let burst = if weapon.damage > 0 { looks.blast } else { looks.harmless_blast };
                self.burst(Burst { ring_radius: radius, ..burst }, at, weapon.color.into());
                let is_near = view.local_orbs().any(|orb| orb.position.distance(at) < 2.0 * radius);
                self.jolt(burst, if is_near { 1.0 } else { BYSTANDER_SHARE }, content);
            }
            Event::ShadeChanged { player, kit, at } if view.is_local(player) => {
                let kit = &content.kits[kit];
                let color = Color::from(kit.color).mix(Color::MUTED, 0.35).pale(0.15);
                self.burst(looks.pickup, at, color);
                self.popups.add(call_out(translated(&kit.name).to_uppercase(), at, color, 14.0));
            }
            Event::Captured { player, at, .. } => {
                let color = cast::color_of(view, player);
                self.burst(looks.capture, at, color);
                self.jolt(looks.capture, share_for(player), content);
                let mut popup = call_out(tr!("arms-captured"), at, color.pale(0.3), 30.0);
                popup.heading = cast::name_of(view, player);
                popup.timer = Timer::new(looks.seconds.call_out);
                self.popups.add(popup);
            }
            _ => {}
        }
    }
}
