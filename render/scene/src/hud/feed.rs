//! The kill feed.

use std::collections::VecDeque;

use bankshot_client::View;
use bankshot_content::{Id, Weapon, WeaponKind};
use bankshot_gfx::{Canvas, Color, TextStyle};
use bankshot_rules::{Kill, Member, PlayerId};
use bankshot_ui::tr;
use glam::vec2;

use super::Layout;
use crate::{cast, effects::Timer};

const LINES: usize = 3;

/// The latest kills, newest first.
#[derive(Default)]
pub(super) struct Feed(VecDeque<(Kill, Timer)>);

impl Feed {
    pub(super) fn add(&mut self, kill: Kill, seconds: f32) {
        self.0.push_front((kill, Timer::new(seconds)));
        self.0.truncate(LINES);
    }

    pub(super) fn advance(&mut self, seconds: f32) {
        self.0.retain_mut(|(_, timer)| timer.advance(seconds));
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, view: &View, layout: &Layout) {
        let (area, scale) = (layout.feed, layout.scale);
        for (row, (kill, timer)) in self.0.iter().enumerate() {
            let is_mine = view.is_local(kill.killer) || view.is_local(kill.victim);
            let style = TextStyle { bold: is_mine, ..TextStyle::new(14.0 * scale).right() };
            let (deed, deed_color) =
                deed(view, kill.killer, kill.victim, kill.weapon, kill.bounces);
            let points = (kill.points != 0).then(|| format!("{:+}", kill.points));

            // The names share the width that the other words leave.
            let gap = 7.0 * scale;
            let fixed = canvas.measure(&deed, style).x + 24.0 * scale + 3.0 * gap;
            let name_style = style.ellipsis((area.width() - fixed).max(0.0) / 2.0);
            let name = |player| {
                (cast::name_of(view, player), name_style.color(cast::ink_of(view, player)))
            };
            let words = [
                Some(name(kill.killer)),
                Some((deed, style.color(deed_color))),
                (kill.victim != kill.killer).then(|| name(kill.victim)),
                points.map(|points| (points, style.color(deed_color))),
            ];

            let arriving = timer.punch(0.05) * canvas.motion();
            let mut end = area.at(1.0, (row as f32 + 0.5) / LINES as f32)
                + vec2(14.0 * scale * arriving, 0.0);
            canvas.faded(timer.fade_out(0.12) * (1.0 - arriving), |canvas| {
                for (text, style) in words.into_iter().flatten().rev() {
                    end.x = canvas.text(&text, end, style).min.x - gap;
                }
            });
        }
    }
}

/// The words that follow a killer's name.
pub(super) fn deed(
    view: &View,
    killer: PlayerId,
    victim: PlayerId,
    weapon: Id<Weapon>,
    bounces: u8,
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
        (cast::bank_shot(bounces), Color::GOLD)
    }
}
