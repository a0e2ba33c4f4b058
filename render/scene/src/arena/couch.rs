//! What helps several people to find themselves on one screen.

use bankshot_client::View;
use bankshot_gfx::{Canvas, Color, Rect, Shape, TextStyle};
use glam::{Vec2, vec2};

/// In the HUD's units.
pub(crate) const TAG_SIZE: Vec2 = vec2(31.0, 19.0);

/// The middle of what the camera should show, and the size of the box around the local orbs.
pub(crate) fn framing(view: &View) -> (Vec2, Vec2) {
    // Someone who is about to respawn keeps their place, so that the picture does not pump.
    let orbs = view.screen_orbs().filter(|orb| {
        orb.is_alive() || (view.stage.spec.respawns && !view.room.is_away(orb.player))
    });
    let is_for_many =
        (view.is_shared() && view.watching.is_none()) || view.phone_orbs().next().is_some();
    let places = orbs.map(|orb| orb.position);
    match places.clone().reduce(Vec2::min).zip(places.reduce(Vec2::max)) {
        Some((min, max)) if is_for_many => (min.midpoint(max), max - min),
        _ => (view.focus, Vec2::ZERO),
    }
}

/// Dark on white, like the brackets, so that it reads whatever the player's color.
pub(crate) fn draw_tag(canvas: &mut Canvas, tag: &str, center: Vec2, scale: f32) {
    let plate = Shape::rect(Rect::centered(center, TAG_SIZE * scale)).rounded(5.0 * scale);
    canvas.draw(plate.fill(Color::WHITE).stroke(2.0 * scale, Color::BACKGROUND));
    let style = TextStyle::new(14.0 * scale).bold().centered().color(Color::BACKGROUND);
    canvas.text(tag, center, style);
}
