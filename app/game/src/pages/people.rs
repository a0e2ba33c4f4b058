//! The people in a room, and those who have been banned from it.

use bankshot_client::View;
use bankshot_gfx::{Color, Rect};
use bankshot_rules::{Member, PlayerId, RecentBan, RoomRequest};
use bankshot_ui::{Button, ListRows, Ui, tr};
use bankshot_widgets::{CutWithGap, sheet_for};
use glam::vec2;

use super::{MenuChoice, RoomMenu};
use crate::{connection, kick_tally, text_color};

const ROW: f32 = 38.0;

/// Lists everyone else, seated or watching.
pub(crate) fn people(
    ui: &mut Ui<'_>,
    view: &View,
    is_muted: impl Fn(PlayerId) -> bool,
) -> Option<MenuChoice> {
    let is_other = |member: &&Member| member.bot.is_none() && member.id != view.me;
    let others: Vec<_> = view.room.members.iter().filter(is_other).collect();
    let bans = if view.is_leader() { &view.room.recent_bans[..] } else { &[] };
    ui.page("people", |ui| {
        let theme = ui.theme;
        let height = theme.row.max(ROW);
        let lines = others.len().max(1) + bans.len() + usize::from(!bans.is_empty());
        let top_height = if ui.is_upright() { 2.0 * height } else { height };
        let body = vec2(760.0, lines as f32 * (height + ListRows::GAP) + top_height + theme.gap);
        let (mut area, is_done) = sheet_for(ui, &tr!("people"), body);
        let mut top = area.take_top(top_height, theme.gap);
        let mut choice = is_done.then_some(MenuChoice::Back);
        ui.list("people", area, |ui, rows| {
            if others.is_empty() {
                ui.label(&tr!("people-nobody"), rows.take(height), theme.body.centered());
            }
            for member in others {
                if entry(ui, view, rows.take(height), member, is_muted(member.id)) {
                    choice = Some(MenuChoice::Open(RoomMenu::Person(member.id)));
                }
            }
            if !bans.is_empty() {
                ui.label(&tr!("people-banned"), rows.take(height).cut_bottom(22.0), theme.caption);
            }
            for ban in bans.iter().rev() {
                if ban_entry(ui, rows.take(height), ban) {
                    choice = Some(MenuChoice::Request(RoomRequest::Unban(ban.fingerprint)));
                }
            }
        });
        let place =
            if ui.is_upright() { top.cut_top(height) } else { top.take_right(180.0, theme.gap) };
        let lock = lock_toggle(ui, view, place);
        let help = match view.is_leader() {
            true => tr!("people-help-leader"),
            false if view.room.may_pass_controls(view.me, view.me) => tr!("people-help-host"),
            false => tr!("people-help"),
        };
        ui.fitted(&help, top, theme.body.color(theme.muted));
        lock.map(MenuChoice::Request).or(choice)
    })
}

/// Everyone sees whether the room is locked, and the leader can change it.
pub(super) fn lock_toggle(ui: &mut Ui<'_>, view: &View, area: Rect) -> Option<RoomRequest> {
    ui.toggle(area, &tr!("people-lock"), view.room.is_locked, view.is_leader())
        .map(RoomRequest::Lock)
}

/// Returns whether the member was chosen.
fn entry(ui: &mut Ui<'_>, view: &View, area: Rect, member: &Member, is_muted: bool) -> bool {
    let theme = ui.theme;
    let response = ui.interact(("person", member.id), area);
    ui.widget_plate(area, response);
    let mut line = area.inset(theme.gap, 0.0);
    if !ui.is_upright() {
        let (link, color) = connection(ui, view, member.id);
        ui.label(&link, line.cut_right(124.0), theme.small.right().color(color));
    }
    let is_leader = view.room.leader() == Some(member.id);
    let notes: [Option<(String, Color)>; 4] = [
        is_leader.then(|| (tr!("people-leader"), theme.accent)),
        (!member.is_seated).then(|| (tr!("lobby-watching"), theme.muted)),
        is_muted.then(|| (tr!("people-muted"), theme.gold)),
        kick_tally(view, member.id).map(|tally| (tally, theme.danger)),
    ];
    for (note, color) in notes.into_iter().flatten() {
        let width = ui.measure(&note, theme.small).x + 1.5 * theme.gap;
        ui.label(&note, line.cut_right(width), theme.small.right().color(color));
    }
    ui.label(&member.name, line, theme.strong.color(text_color(view, member)));
    response.is_activated
}

/// Returns whether the ban is to be lifted.
fn ban_entry(ui: &mut Ui<'_>, mut area: Rect, ban: &RecentBan) -> bool {
    let theme = ui.theme;
    let place = area.take_right(180.0, ListRows::GAP);
    ui.fill(area, theme.control.alpha(0.5));
    ui.label(&ban.name, area.inset(theme.gap, 0.0), theme.strong.color(theme.muted));
    let (key, text) = (format!("{:?}", ban.fingerprint), tr!("people-unban"));
    ui.button(place, Button::new(&key).showing(Some(&text)))
}
