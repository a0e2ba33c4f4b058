//! The vote on the next map.

use bankshot_client::View;
use bankshot_gfx::Rect;
use bankshot_rules::{RoomRequest, TICK_SECONDS};
use bankshot_scene::{UiFigures, map_name};
use bankshot_ui::{Button, Ui, UiCommand, tr};
use bankshot_widgets::{CutWithGap, columns};

use super::MapPictures;
use crate::{NAME_SLOTS, with_names};

const TALLEST_CARD: f32 = 148.0;

/// Returns the player's vote, when they cast one.
pub(super) fn vote(
    ui: &mut Ui<'_>,
    view: &View,
    pictures: &mut MapPictures,
    area: Rect,
) -> Option<RoomRequest> {
    let theme = ui.theme;
    let room = &view.room;
    let gap = if ui.is_compact() { theme.gap / 2.0 } else { theme.gap };
    let mut area = ui.panel(area);
    let mut top = area.take_top(26.0, 4.0);
    let seconds = time_left(ui, view, area.take_top(4.0, gap));
    ui.label(&seconds, top.cut_right(44.0), theme.strong.right());
    if room.ballot.len() < 2 {
        ui.fitted(&tr!("vote-none"), top, theme.caption);
        let request = go_on(ui, view, area.take_bottom(theme.button, gap), None);
        ui.map(view.content(), view.stage.map(), area);
        return request;
    }
    ui.fitted(&tr!("vote-title"), top, theme.caption);

    let next = map_name(view.content(), room.chosen_map());
    let words =
        with_names(&tr!("vote-next", map = NAME_SLOTS[0]), theme.muted, &[(&next, theme.text)]);
    ui.phrases(&words, area.cut_bottom(22.0), theme.body.centered());
    let height = (area.height() / room.ballot.len().max(1) as f32 - gap).min(TALLEST_CARD);
    let mut request = None;
    let places: Vec<_> = match ui.is_upright() {
        true => columns(area, room.ballot.len(), gap).collect(),
        false => room.ballot.iter().map(|_| area.take_top(height, gap)).collect(),
    };
    for ((choice, key), place) in (0..).zip('1'..='9').zip(places) {
        if card(ui, view, pictures, place, choice, key) {
            request = Some(RoomRequest::Vote(choice));
        }
    }
    request
}

/// Draws a bar that runs out with the phase, and gives the seconds as words. A page that waits has neither.
pub(super) fn time_left(ui: &mut Ui<'_>, view: &View, mut bar: Rect) -> String {
    let Some(left) = view.seconds_left() else { return String::new() };
    let shown = if ui.reduces_motion() { left.ceil() } else { left };
    ui.fill(bar, ui.theme.control);
    let share = shown / (left + view.phase_age()).max(TICK_SECONDS);
    ui.fill(bar.cut_left(bar.width() * share.min(1.0)), ui.theme.accent);
    tr!("seconds", value = left.ceil())
}

/// Where there is nothing to choose, a vote only says that the player is done here.
pub(super) fn go_on(
    ui: &mut Ui<'_>,
    view: &View,
    area: Rect,
    other_text: Option<&str>,
) -> Option<RoomRequest> {
    let is_done = view.my_member().is_some_and(|me| me.vote.is_some());
    let (text, waiting) = (tr!("vote-continue"), tr!("hud-skipped"));
    let button = Button::new(&text).command(UiCommand::Ready).primary(!is_done);
    ui.button(area, button.showing(other_text.or(is_done.then_some(&waiting))))
        .then_some(RoomRequest::Vote(0))
}

/// Returns whether it was chosen.
fn card(
    ui: &mut Ui<'_>,
    view: &View,
    pictures: &mut MapPictures,
    area: Rect,
    choice: u8,
    key: char,
) -> bool {
    let theme = ui.theme;
    let response = ui.interact(("vote", choice), area);
    let is_mine = view.my_member().is_some_and(|me| me.vote == Some(choice));
    if is_mine {
        let glow = 0.5 + 0.5 * response.highlight;
        ui.plate(area, theme.control.mix(theme.gold, 0.1), theme.gold, glow);
    } else {
        ui.widget_plate(area, response);
    }
    let map = view.room.ballot[usize::from(choice)];
    let mut inside = area.inset(if ui.is_upright() { 6.0 } else { theme.gap }, 8.0);
    let mut top = inside.take_top(24.0, 4.0);
    if !ui.is_compact()
        && let Some(key) = ui.shortcut_prompt(key)
    {
        ui.keycap(&key, &mut top, theme.muted);
        top.cut_left(10.0);
    }
    if choice == 0 && !ui.is_upright() {
        ui.label(&tr!("vote-rematch"), top.cut_right(76.0), theme.small.right());
    }
    ui.fitted(&map_name(view.content(), map), top, theme.strong);
    let picture = pictures.get(view, map, view.room.next_random_seed());
    ui.map(view.content(), picture, inside.cut_left(inside.width() * 0.62));

    let votes = view.room.vote_counts()[usize::from(choice)];
    let color = match votes {
        _ if is_mine => theme.gold,
        0 => theme.muted,
        _ => theme.text,
    };
    let mut count = inside.inset(0.0, ((inside.height() - 70.0) / 2.0).max(0.0));
    ui.label(&tr!("vote-unit", votes = votes), count.cut_bottom(18.0), theme.small.centered());
    let zoom = ui.punch(("votes", choice), votes);
    let style = if count.height() < theme.title.size { theme.heading } else { theme.title };
    ui.label(&votes.to_string(), count, style.centered().color(color).zoom(zoom));

    let is_typed = ui.take_shortcut(key);
    if is_typed {
        ui.focus(("vote", choice));
    }
    response.is_activated || is_typed
}
