//! Which effects each event starts.

use bankshot_client::{Event, View};
use bankshot_content::{BurstEffect, ObjectAction, WeaponKind};
use bankshot_gfx::Color;
use bankshot_rules::{Kill, KillFeats, ObjectEvent, PlayerId, RoomNotice, ShotId};
use bankshot_ui::{tr, tr_content};
use glam::Vec2;

use super::{ActiveEffects, EffectTimer, Popup, StuckArrow, impact_share};
use crate::{OrbFigure, item_color, item_name, object_caption, players};

const MAX_STUCK_ARROWS: usize = 64;

impl ActiveEffects {
    pub(crate) fn on_event(&mut self, event: &Event, view: &View) {
        let content = view.content();
        let looks = &*content.effects;
        let call_out =
            |text: String, at, color, size| Popup::new(text, at, color, size, looks.seconds.points);
        self.fatal_path.on_event(event, view);
        match *event {
            Event::Fired { shooter, weapon, at, direction, .. }
                if content.weapons[weapon].kind.flies() =>
            {
                self.fire(OrbFigure::of(view, shooter), at, direction);
                self.impact(looks.fire, f32::from(view.is_local(shooter)), content);
            }
            Event::Bounced { shot, at, normal, .. } => {
                self.ricochet(looks.bounce, at, normal, players::color_of(view, shot.shooter));
                self.impact(looks.bounce, f32::from(view.is_local(shot.shooter)), content);
            }
            Event::Fizzled { shot, at, .. } => {
                self.burst(looks.fizzle, at, players::color_of(view, shot.shooter));
            }
            Event::Hurt { shot, victim, at, .. } => {
                self.hit(shot, victim, at, players::color_of(view, victim), view);
            }
            Event::Shielded { shot, victim, at } => self.hit(shot, victim, at, Color::SHIELD, view),
            Event::Killed { kill, at, .. } => self.kill(kill, at, view),
            Event::Drone { strike, at } => self.strike(strike, at, view),
            Event::Piece { event, at } => self.piece(event, at, view),
            Event::WallSank { at } => {
                self.burst(looks.swarm.sink, at, looks.swarm.heat.into());
                self.impact(looks.swarm.sink, 1.0, content);
            }
            Event::Spawned { player, at } => {
                let who = OrbFigure::of(view, player);
                self.burst(who.animations().spawn, at, who.color);
                if let Some(slot) = view.couch().slot_of(&player) {
                    self.beacons[slot] = EffectTimer::new(looks.seconds.beacon);
                }
            }
            Event::PickedUp { player, item, at } => {
                let color = item_color(content, item);
                self.burst(looks.pickup, at, color);
                if view.is_local(player) {
                    let text = item_name(content, item).to_uppercase();
                    self.popups.add(call_out(text, at + Vec2::Y * 0.3, color, 14.0));
                }
            }
            Event::Stuck { shot, weapon, at, direction } => {
                let weapon = &content.weapons[weapon];
                let color = players::color_of(view, shot.shooter);
                self.ricochet(looks.fizzle, at, -direction, color);
                let WeaponKind::Charged(charged) = weapon.kind else { return };
                let at = at + direction * 2.0 * weapon.radius;
                let timer = EffectTimer::new(charged.sticks);
                self.stuck.push(StuckArrow { at, direction, color, timer });
                self.stuck.drain(..self.stuck.len().saturating_sub(MAX_STUCK_ARROWS));
            }
            Event::Parried { shot, at, direction, rally, .. } => {
                self.ricochet(looks.parry, at, direction, Color::GOLD);
                if view.is_local(shot.shooter) {
                    self.impact(looks.parry, 1.0, content);
                }
                let text = match rally {
                    0 => tr!("arms-parry"),
                    1 => tr!("hud-deflected"),
                    _ => tr!("hud-rally", count = rally),
                };
                if rally > 1 || view.is_local(shot.shooter) {
                    self.popups.add_once(call_out(text, at, Color::GOLD, 16.0));
                }
            }
            Event::Emoted { player, emote } => {
                self.emotes.add(player, emote, looks.seconds.call_out)
            }
            Event::WallsClosing => {
                self.popups.add(call_out(
                    tr!("hud-walls-close"),
                    view.focus,
                    looks.swarm.heat.into(),
                    28.0,
                ));
            }
            Event::Room(RoomNotice::SuddenDeath) => {
                self.popups.add(call_out(
                    tr!("hud-sudden-death"),
                    view.focus,
                    Color::DANGER.pale(0.2),
                    44.0,
                ));
            }
            Event::Blocked { shot, at } => {
                self.burst(looks.bounce, at, players::color_of(view, shot.shooter))
            }
            Event::Exploded { shot, weapon, at, radius } => {
                let weapon = &content.weapons[weapon];
                // A blast that comes of a card is its holder's.
                let color = match weapon.blast() {
                    Some(_) => weapon.color.into(),
                    None => players::color_of(view, shot.shooter),
                };
                let burst = if weapon.damage > 0 { looks.blast } else { looks.harmless_blast };
                self.burst(BurstEffect { ring_radius: radius, ..burst }, at, color);
                let is_near = view.local_orbs().any(|orb| orb.position.distance(at) < 2.0 * radius);
                self.impact(burst, impact_share(is_near), content);
            }
            Event::ShadeChanged { player, kit, at } if view.is_local(player) => {
                let kit = &content.kits[kit];
                let color = Color::from(kit.color).mix(Color::MUTED, 0.35).pale(0.15);
                self.burst(looks.pickup, at, color);
                self.popups.add(call_out(tr_content!(kit, name).to_uppercase(), at, color, 14.0));
            }
            Event::Object { event: ObjectEvent { action, kind, player, at }, .. } => {
                let own_color = content.objects[kind].color.into();
                let color = player.map_or(own_color, |player| players::color_of(view, player));
                let is_capture = action == ObjectAction::Captured;
                if is_capture {
                    self.burst(looks.capture, at, color);
                    let is_local = player.is_some_and(|player| view.is_local(player));
                    self.impact(looks.capture, impact_share(is_local), content);
                } else if !matches!(action, ObjectAction::Scored | ObjectAction::Bumped) {
                    self.burst(looks.pickup, at, color);
                }
                if let Some(text) = object_caption(content, kind, action.key()) {
                    let size = if is_capture { 30.0 } else { 17.0 };
                    let mut popup = call_out(text, at, color.pale(0.3), size);
                    popup.heading = player.map(|it| players::name_of(view, it)).unwrap_or_default();
                    popup.timer = EffectTimer::new(looks.seconds.call_out);
                    self.popups.add(popup);
                }
            }
            _ => {}
        }
    }

    fn hit(&mut self, shot: ShotId, victim: PlayerId, at: Vec2, color: Color, view: &View) {
        self.blink(OrbFigure::of(view, victim), at, color);
        let is_involved = [victim, shot.shooter].into_iter().any(|it| view.is_local(it));
        self.impact(view.content().effects.hit, f32::from(is_involved), view.content());
    }

    fn kill(&mut self, kill: Kill, at: Vec2, view: &View) {
        let looks = &view.content().effects;
        let facing = view.orb(kill.victim).map_or(Vec2::X, |orb| orb.aim.direction());
        self.shatter(OrbFigure::of(view, kill.victim), at, facing);
        let is_involved = [kill.killer, kill.victim].into_iter().any(|it| view.is_local(it));
        self.impact(looks.kill, impact_share(is_involved), view.content());

        let color = match kill.points {
            0 => return,
            ..0 => Color::DANGER.pale(0.2),
            _ if kill.bounces > 0 => Color::GOLD,
            _ => players::text_color_of(view, kill.killer),
        };
        let is_mine = view.is_local(kill.killer);
        let is_called_out =
            (is_mine || kill.feats.is_called) && kill.points > 0 && kill.bounces > 0;
        let popup = if is_called_out {
            let text = players::bounces_and_points(kill.bounces, kill.points);
            let mut popup = Popup::new(
                text,
                at,
                color,
                if is_mine { 26.0 } else { 20.0 },
                looks.seconds.call_out,
            );
            popup.heading = players::bank_shot_name(kill.feats);
            popup
        } else {
            let size = if is_mine { 32.0 } else { 22.0 };
            Popup::new(format!("{:+}", kill.points), at, color, size, looks.seconds.points)
        };
        self.popups.add(popup);
        if let Some((text, killer)) = feat_name(kill.feats).zip(view.orb(kill.killer)) {
            let (color, size) =
                (players::text_color_of(view, kill.killer), if is_mine { 20.0 } else { 16.0 });
            self.popups.add(Popup::new(text, killer.position, color, size, looks.seconds.call_out));
        }
    }
}

/// The one that matters most.
fn feat_name(feats: KillFeats) -> Option<String> {
    match feats {
        KillFeats { takes_lead: true, .. } => Some(tr!("hud-takes-lead")),
        KillFeats { is_revenge: true, .. } => Some(tr!("hud-revenge")),
        KillFeats { streak: KillFeats::STREAK.., .. } => {
            Some(tr!("hud-streak", kills = feats.streak))
        }
        _ => None,
    }
}
