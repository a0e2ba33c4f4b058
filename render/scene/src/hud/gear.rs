//! Your weapons, and the magazine of the one in hand, at the bottom left.

use std::f32::consts::TAU;

use bankshot_client::View;
use bankshot_content::Item;
use bankshot_gfx::{Canvas, Color, Rect, Shape, TextStyle};
use bankshot_rules::Orb;
use bankshot_ui::tr_content;
use glam::{Vec2, vec2};

use super::HudLayout;
use crate::{LocalSpace, arena::deflects, draw_item_icon, players};

/// `dry_fire` falls from 1 to 0 after you fire with no ammo left.
pub(super) fn draw(canvas: &mut Canvas, view: &View, orb: &Orb, layout: &HudLayout, dry_fire: f32) {
    let content = view.content();
    let scale = layout.scale;
    let weapon = &content.weapons[orb.weapon];
    let mut rest = layout.weapon;

    let inventory = orb.inventory(content);
    for &carried in inventory {
        let slot =
            Rect::centered(rest.cut_left(34.0 * scale).at(0.44, 0.5), Vec2::splat(30.0 * scale));
        let is_in_hand = carried == orb.weapon;
        if is_in_hand && inventory.len() > 1 {
            let frame = Shape::rect(slot).rounded(6.0 * scale).fill(Color::PANEL);
            canvas.draw(frame.stroke(1.5 * scale, players::text_color_of(view, orb.player)));
        }
        let is_spent = orb.magazine_of(carried, content).is_empty(&content.weapons[carried]);
        let stowed_opacity = if is_spent { 0.2 } else { 0.55 };
        let icon = LocalSpace::upright(slot.center(), 12.0 * scale);
        canvas.faded(if is_in_hand { 1.0 } else { stowed_opacity }, |canvas| {
            draw_item_icon(canvas, content, Item::Weapon(carried), icon);
        });
    }
    rest.cut_left(4.0 * scale);
    let style = TextStyle::new(15.0 * scale).bold().ellipsis(rest.width() * 0.45);
    let name = canvas.text(&tr_content!(weapon, name).to_uppercase(), rest.at(0.0, 0.5), style);
    rest.cut_left(name.width() + 14.0 * scale);

    let weapon = &*orb.weapon_stats(content);
    let rounds = f32::from(weapon.rounds);
    let widest = (136.0 * scale).min(rest.width() - 34.0 * scale);
    let mut magazine = rest.cut_left((36.0 * scale * rounds).min(widest));
    if view.stage.settings.deflect {
        draw_deflect(
            canvas,
            deflects::charge(orb, content),
            rest.at(0.0, 0.5) + Vec2::X * 20.0 * scale,
            scale,
        );
    }
    let pitch = magazine.width() / rounds;
    let loaded = f32::from(orb.magazine.rounds) + orb.magazine.reload_progress(weapon);
    let color = players::color_of(view, orb.player);
    for round in 0..weapon.rounds {
        let size = vec2(pitch - (4.0 * scale).min(pitch / 3.0), 9.0 * scale);
        let slot = Rect::centered(magazine.cut_left(pitch).center(), size);
        let pill = Shape::rect(slot).rounded(slot.height());
        let share = loaded - f32::from(round);
        if share >= 1.0 {
            canvas.draw(pill.fill(color.pale(0.25)).glow(6.0 * scale, color.times(0.35)));
        } else {
            let empty = Color::PANEL.mix(Color::MUTED, 0.15).mix(Color::DANGER, dry_fire);
            canvas.draw(pill.fill(empty));
            let filled = Rect { max: slot.at(share, 1.0), ..slot };
            canvas.clipped(filled, |canvas| canvas.draw(pill.fill(color.alpha(0.5))));
        }
    }
}

/// A ring that fills as the deflect recharges.
fn draw_deflect(canvas: &mut Canvas, charge: f32, center: Vec2, scale: f32) {
    let ring = |share: f32| Shape::arc(center, 10.0 * scale, 3.0 * scale, -TAU / 4.0, TAU * share);
    canvas.draw(ring(1.0).fill(Color::PANEL.mix(Color::MUTED, 0.15)));
    canvas.draw(ring(charge).fill(if charge < 1.0 { Color::MUTED } else { Color::SHIELD }));
    if charge >= 1.0 {
        canvas.draw(Shape::circle(center, 4.0 * scale).fill(Color::SHIELD));
    }
}
