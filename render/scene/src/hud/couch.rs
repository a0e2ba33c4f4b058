//! A panel for each of the people who share the screen.

use bankshot_client::View;
use bankshot_gfx::{Canvas, Color, Rect, Shape, TextStyle};
use bankshot_rules::{CouchSlot, Orb};
use bankshot_ui::tr;

use super::{HudLayout, gear, vitals};
use crate::players;

/// What is in a panel is this much smaller than a lone player's.
const SHRINK: f32 = 0.82;

/// `view` is that of the player in `slot`.
pub(super) fn draw(
    canvas: &mut Canvas,
    view: &View,
    slot: CouchSlot,
    area: Rect,
    layout: &HudLayout,
    dry_fire: f32,
) {
    let scale = layout.scale;
    let ink = players::text_color_of(view, view.me);
    let plate = Shape::rect(area).rounded(7.0 * scale).fill(Color::PANEL.mix(ink, 0.04));
    canvas.draw(plate.stroke(1.3 * scale, ink.alpha(0.7)));
    let mut inside = area.inset(8.0 * scale, 3.0 * scale);
    let style = TextStyle::new(21.0 * scale).bold().color(ink);
    canvas.text_in(&players::seat_tag(slot), inside.cut_left(36.0 * scale), style);

    let top = inside.cut_top(inside.height() / 2.0);
    let small = HudLayout { weapon: top, scale: SHRINK * scale, ..*layout };
    let orb = view.my_orb();
    canvas.clipped(area, |canvas| {
        if let Some(orb) = orb {
            canvas.faded(if orb.is_alive() { 1.0 } else { 0.4 }, |canvas| {
                gear::draw(canvas, view, orb, &small, dry_fire);
            });
        }
        if let Some((why, color)) = absence(view, orb) {
            canvas.text_in(&why, inside, TextStyle::new(14.0 * scale).bold().color(color));
        } else if let Some(orb) = orb {
            vitals::draw(canvas, view, orb, inside, small.scale);
        }
    });
}

/// Why they are not playing, if they are not.
fn absence(view: &View, orb: Option<&Orb>) -> Option<(String, Color)> {
    Some(match orb {
        _ if view.room.is_away(view.me) => (tr!("couch-pad-gone"), Color::DANGER.pale(0.2)),
        None => (tr!("couch-watching"), Color::MUTED),
        Some(orb) if orb.is_alive() => return None,
        Some(orb) if view.stage.spec.respawns => {
            (tr!("hud-back-in", seconds = orb.respawn.seconds().ceil().max(1.0)), Color::TEXT)
        }
        Some(_) => (tr!("couch-out"), Color::MUTED),
    })
}
