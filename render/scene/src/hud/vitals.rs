//! Your health, shield and power-ups.

use bankshot_client::View;
use bankshot_content::PowerUpEffect;
use bankshot_gfx::{Canvas, Color, Rect, Shape, TextStyle};
use bankshot_rules::Orb;
use glam::{Vec2, vec2};

use crate::{LocalSpace, draw_boost, draw_power_ups, players};

/// Below this share of it, health shows red.
pub(crate) const LOW_HEALTH: f32 = 0.4;

pub(super) fn draw(canvas: &mut Canvas, view: &View, orb: &Orb, mut area: Rect, scale: f32) {
    let content = view.content();
    let health = (f32::from(orb.health) / f32::from(content.tuning.orb.health)).min(1.0);
    let own_color = players::text_color_of(view, orb.player);
    let color = if health < LOW_HEALTH { Color::DANGER.pale(0.2) } else { own_color };

    // A shield takes the next hit, so it takes the place of the cross.
    let icon = LocalSpace::upright(area.cut_left(24.0 * scale).center(), 9.0 * scale);
    match orb.shield {
        0 => draw_boost(canvas, PowerUpEffect::Health { amount: 0 }, icon, color),
        hits => draw_boost(canvas, PowerUpEffect::Shield { hits }, icon, Color::SHIELD),
    }
    let number = area.cut_left(34.0 * scale);
    let style = TextStyle::new(15.0 * scale).bold().centered();
    canvas.text(&orb.health.to_string(), number.center(), style);

    let bar = area.cut_left((area.width() - 68.0 * scale).clamp(0.0, 96.0 * scale));
    let bar = Rect::centered(bar.center(), vec2(bar.width() - 8.0 * scale, 9.0 * scale).abs());
    let pill = Shape::rect(bar).rounded(f32::MAX);
    canvas.draw(pill.fill(Color::PANEL.mix(Color::MUTED, 0.15)));
    let left = Rect { max: bar.at(health, 1.0), ..bar };
    canvas.clipped(left, |canvas| canvas.draw(pill.fill(color)));
    if orb.shield > 0 {
        let casing = Shape::rect(bar.inset(-3.0 * scale, -3.0 * scale)).rounded(f32::MAX);
        canvas.draw(casing.stroke(1.6 * scale, Color::SHIELD));
    }
    let first = area.at(0.0, 0.5) + Vec2::X * 19.0 * scale;
    draw_power_ups(canvas, content, orb, LocalSpace::upright(first, 12.0 * scale));
}
