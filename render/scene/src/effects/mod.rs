//! Effects listen to events and die away by themselves. The rules never know of them.

mod arms;
mod drones;
mod fatal_path;
mod jolt;
mod orbs;
mod particles;
mod popups;
mod timer;

use std::collections::HashMap;

use bankshot_client::{Event, View};
use bankshot_content::{Burst, Content};
use bankshot_rules::{Kill, PerSlot, Phase, PlayerId, ShotId};
use glam::Vec2;

use self::{
    arms::Stuck,
    fatal_path::FatalPath,
    jolt::Jolt,
    orbs::SPIN_SECONDS,
    particles::{Particles, Spray},
    popups::{Popup, Popups},
};
pub(crate) use self::{orbs::Performer, timer::Timer};
use bankshot_gfx::{Canvas, Color, Shape};
use bankshot_ui::translated;

use crate::{
    camera::Camera,
    cast,
    figures::{item_color, item_name},
    hud::Layout,
};

/// The share of a kill's jolt that is felt by a player who had no part in it.
const BYSTANDER_SHARE: f32 = 0.25;

#[derive(Default)]
pub(crate) struct Effects {
    /// Under Reduce Motion, a burst is only a ring that fades, and nothing jolts.
    pub(crate) is_calm: bool,
    particles: Particles,
    popups: Popups,
    jolt: Jolt,
    fatal_path: FatalPath,
    stuck: Vec<Stuck>,
    blinks: HashMap<PlayerId, Timer>,
    recoils: HashMap<PlayerId, Timer>,
    beacons: PerSlot<Timer>,
    spin_seconds: f32,
}

impl Effects {
    /// Lets time pass, and returns what is left of it after any hit-stop.
    pub(crate) fn advance(&mut self, seconds: f32) -> f32 {
        let seconds = self.jolt.advance(seconds);
        self.particles.advance(seconds);
        self.popups.advance(seconds);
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

    pub(crate) fn hear(&mut self, event: &Event, view: &View) {
        let content = view.content();
        let looks = &*content.effects;
        self.fatal_path.hear(event, view);
        match *event {
            Event::Fired { shooter, weapon, at, direction, .. }
                if content.weapons[weapon].kind.flies() =>
            {
                self.fire(cast::performer(view, shooter), at, direction);
                self.jolt(looks.fire, f32::from(view.is_local(shooter)), content);
            }
            Event::Bounced { shot, at, normal, .. } => {
                self.ricochet(looks.bounce, at, normal, cast::color_of(view, shot.shooter));
                self.jolt(looks.bounce, f32::from(view.is_local(shot.shooter)), content);
            }
            Event::Fizzled { shot, at, .. } => {
                self.burst(looks.fizzle, at, cast::color_of(view, shot.shooter));
            }
            Event::Hurt { shot, victim, at, .. } => {
                self.hit(shot, victim, at, cast::color_of(view, victim), view);
            }
            Event::Shielded { shot, victim, at } => self.hit(shot, victim, at, Color::SHIELD, view),
            Event::Killed { kill, at, .. } => self.kill(kill, at, view),
            Event::Drone { strike, at } => self.strike(strike, at, view),
            Event::WallSank { at } => {
                self.burst(looks.swarm.sink, at, looks.swarm.heat.into());
                self.jolt(looks.swarm.sink, 1.0, content);
            }
            Event::Spawned { player, at } => {
                let who = cast::performer(view, player);
                self.burst(who.animations().spawn, at, who.color);
                if let Some(slot) = view.couch().slot_of(&player) {
                    self.beacons[slot] = Timer::new(view.content().effects.seconds.beacon);
                }
            }
            Event::PickedUp { player, item, at } => {
                let color = item_color(content, item);
                self.burst(looks.pickup, at, color);
                if view.is_local(player) {
                    let text = translated(item_name(content, item)).to_uppercase();
                    self.popups.add(Popup::new(
                        text,
                        at + Vec2::Y * 0.3,
                        color,
                        14.0,
                        looks.seconds.points,
                    ));
                }
            }
            _ => self.hear_arms(event, view),
        }
    }

    pub(crate) fn burst(&mut self, burst: Burst, at: Vec2, color: Color) {
        self.spray(burst, at, color, Spray::ALL_ROUND);
    }

    pub(crate) fn ricochet(&mut self, burst: Burst, at: Vec2, normal: Vec2, color: Color) {
        self.spray(burst, at, color, Spray { toward: normal, spread: 1.35 });
    }

    fn spray(&mut self, burst: Burst, at: Vec2, color: Color, spray: Spray) {
        if self.is_calm {
            self.particles.mark(burst, at, color);
        } else {
            self.particles.burst(burst, at, color, spray);
        }
    }

    /// Shakes the screen, parts its colors and halts the match, as `burst` says. `share` is 1 for
    /// a player who had a part in it.
    fn jolt(&mut self, burst: Burst, share: f32, content: &Content) {
        if !self.is_calm {
            self.jolt.kick(burst, share, content.effects.seconds);
        }
    }

    /// Closes a ring on your own orb.
    pub(crate) fn call_attention(&mut self, view: &View) {
        self.beacons.0.fill(Timer::new(view.content().effects.seconds.beacon));
    }

    fn hit(&mut self, shot: ShotId, victim: PlayerId, at: Vec2, color: Color, view: &View) {
        self.blink(cast::performer(view, victim), at, color);
        let is_involved = [victim, shot.shooter].into_iter().any(|it| view.is_local(it));
        self.jolt(view.content().effects.hit, f32::from(is_involved), view.content());
    }

    fn kill(&mut self, kill: Kill, at: Vec2, view: &View) {
        let looks = &view.content().effects;
        let facing = view.orb(kill.victim).map_or(Vec2::X, |orb| orb.aim.direction());
        self.shatter(cast::performer(view, kill.victim), at, facing);
        let is_involved = [kill.killer, kill.victim].into_iter().any(|it| view.is_local(it));
        self.jolt(looks.kill, if is_involved { 1.0 } else { BYSTANDER_SHARE }, view.content());

        let color = match kill.points {
            0 => return,
            ..0 => Color::DANGER.pale(0.2),
            _ if kill.bounces > 0 => Color::GOLD,
            _ => cast::ink_of(view, kill.killer),
        };
        let size = if view.is_local(kill.killer) { 32.0 } else { 22.0 };
        let points = format!("{:+}", kill.points);
        let mut popup = Popup::new(points, at, color, size, looks.seconds.points);
        if view.is_local(kill.killer) && kill.points > 0 && kill.bounces > 0 {
            popup.heading = cast::bank_shot(kill.bounces);
            popup.timer = Timer::new(looks.seconds.call_out);
        }
        self.popups.add(popup);
    }

    /// How far the arena is shaken from its place, in meters.
    pub(crate) fn shake(&self) -> Vec2 {
        self.jolt.shake()
    }

    /// How far red and blue part at the window's sides, in meters.
    pub(crate) fn aberration(&self) -> f32 {
        self.jolt.aberration()
    }

    pub(crate) fn is_halting(&self) -> bool {
        self.jolt.is_halting()
    }

    pub(crate) fn draw_particles(&self, canvas: &mut Canvas, camera: Camera) {
        self.particles.draw(canvas, camera);
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, view: &View, camera: Camera) {
        if view.room.phase == Phase::Play {
            self.fatal_path.draw(canvas, camera);
        }
        self.stuck.iter().for_each(|arrow| arrow.draw(canvas, camera));
        self.draw_particles(canvas, camera);
        for (slot, &player) in view.couch().filled() {
            let beacon = self.beacons[slot];
            let Some(orb) = view.orb(player).filter(|orb| orb.is_alive() && beacon.is_running())
            else {
                continue;
            };
            let radius = camera.length(1.2 + 3.0 * canvas.motion() * beacon.left().powi(2));
            let color = Color::WHITE.alpha(beacon.fade_out(0.4) * beacon.eased());
            let ring = Shape::circle(camera.point(orb.position), radius);
            canvas.draw(ring.stroke(camera.length(0.07), color));
        }
    }

    pub(crate) fn draw_popups(
        &self,
        canvas: &mut Canvas,
        view: &View,
        camera: Camera,
        layout: &Layout,
    ) {
        let living = view.local_orbs().filter(|orb| orb.is_alive());
        let own_orbs: Vec<_> = living.map(|orb| camera.point(orb.position)).collect();
        self.popups.draw(canvas, camera, layout, &own_orbs);
    }
}
