//! What a phone shows in place of the arena while it is only a controller.

use bankshot_client::View;
use bankshot_gfx::Rect;
use bankshot_scene::{OrbLook, UiFigures};
use bankshot_ui::{Ui, tr};
use glam::{Vec2, vec2};

use crate::text_color;

/// The player's orb and name, so that they can find themselves on the big screen.
pub(crate) fn controller(ui: &mut Ui<'_>, view: &View) {
    let Some(me) = view.my_member() else { return };
    let center = ui.page_area().at(0.5, if ui.is_upright() { 0.36 } else { 0.42 });
    let mut area = Rect::centered(center, vec2(380.0, 170.0));
    let orb = view.my_orb();
    let facing = orb.map_or(Vec2::X, |orb| orb.aim.direction() * vec2(1.0, -1.0));
    ui.faded(if orb.is_some_and(|orb| orb.is_alive()) { 1.0 } else { 0.3 }, |ui| {
        ui.orb(view.content(), OrbLook::of(me), area.cut_top(112.0).center(), 28.0, facing);
    });
    let style = ui.theme.heading.centered().color(text_color(view, me));
    ui.fitted(&me.name, area.cut_top(34.0), style);
    ui.fitted(&tr!("phones-watch"), area, ui.theme.small.centered());
}
