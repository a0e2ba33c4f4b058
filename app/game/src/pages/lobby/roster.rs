//! Who is in the room.

use bankshot_client::View;
use bankshot_gfx::Rect;
use bankshot_rules::{Member, RoomRequest, TICK_SECONDS, Team};
use bankshot_scene::{OrbLook, UiFigures, member_color, team_name};
use bankshot_ui::{Button, ListRows, Ui, tr, tr_content};
use bankshot_widgets::CutWithGap;
use glam::Vec2;

use crate::{
    connection, kick_tally,
    pages::{PageOutput, RoomMenu, RoomRole, people::lock_toggle},
    tally, text_color,
};

const TALLEST_ROW: f32 = 48.0;
const SNUG_ROW: f32 = 28.0;
/// The panel's padding and its top line.
const FRAME_HEIGHT: f32 = 64.0;
const WATCHERS_PER_ROW: usize = 4;
const WATCHER_ROW: f32 = 19.0;

/// The height below which the rows get cramped.
pub(super) fn least_height(view: &View) -> f32 {
    let seated = view.room.seated().count();
    let watcher_rows = (view.room.members.len() - seated).div_ceil(WATCHERS_PER_ROW);
    FRAME_HEIGHT + SNUG_ROW * seated as f32 + WATCHER_ROW * watcher_rows as f32
}

/// How long someone who keeps the lobby waiting has until the match starts without them.
pub(super) fn seconds_to_ready(view: &View, member: &Member) -> Option<u32> {
    let ticks = member.unready_until? as f64 - view.time;
    Some((ticks as f32 * TICK_SECONDS).ceil() as u32)
}

pub(super) fn draw(
    ui: &mut Ui<'_>,
    view: &View,
    area: Rect,
    role: RoomRole,
    output: &mut PageOutput,
) {
    let theme = ui.theme;
    let room = &view.room;
    let mut seated: Vec<_> = room.seated().collect();
    seated.sort_by_key(|member| (member.team.map(Team::index), member.bot.is_some()));
    let seats = room.seats(view.content());

    let mut area = ui.panel(area);
    let tall = if ui.is_compact() { theme.row } else { 30.0 };
    let mut top = area.take_top(tall, 6.0).translated(Vec2::Y * -4.0);
    if view.is_leader() {
        let text = tr!("roster-add-bot");
        let add = Button::new(&text).shortcut('B').enabled(seated.len() < seats);
        let is_added = ui.button(top.take_right(134.0, 6.0), add);
        output.requests.extend(is_added.then_some(RoomRequest::AddBot));
    }
    if role != RoomRole::Alone {
        if ui.button(top.take_right(106.0, 6.0), Button::new(&tr!("people")).shortcut('P')) {
            output.menu = Some(RoomMenu::People);
        }
        // The page of people has it too.
        if !ui.is_upright() {
            output.requests.extend(lock_toggle(ui, view, top.cut_right(150.0)));
        }
    }
    ui.fitted(&tr!("roster-count", taken = seated.len(), seats = seats), top, theme.caption);
    watchers(ui, view, &mut area);

    let height = match ui.is_compact() {
        true => theme.row.max(TALLEST_ROW) + 3.0,
        false => (area.height() / seated.len().max(1) as f32).clamp(SNUG_ROW, TALLEST_ROW),
    };
    let open = ((area.height() / height) as usize).min(seats).saturating_sub(seated.len());
    ui.list("roster", area, |ui, rows| {
        let mut line = || rows.take(height - ListRows::GAP).inset(0.0, -1.0).translated(Vec2::Y);
        for member in &seated {
            seat(ui, view, line(), member, output);
        }
        for line in (0..open).map(|_| line()) {
            ui.fill(line, theme.control.alpha(0.22));
            let faint = theme.small.color(theme.muted.alpha(0.6));
            ui.label(&tr!("roster-open-seat"), line.inset(50.0, 0.0), faint);
        }
    });
}

/// Lists the spectators, in room that it cuts from the bottom of `area`.
fn watchers(ui: &mut Ui<'_>, view: &View, area: &mut Rect) {
    let watchers: Vec<_> = view.room.members.iter().filter(|member| !member.is_seated).collect();
    if watchers.is_empty() {
        return;
    }
    let mut list =
        area.take_bottom(WATCHER_ROW * watchers.len().div_ceil(WATCHERS_PER_ROW) as f32, 6.0);
    ui.label(&tr!("roster-watching"), list.cut_left(96.0).cut_top(WATCHER_ROW), ui.theme.caption);
    let width = list.width() / WATCHERS_PER_ROW as f32;
    for members in watchers.chunks(WATCHERS_PER_ROW) {
        let mut line = list.cut_top(WATCHER_ROW);
        for member in members {
            let color = text_color(view, member).alpha(if member.is_away() { 0.4 } else { 1.0 });
            let place = line.cut_left(width).inset(4.0, 0.0);
            ui.label(&member.name, place, ui.theme.small.color(color));
        }
    }
}

fn seat(ui: &mut Ui<'_>, view: &View, area: Rect, member: &Member, output: &mut PageOutput) {
    let theme = ui.theme;
    let content = view.content();
    let color = member_color(content, member);
    let plate = theme.control.mix(color, if member.team.is_some() { 0.1 } else { 0.0 });
    if view.is_local(member.id) {
        ui.plate(area, plate.mix(color, 0.08), color.alpha(0.7), 0.0);
    } else {
        ui.fill(area, plate.alpha(0.8));
    }
    if member.bot.is_none() && member.id != view.me {
        let response = ui.interact(("person", member.id), area);
        ui.faded(response.highlight, |ui| ui.widget_plate(area, response));
        if response.is_activated {
            output.menu = Some(RoomMenu::Person(member.id));
        }
    }

    let mut line = area;
    let orb = line.cut_left(50.0);
    let mut state = line.cut_right(90.0);
    let (link, link_color) = connection(ui, view, member.id);
    // A narrow row has one note: a bot's where a person's readiness is.
    let (votes, is_narrow) = (kick_tally(view, member.id), ui.is_upright());
    let link_style = theme.small.right().color(link_color);
    if is_narrow && member.bot.is_some() {
        ui.fitted(&link, state.translated(Vec2::X * -area.height()), link_style);
        line.cut_right(area.height());
    } else if !is_narrow {
        ui.fitted(&link, line.cut_right(108.0), link_style);
    }
    if let Some(votes) = votes {
        ui.fitted(&votes, line.cut_right(120.0), theme.small.right().color(theme.danger));
    } else if view.room.matches_played > 0 && !is_narrow {
        let color = if member.wins > 0 { theme.gold } else { theme.muted };
        ui.fitted(&tally(member), line.cut_right(120.0), theme.small.right().color(color));
    }
    let team = &member.team.map(|team| team_name(content, team)).unwrap_or_default();
    let team_width =
        if team.is_empty() { 0.0 } else { ui.measure(team, theme.small).x + theme.gap };
    ui.label(team, line.cut_right(team_width), theme.small.right().color(color));
    if let Some(kit) = view.room.kit_of(member, content) {
        let name = tr_content!(content.kits[kit], name);
        let width = ui.measure(&name, theme.small).x + theme.gap;
        ui.label(&name, line.cut_right(width), theme.small.right());
    }
    ui.faded(if member.is_away() { 0.4 } else { 1.0 }, |ui| {
        ui.orb(content, OrbLook::of(member), orb.center(), area.height() * 0.24, Vec2::X);
        ui.label(&member.name, line, theme.strong.color(text_color(view, member)));
    });

    state.cut_right(10.0);
    if member.bot.is_some() {
        let button = { area }.cut_right(area.height().max(30.0));
        let is_removed = view.is_leader() && ui.remove_button(("remove", member.id), button);
        output.requests.extend(is_removed.then_some(RoomRequest::RemoveBot(member.id)));
    } else if member.is_ready {
        ui.check_mark(state.cut_right(16.0).center(), theme.good);
        let style = theme.small.bold().right().color(theme.good);
        ui.label(&tr!("lobby-ready"), state.inset(3.0, 0.0), style);
    } else if let Some(seconds) = seconds_to_ready(view, member) {
        let style = theme.small.right().color(theme.gold);
        ui.fitted(&tr!("roster-out-in", seconds = seconds), state, style);
    } else {
        let words = if member.is_away() { tr!("roster-away") } else { tr!("lobby-not-ready") };
        ui.label(&words, state, theme.small.right());
    }
}
