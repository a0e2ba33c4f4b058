//! Your shade in Portals, and the stats that it gives you.

use bankshot_client::View;
use bankshot_content::{CatalogEntry, Kit, Stat, Stats};
use bankshot_gfx::{Canvas, Color, Shape, TextStyle};
use bankshot_ui::{tr, tr_content};

use super::HudLayout;

/// The shade of whoever this screen follows, in a mode that has shades.
pub(super) fn of(view: &View) -> Option<&CatalogEntry<Kit>> {
    let shade = view.stage.mode().shades.get(view.advance()?.band?)?;
    Some(&view.content().kits[*shade])
}

/// A kit's stats in a line.
pub fn describe_stats(stats: Stats) -> String {
    let [damage, knockback, speed] =
        [Stat::Damage, Stat::Knockback, Stat::Speed].map(|stat| stats[stat].to_string());
    tr!("arms-stats", damage = damage, knockback = knockback, speed = speed)
}

pub(super) fn draw(canvas: &mut Canvas, shade: &CatalogEntry<Kit>, layout: &HudLayout) {
    let scale = layout.scale;
    let color = Color::from(shade.color);
    let ink = if color.luma() > 0.6 { Color::BLACK } else { Color::WHITE };
    let rim = color.mix(Color::MUTED, 0.5);
    let mut area = layout.objective.inset(4.0 * scale, 0.0);
    let plate = Shape::rect(area).rounded(6.0 * scale).fill(color.times(0.92));
    canvas.draw(plate.stroke(1.5 * scale, rim).glow(10.0 * scale, color.times(0.3)));

    area = area.inset(8.0 * scale, 0.0);
    let style = TextStyle::new(15.0 * scale).bold().color(ink).ellipsis(0.3 * area.width());
    let name = canvas.text(&tr_content!(shade, name).to_uppercase(), area.at(0.0, 0.5), style);
    area.cut_left(name.width() + 8.0 * scale);
    let stats = describe_stats(shade.stats);
    let style = TextStyle::new(13.0 * scale).right().color(ink);
    let squeeze = (area.width() / canvas.measure(&stats, style).x).min(1.0);
    canvas.text(&stats, area.at(1.0, 0.5), style.zoom(squeeze));
}
