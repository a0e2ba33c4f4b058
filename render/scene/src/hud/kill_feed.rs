//! The kill feed.

use std::collections::VecDeque;

use bankshot_client::View;
use bankshot_content::{Id, Weapon, WeaponKind};
use bankshot_gfx::{Canvas, Color, TextStyle};
use bankshot_rules::{Kill, KillFeats, Member, PlayerId};
use bankshot_ui::tr;
use glam::vec2;

use super::HudLayout;
use crate::{effects::EffectTimer, players};

const LINES: usize = 3;

/// The latest kills, newest first.
#[derive(Default)]
pub(super) struct KillFeed(VecDeque<(Kill, EffectTimer)>);

impl KillFeed {
    pub(super) fn add(&mut self, kill: Kill, seconds: f32) {
        self.0.push_front((kill, EffectTimer::new(seconds)));
        self.0.truncate(LINES);
    }

    pub(super) fn advance(&mut self, seconds: f32) {
        self.0.retain_mut(|(_, timer)| timer.advance(seconds));
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, view: &View, layout: &HudLayout) {
        let area = layout.feed;
        let scale = layout.scale;
        for (row, (kill, timer)) in self.0.iter().enumerate() {
            let is_mine = view.is_local(kill.killer) || view.is_local(kill.victim);
            let style = TextStyle { bold: is_mine, ..TextStyle::new(14.0 * scale).right() };
            let (phrase, phrase_color) = kill_phrase(
                view,
                [kill.killer, kill.victim],
                kill.weapon,
                kill.bounces,
                kill.feats,
            );
            let points = match kill.points {
                0 => String::new(),
                ..0 => format!("{:+}", kill.points),
                _ => players::bounces_and_points(kill.bounces, kill.points),
            };

            // The names share the width that the other words leave.
            let gap = 7.0 * scale;
            let fixed =
                canvas.measure(&phrase, style).x + canvas.measure(&points, style).x + 3.0 * gap;
            let name_style = style.ellipsis((area.width() - fixed).max(0.0) / 2.0);
            let style_of = |player| name_style.color(players::text_color_of(view, player));
            let name = |player| (players::name_of(view, player), style_of(player));
            let mut words = vec![name(kill.killer), (phrase, style.color(phrase_color))];
            if kill.victim != kill.killer {
                words.push(name(kill.victim));
            }
            if !points.is_empty() {
                words.push((points, style.color(phrase_color)));
            }

            let arriving = timer.punch(0.05) * canvas.motion;
            let mut end = area.at(1.0, (row as f32 + 0.5) / LINES as f32)
                + vec2(14.0 * scale * arriving, 0.0);
            canvas.faded(timer.fade_out(0.12) * (1.0 - arriving), |canvas| {
                for (text, style) in words.into_iter().rev() {
                    end.x = canvas.text(&text, end, style).min.x - gap;
                }
            });
        }
    }
}

/// The words that follow a killer's name.
pub(super) fn kill_phrase(
    view: &View,
    [killer, victim]: [PlayerId; 2],
    weapon: Id<Weapon>,
    bounces: u8,
    feats: KillFeats,
) -> (String, Color) {
    let side = |player| view.room.anyone(player).map(Member::side);
    if killer == victim {
        let is_mine = view.is_you(victim);
        (if is_mine { tr!("hud-own-shot-yours") } else { tr!("hud-own-shot-theirs") }, Color::MUTED)
    } else if side(killer).is_some() && side(killer) == side(victim) {
        (tr!("hud-shot-teammate"), Color::MUTED)
    } else if bounces == 0 {
        let verb = match view.content().weapons[weapon].kind {
            WeaponKind::Melee(_) => tr!("arms-cut"),
            WeaponKind::Throwable(_) => tr!("arms-blew-up"),
            WeaponKind::Firearm | WeaponKind::Charged(_) => tr!("hud-shot"),
        };
        (verb, Color::MUTED)
    } else {
        (players::bank_shot_name(feats), Color::GOLD)
    }
}
