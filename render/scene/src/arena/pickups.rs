//! What lies on the map's pickup spots.

use bankshot_client::View;
use bankshot_content::Item;
use bankshot_gfx::{Canvas, Color, Shape};

use crate::{Camera, LocalSpace, draw_item_icon, item_color};

/// Draws each pickup in a frame: a hexagon for a power-up, and a diamond for a weapon.
pub(crate) fn draw(canvas: &mut Canvas, view: &View, camera: Camera, pulse: f32) {
    let content = view.content();
    let settings = view.stage.settings;
    if !settings.power_ups && !settings.weapon_pickups {
        return;
    }
    let radius = camera.length(content.tuning.pickup_radius * 1.2);
    for (spot, item) in view.stage.map().pickups.iter().zip(&view.pickups) {
        let center = camera.point(view.stage.spot(spot.spot.at));
        let Some(item) = *item else {
            let marker = Shape::polygon(center, 0.55 * radius, 6);
            canvas.draw(marker.stroke(camera.length(0.035), Color::MUTED.alpha(0.28)));
            continue;
        };
        let color = item_color(content, item);
        let radius = radius * (1.0 + 0.04 * pulse);
        let frame = match item {
            Item::PowerUp(_) => Shape::polygon(center, radius, 6),
            Item::Weapon(_) => Shape::polygon(center, radius * 1.25, 4),
        };
        canvas.light(center, 3.4 * radius, color.alpha(0.42 + 0.1 * pulse));
        let frame = frame.fill(color.times(0.08)).glow(0.45 * radius, color.times(0.3));
        canvas.draw(frame.stroke(camera.length(0.055), color.times(1.15)));
        draw_item_icon(canvas, content, item, LocalSpace::upright(center, 0.6 * radius));
    }
}
