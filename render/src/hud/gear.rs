//! Your weapon and its magazine, at the bottom left.

use bankshot_client::View;
use bankshot_content::Item;
use bankshot_rules::Orb;
use glam::vec2;

use super::Layout;
use crate::{Canvas, Color, Rect, Shape, TextStyle, cast, figures::draw_item_icon, translated};

/// `dry_fire` falls from 1 to 0 after you fire with no round left.
pub(super) fn draw(canvas: &mut Canvas, view: &View, orb: &Orb, layout: &Layout, dry_fire: f32) {
    let (content, scale) = (view.content(), layout.scale);
    let weapon = &content.weapons[orb.weapon];
    let mut rest = layout.weapon;

    let icon = rest.cut_left(32.0 * scale).at(0.38, 0.5);
    draw_item_icon(canvas, content, Item::Weapon(orb.weapon), icon, 13.0 * scale);
    let style = TextStyle::new(15.0 * scale).bold().ellipsis(rest.width() * 0.45);
    let name = canvas.text(&translated(&weapon.name).to_uppercase(), rest.at(0.0, 0.5), style);
    rest.cut_left(name.width() + 14.0 * scale);

    let rounds = f32::from(weapon.rounds);
    let mut magazine = rest.cut_left((36.0 * scale * rounds).min(136.0 * scale));
    let pitch = magazine.width() / rounds;
    let loaded = f32::from(orb.magazine.rounds) + orb.magazine.reload_progress(weapon);
    let color = cast::color_of(view, orb.player);
    for round in 0..weapon.rounds {
        let size = vec2(pitch - (4.0 * scale).min(pitch / 3.0), 9.0 * scale);
        let slot = Rect::centered(magazine.cut_left(pitch).center(), size);
        let pill = Shape::rect(slot).rounded(slot.height());
        let share = loaded - f32::from(round);
        if share >= 1.0 {
            canvas.draw(pill.fill(color.pale(0.25)).glow(6.0 * scale, color.times(0.35)));
        } else {
            canvas
                .draw(pill.fill(Color::PANEL.mix(Color::MUTED, 0.15).mix(Color::DANGER, dry_fire)));
            let filled = Rect { max: slot.at(share, 1.0), ..slot };
            canvas.clipped(filled, |canvas| canvas.draw(pill.fill(color.alpha(0.5))));
        }
    }
}
