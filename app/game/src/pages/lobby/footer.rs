//! The lobby's bottom bar: the ways out, what is being waited for, and Ready.

use bankshot_client::View;
use bankshot_gfx::Rect;
use bankshot_rules::{Member, RoomRequest};
use bankshot_ui::{Button, Ui, UiCommand, tr};
use bankshot_widgets::CutWithGap;

use super::roster::seconds_to_ready;
use crate::{
    NAME_SLOTS, Transition,
    pages::{RoomRole, seat},
    text_color, with_names,
};

/// On an upright page, what is waited for has a line above the buttons.
pub(super) const AWAITED_HEIGHT: f32 = 38.0;

pub(super) fn draw(
    ui: &mut Ui<'_>,
    view: &View,
    mut area: Rect,
    role: RoomRole,
    requests: &mut Vec<RoomRequest>,
) -> Option<Transition> {
    let me = view.my_member()?;
    let (gap, [leave, start, ready]) = match ui.is_compact() {
        true => (ui.theme.gap / 2.0, [112.0, 130.0, 148.0]),
        false => (ui.theme.gap, [118.0, 150.0, 236.0]),
    };
    let own_line = ui.is_upright().then(|| area.cut_top(AWAITED_HEIGHT));
    let is_leaving = ui.button(area.cut_left(leave), Button::new(&tr!("leave")));
    let mut action = is_leaving.then_some(Transition::Leave);
    // On a small page, the menu has it.
    if role == RoomRole::Host && !ui.is_compact() {
        area.cut_left(gap);
        let is_closing = ui.button(area.cut_left(150.0), Button::new(&tr!("close-room")));
        action = action.or(is_closing.then_some(Transition::CloseRoom));
    }
    let ready = area.take_right(ready, gap);
    if view.is_leader() {
        let text = tr!("lobby-start");
        let has_players = view.room.seated().next().is_some();
        let is_started = ui.button(area.cut_right(start), Button::new(&text).enabled(has_players));
        requests.extend(is_started.then_some(RoomRequest::Start));
    }
    let (instead, request) = match seat::offer(view) {
        Some(offer) => (Some(offer), Some(seat::TAKE_SEAT)),
        None if !me.is_seated => (Some(tr!("seat-waiting")), None),
        None if me.is_ready => (Some(tr!("lobby-not-ready")), Some(RoomRequest::Ready(false))),
        None => (None, Some(RoomRequest::Ready(true))),
    };
    let text = tr!("lobby-ready");
    let button = Button::new(&text).command(UiCommand::Ready).enabled(request.is_some());
    let is_primary = instead.is_none() || me.wants_to_watch;
    if ui.button(ready, button.primary(is_primary).showing(instead.as_deref())) {
        requests.extend(request);
    }
    what_is_awaited(ui, view, own_line.unwrap_or(area.inset(gap, 0.0)));
    action
}

fn what_is_awaited(ui: &mut Ui<'_>, view: &View, area: Rect) {
    let room = &view.room;
    let style = ui.theme.body.centered();
    if let Some(seconds) = view.my_member().and_then(|me| seconds_to_ready(view, me)) {
        ui.fitted(&tr!("await-you-or-out", seconds = seconds), area, style.color(ui.theme.gold));
        return;
    }
    if let Some(seconds) = room.members.iter().find_map(|member| seconds_to_ready(view, member)) {
        ui.fitted(&tr!("await-timer", seconds = seconds), area, style);
        return;
    }
    let missing = usize::from(room.min_people).saturating_sub(room.present().count());
    let unready: Vec<&Member> = room.present().filter(|it| it.is_seated && !it.is_ready).collect();
    let others = unready.iter().filter(|member| member.id != view.me);
    let names: Vec<_> = others.map(|member| (&*member.name, text_color(view, member))).collect();
    let lacks_opponent = !room.has_enough_players(view.content());
    let line = match (unready.len(), names.len()) {
        _ if missing > 0 => tr!("await-joiners", count = missing),
        _ if lacks_opponent && view.is_leader() => tr!("await-opponent-leader"),
        _ if lacks_opponent => tr!("await-opponent"),
        (0, _) if view.is_leader() => tr!("await-start-leader"),
        (0, _) => tr!("await-start"),
        (1, 0) => tr!("await-you"),
        (1, _) => tr!("await-one", name = NAME_SLOTS[0]),
        (2, 1) => tr!("await-one-and-you", name = NAME_SLOTS[0]),
        (2, _) => tr!("await-two", first = NAME_SLOTS[0], second = NAME_SLOTS[1]),
        (count, _) => tr!("await-many", count = count),
    };
    match &with_names(&line, ui.theme.text, &names)[..] {
        [_] => _ = ui.fitted(&line, area, style),
        phrases => ui.phrases(phrases, area, style),
    }
}
