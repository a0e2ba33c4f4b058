//! The people in a room, and what can be done about one of them.

use bankshot_client::View;
use bankshot_render::{
    OrbLook, Rect,
    ui::{Button, Ui},
};
use bankshot_rules::{Member, PlayerId, Request};
use glam::Vec2;

use super::{connection, dialog, ink, row};

const ROW: f32 = 38.0;
const ROW_GAP: f32 = 5.0;
const ROWS_PER_COLUMN: usize = 11;
const COLUMN: f32 = 380.0;

pub(crate) enum PeopleChoice {
    Person(PlayerId),
    Ask(Request),
    Back,
}

pub(crate) enum PersonChoice {
    Mute(bool),
    Expel(Request),
    Back,
}

/// Lists everyone else, seated or watching.
pub(crate) fn people(
    ui: &mut Ui<'_>,
    view: &View,
    is_muted: impl Fn(PlayerId) -> bool,
) -> Option<PeopleChoice> {
    let is_other = |member: &&Member| member.bot.is_none() && member.id != view.me;
    let others: Vec<_> = view.room.members.iter().filter(is_other).collect();
    let columns = others.len().div_ceil(ROWS_PER_COLUMN).max(1);
    let rows = others.len().div_ceil(columns).max(1);
    ui.page("people", |ui| {
        let theme = ui.theme;
        let width = (columns as f32 * COLUMN).max(480.0) + 4.0 * theme.padding;
        let mut area = dialog(ui, width, 190.0 + rows as f32 * (ROW + ROW_GAP));
        ui.label("People", row(&mut area, 32.0, 2.0), theme.heading);
        let help = match view.is_leader() {
            true => "Choose someone to mute, kick or ban.",
            false => "Choose someone to mute.",
        };
        ui.label(help, row(&mut area, 24.0, theme.padding), theme.body.color(theme.muted));
        let mut buttons = area.cut_bottom(48.0);
        if others.is_empty() {
            ui.label("Nobody else is here yet.", area.cut_top(ROW), theme.body.centered());
        }

        let mut choice = None;
        let width = (area.width() + ROW_GAP) / columns as f32 - ROW_GAP;
        for members in others.chunks(rows) {
            let mut column = area.cut_left(width);
            area.cut_left(ROW_GAP);
            for member in members {
                if entry(ui, view, row(&mut column, ROW, ROW_GAP), member, is_muted(member.id)) {
                    choice = Some(PeopleChoice::Person(member.id));
                }
            }
        }
        let is_done = ui.button(buttons.cut_left(140.0), Button::new("Back")) || ui.take_back();
        let lock = lock_toggle(ui, view, buttons.cut_right(180.0));
        choice.or(lock.map(PeopleChoice::Ask)).or(is_done.then_some(PeopleChoice::Back))
    })
}

/// Everyone sees whether the room is locked, and the leader can change it.
pub(super) fn lock_toggle(ui: &mut Ui<'_>, view: &View, area: Rect) -> Option<Request> {
    ui.toggle(area, "Lock room", view.room.is_locked, view.is_leader()).map(Request::Lock)
}

/// Returns whether the member was chosen.
fn entry(ui: &mut Ui<'_>, view: &View, area: Rect, member: &Member, is_muted: bool) -> bool {
    let (theme, response) = (ui.theme, ui.interact(("person", member.id), area));
    ui.widget_plate(area, response);
    let mut line = area.inset(theme.gap, 0.0);
    let (link, color) = connection(ui, view, member.id);
    ui.label(&link, line.cut_right(104.0), theme.small.right().color(color));
    if is_muted {
        ui.label("Muted", line.cut_right(64.0), theme.small.right().color(theme.gold));
    } else if !member.is_seated {
        ui.label("Watching", line.cut_right(64.0), theme.small.right());
    }
    ui.label(&member.name, line, theme.strong.color(ink(view, member)));
    response.is_activated
}

/// One person's menu. It closes by itself if they leave.
pub(crate) fn person(
    ui: &mut Ui<'_>,
    view: &View,
    id: PlayerId,
    is_muted: bool,
) -> Option<PersonChoice> {
    let Some(member) = view.room.member(id) else { return Some(PersonChoice::Back) };
    let may_expel = view.room.may_expel(view.me, id);
    ui.page("person", |ui| {
        let theme = ui.theme;
        let mut area = dialog(ui, 460.0, if may_expel { 420.0 } else { 268.0 });
        let mut top = row(&mut area, 56.0, theme.padding);
        ui.orb(view.content(), OrbLook::of(member), top.cut_left(68.0).center(), 15.0, Vec2::X);
        ui.label(&member.name, top.cut_top(34.0), theme.heading.color(ink(view, member)));
        let (link, color) = connection(ui, view, id);
        ui.label(&link, top, theme.small.color(color));

        let mute = ui.toggle(row(&mut area, 44.0, 2.0), "Mute", is_muted, true);
        let mut choice = mute.map(PersonChoice::Mute);
        let note = "Hides their chat on your screen only. They are not told.";
        ui.label(note, row(&mut area, 26.0, 8.0).inset(theme.gap, 0.0), theme.small);
        let sanctions = [
            ("Kick", "Out of the room, but free to come back", Request::Kick(id)),
            ("Ban", "Out, for as long as this room is open", Request::Ban(id)),
        ];
        for (text, detail, request) in sanctions.into_iter().filter(|_| may_expel) {
            if ui.button(row(&mut area, 68.0, 8.0), Button::new(text).detail(detail)) {
                choice = Some(PersonChoice::Expel(request));
            }
        }
        let back = area.cut_bottom(48.0).cut_left(140.0);
        let is_done = ui.button(back, Button::new("Back")) || ui.take_back();
        choice.or(is_done.then_some(PersonChoice::Back))
    })
}
