//! How players and their kills are named and colored on this screen.

use bankshot_client::View;
use bankshot_gfx::Color;
use bankshot_rules::{CouchSlot, KillFeats, PlayerId, Side};
use bankshot_ui::tr;

use crate::{member_color, team_color, team_name};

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

/// A side's name and color.
pub fn side_label(view: &View, side: Side) -> (String, Color) {
    match side {
        Side::Player(player) => (name_of(view, player), text_color_of(view, player)),
        Side::Team(team) => (team_name(view.content(), team), team_color(view.content(), team)),
    }
}

pub(crate) fn wears_crown(view: &View, player: PlayerId) -> bool {
    view.room.party.as_ref().is_some_and(|party| party.wears_crown(player))
}

/// "3 bounces, +2".
pub(crate) fn bounces_and_points(bounces: u8, points: i32) -> String {
    match (bounces, format!("{points:+}")) {
        (0, points) => points,
        (_, points) => tr!("hud-bounces-and-points", bounces = bounces, points = points),
    }
}

pub(crate) fn bank_shot_name(feats: KillFeats) -> String {
    match feats {
        KillFeats { is_deflected: true, .. } => tr!("hud-sent-back"),
        KillFeats { is_called: true, .. } => tr!("hud-called-shot"),
        _ => tr!("hud-bank-shot"),
    }
}
