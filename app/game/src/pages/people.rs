//! The people in a room, and what can be done about one of them.

use bankshot_client::View;
use bankshot_gfx::Rect;
use bankshot_rules::{Member, PlayerId, RoomRequest};
use bankshot_scene::{OrbLook, UiFigures};
use bankshot_ui::{Button, ListRows, Ui, tr};
use bankshot_widgets::{CutWithGap, sheet_for};
use glam::{Vec2, vec2};

use super::{MenuChoice, RoomMenu};
use crate::{connection, text_color};

const ROW: f32 = 38.0;

/// Lists everyone else, seated or watching.
pub(crate) fn people(
    ui: &mut Ui<'_>,
    view: &View,
    is_muted: impl Fn(PlayerId) -> bool,
) -> Option<MenuChoice> {
    let is_other = |member: &&Member| member.bot.is_none() && member.id != view.me;
    let others: Vec<_> = view.room.members.iter().filter(is_other).collect();
    ui.page("people", |ui| {
        let theme = ui.theme;
        let height = theme.row.max(ROW);
        let lines = others.len().max(1) as f32 * (height + ListRows::GAP);
        let body = vec2(640.0, lines + height + theme.gap);
        let (mut area, is_done) = sheet_for(ui, &tr!("people"), body);
        let mut top = area.take_top(height, theme.gap);
        let chosen = ui.list("people", area, |ui, rows| {
            let is_chosen = |it: &&&Member| entry(ui, view, rows.take(height), it, is_muted(it.id));
            let member = others.iter().filter(is_chosen).last()?;
            Some(MenuChoice::Open(RoomMenu::Person(member.id)))
        });
        if others.is_empty() {
            ui.label(&tr!("people-nobody"), area, theme.body.centered());
        }
        let lock = lock_toggle(ui, view, top.cut_right(180.0));
        let help = if view.is_leader() { tr!("people-help-leader") } else { tr!("people-help") };
        ui.fitted(&help, top, theme.body.color(theme.muted));
        chosen.or(lock.map(MenuChoice::Request)).or(is_done.then_some(MenuChoice::Back))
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
    let (link, color) = connection(ui, view, member.id);
    ui.label(&link, line.cut_right(124.0), theme.small.right().color(color));
    if is_muted {
        ui.label(&tr!("people-muted"), line.cut_right(90.0), theme.small.right().color(theme.gold));
    } else if !member.is_seated {
        ui.label(&tr!("lobby-watching"), line.cut_right(90.0), theme.small.right());
    }
    ui.label(&member.name, line, theme.strong.color(text_color(view, member)));
    response.is_activated
}

/// One person's menu. It closes by itself if they leave.
pub(crate) fn person(
    ui: &mut Ui<'_>,
    view: &View,
    id: PlayerId,
    is_muted: bool,
) -> Option<MenuChoice> {
    let Some(member) = view.room.member(id) else { return Some(MenuChoice::Back) };
    let may_expel = view.room.may_expel(view.me, id);
    ui.page("person", |ui| {
        let theme = ui.theme;
        let body = vec2(500.0, 96.0 + theme.button + if may_expel { 76.0 * 2.0 } else { 0.0 });
        let (mut area, is_done) = sheet_for(ui, &tr!("people"), body);
        let mut top = area.take_top(56.0, 10.0);
        ui.orb(view.content(), OrbLook::of(member), top.cut_left(68.0).center(), 15.0, Vec2::X);
        ui.label(&member.name, top.cut_top(34.0), theme.heading.color(text_color(view, member)));
        let (link, color) = connection(ui, view, id);
        ui.label(&link, top, theme.small.color(color));

        let mute = ui.toggle(area.take_top(theme.button, 2.0), &tr!("people-mute"), is_muted, true);
        let mut choice = mute.map(|is_muted| MenuChoice::Mute(id, is_muted));
        let note = area.take_top(26.0, 8.0).inset(theme.gap, 0.0);
        ui.fitted(&tr!("people-mute-detail"), note, theme.small);

        let sanctions = [
            (tr!("people-kick"), tr!("people-kick-detail"), RoomRequest::Kick(id)),
            (tr!("people-ban"), tr!("people-ban-detail"), RoomRequest::Ban(id)),
        ];
        for (text, detail, request) in sanctions {
            if may_expel && ui.button(area.take_top(68.0, 8.0), Button::new(&text).detail(&detail))
            {
                choice = Some(MenuChoice::RequestAndClose(request));
            }
        }
        choice.or(is_done.then_some(MenuChoice::Back))
    })
}
