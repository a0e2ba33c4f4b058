//! How players and their kills are named and colored on this screen.

use bankshot_client::View;
use bankshot_gfx::Color;
use bankshot_rules::{CouchSlot, PlayerId};
use bankshot_ui::tr;

use crate::member_color;

pub(crate) fn color_of(view: &View, player: PlayerId) -> Color {
    view.room.anyone(player).map_or(Color::MUTED, |member| member_color(view.content(), member))
}

/// A player's color, lightened so that small text in it can be read.
pub(crate) fn text_color_of(view: &View, player: PlayerId) -> Color {
    color_of(view, player).pale(0.22)
}

pub(crate) fn name_of(view: &View, player: PlayerId) -> String {
    match tag_of(view, player) {
        Some(tag) => tag,
        None if view.is_you(player) => tr!("hud-you"),
        None => view.room.name_of(player).to_owned(),
    }
}

/// "P2", and the like.
pub fn seat_tag(slot: CouchSlot) -> String {
    tr!("couch-tag", number = slot.index() + 1)
}

/// Those who share this screen have one.
pub(crate) fn tag_of(view: &View, player: PlayerId) -> Option<String> {
    if view.is_shared() { view.couch().slot_of(&player).map(seat_tag) } else { None }
}

pub(crate) fn bank_shot(bounces: u8) -> String {
    tr!("hud-bank-shot", bounces = bounces)
}
