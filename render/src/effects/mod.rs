//! Effects listen to events and die away by themselves. The rules never know of them.

mod fatal_path;
mod particles;
mod popups;
mod shake;
mod timer;

use std::collections::HashMap;

use bankshot_client::{Event, View};
use bankshot_content::Burst;
use bankshot_rules::{Kill, Phase, PlayerId, ShotId};
use glam::Vec2;

pub(crate) use self::timer::Timer;
use self::{
    fatal_path::FatalPath,
    particles::{Particles, Spray},
    popups::{Popup, Popups},
    shake::Shake,
};
use crate::{
    Canvas, Color, Shape,
    camera::Camera,
    cast,
    figures::{Pose, item_color, item_name},
    hud::Layout,
};

/// The share of a kill's shake that is felt by a player who had no part in it.
const BYSTANDER_SHAKE: f32 = 0.25;

#[derive(Default)]
pub(crate) struct Effects {
    particles: Particles,
    popups: Popups,
    shake: Shake,
    fatal_path: FatalPath,
    blinks: HashMap<PlayerId, Timer>,
    recoils: HashMap<PlayerId, Timer>,
    beacon: Timer,
}

impl Effects {
    pub(crate) fn advance(&mut self, seconds: f32) {
        self.particles.advance(seconds);
        self.popups.advance(seconds);
        self.shake.advance(seconds);
        self.fatal_path.advance(seconds);
        self.blinks.retain(|_, timer| timer.advance(seconds));
        self.recoils.retain(|_, timer| timer.advance(seconds));
        self.beacon.advance(seconds);
    }

    pub(crate) fn hear(&mut self, event: &Event, view: &View) {
        let content = view.content();
        let looks = &*content.effects;
        self.fatal_path.hear(event, view);
        match *event {
            Event::Fired { shooter, at, direction, .. } => {
                let muzzle = at + direction * content.tuning.orb.radius * 1.8;
                let spray = Spray { toward: direction, spread: 0.45 };
                self.particles.burst(looks.fire, muzzle, cast::color_of(view, shooter), spray);
                self.recoils.insert(shooter, Timer::new(looks.seconds.recoil));
                self.shake_if(shooter == view.me, looks.fire, view);
            }
            Event::Bounced { shot, at, normal, .. } => {
                let spray = Spray { toward: normal, spread: 1.35 };
                self.particles.burst(looks.bounce, at, cast::color_of(view, shot.shooter), spray);
                self.shake_if(shot.shooter == view.me, looks.bounce, view);
            }
            Event::Fizzled { shot, at, .. } => {
                self.burst(looks.fizzle, at, cast::color_of(view, shot.shooter));
            }
            Event::Hurt { shot, victim, at, .. } => {
                self.hit(shot, victim, at, cast::color_of(view, victim), view);
            }
            Event::Shielded { shot, victim, at } => self.hit(shot, victim, at, Color::SHIELD, view),
            Event::Killed { kill, at, .. } => self.kill(kill, at, view),
            Event::Spawned { player, at } => {
                self.burst(looks.spawn, at, cast::color_of(view, player));
                if player == view.me {
                    self.call_attention(view);
                }
            }
            Event::PickedUp { player, item, at } => {
                let color = item_color(content, item);
                self.burst(looks.pickup, at, color);
                if player == view.me {
                    let text = item_name(content, item).to_uppercase();
                    self.popups.add(Popup::new(
                        text,
                        at + Vec2::Y * 0.3,
                        color,
                        14.0,
                        looks.seconds.points,
                    ));
                }
            }
            _ => {}
        }
    }

    pub(crate) fn burst(&mut self, burst: Burst, at: Vec2, color: Color) {
        self.particles.burst(burst, at, color, Spray::ALL_ROUND);
    }

    /// Closes a ring on your own orb.
    pub(crate) fn call_attention(&mut self, view: &View) {
        self.beacon = Timer::new(view.content().effects.seconds.beacon);
    }

    fn hit(&mut self, shot: ShotId, victim: PlayerId, at: Vec2, color: Color, view: &View) {
        let looks = &view.content().effects;
        self.burst(looks.hit, at, color);
        self.blinks.insert(victim, Timer::new(looks.seconds.blink));
        self.shake_if([victim, shot.shooter].contains(&view.me), looks.hit, view);
    }

    fn kill(&mut self, kill: Kill, at: Vec2, view: &View) {
        let looks = &view.content().effects;
        self.burst(looks.kill, at, cast::color_of(view, kill.victim));
        let is_involved = [kill.killer, kill.victim].contains(&view.me);
        let share = if is_involved { 1.0 } else { BYSTANDER_SHAKE };
        self.shake.kick(looks.kill.shake * share, looks.seconds.shake);

        let color = match kill.points {
            0 => return,
            ..0 => Color::DANGER.pale(0.2),
            _ if kill.bounces > 0 => Color::GOLD,
            _ => cast::ink_of(view, kill.killer),
        };
        let size = if kill.killer == view.me { 32.0 } else { 22.0 };
        let points = format!("{:+}", kill.points);
        let mut popup = Popup::new(points, at, color, size, looks.seconds.points);
        if kill.killer == view.me && kill.points > 0 && kill.bounces > 0 {
            popup.heading = cast::bank_shot(kill.bounces);
            popup.timer = Timer::new(looks.seconds.call_out);
        }
        self.popups.add(popup);
    }

    fn shake_if(&mut self, is_involved: bool, burst: Burst, view: &View) {
        if is_involved {
            self.shake.kick(burst.shake, view.content().effects.seconds.shake);
        }
    }

    /// How far the arena is shaken from its place, in meters.
    pub(crate) fn shake(&self) -> Vec2 {
        self.shake.offset()
    }

    pub(crate) fn pose(&self, player: PlayerId) -> Pose {
        let left =
            |timers: &HashMap<_, Timer>| timers.get(&player).map_or(0.0, |timer| timer.left());
        Pose { blink: left(&self.blinks), recoil: left(&self.recoils) }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, view: &View, camera: Camera) {
        if view.room.phase == Phase::Play {
            self.fatal_path.draw(canvas, camera);
        }
        self.particles.draw(canvas, camera);
        if let Some(orb) = view.my_orb().filter(|orb| orb.is_alive() && self.beacon.is_running()) {
            let radius = camera.length(1.0 + 3.0 * self.beacon.left().powi(2));
            let color = Color::WHITE.alpha(self.beacon.fade_out(0.4) * self.beacon.eased());
            let ring = Shape::circle(camera.point(orb.position), radius);
            canvas.draw(ring.stroke(camera.length(0.07), color));
        }
    }

    pub(crate) fn draw_popups(&self, canvas: &mut Canvas, camera: Camera, layout: &Layout) {
        self.popups.draw(canvas, camera, layout);
    }
}
