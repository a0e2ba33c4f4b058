//! Who won, and the vote on the next map.

use bankshot_client::View;
use bankshot_gfx::{Rect, TextStyle};
use bankshot_rules::{MatchResult, Score, Side, Standing};
use bankshot_scene::{OrbLook, UiFigures, team_color, team_name};
use bankshot_ui::{Button, Ui, tr};
use bankshot_widgets::{CutWithGap, columns, page_area};
use glam::{Vec2, vec2};

use super::{
    MapPictures, PageOutput, RoomMenu, RoomRole, ballot, seat,
    standings::{self, ScoreRow},
};
use crate::{NAME_SLOTS, Transition, mode_on_map, player_color, tally, text_color, with_names};

/// Someone who is still clicking as the match ends has not voted, nor asked to leave.
const VOTE_AFTER_SECONDS: f32 = 0.4;
const LEAVE_AFTER_SECONDS: f32 = 1.0;
const HONORS_HEIGHT: f32 = 170.0;

type ScoreMetric = fn(&Score) -> u32;

pub(crate) fn results(
    ui: &mut Ui<'_>,
    view: &View,
    role: RoomRole,
    pictures: &mut MapPictures,
    strip: impl FnOnce(&mut Ui<'_>, &mut Rect),
) -> PageOutput {
    ui.page("results", |ui| {
        let theme = ui.theme;
        let mut area = page_area(ui);
        let mut output = PageOutput::default();
        strip(ui, &mut area);
        let (top, side);
        if ui.is_compact() {
            side = area.take_right(area.width() * 0.33, theme.gap / 2.0);
            top = area.take_top(72.0, 4.0);
        } else {
            top = area.take_top(94.0, theme.gap);
            side = area.take_right(348.0, theme.gap);
        }
        let vote = ballot::vote(ui, view, pictures, side);
        if view.phase_age() > VOTE_AFTER_SECONDS {
            output.requests.extend(vote);
        }

        let mut buttons = area.take_bottom(theme.button, theme.gap / 2.0);
        if let Some(result) = &view.room.result {
            headline(ui, view, result, top);
            table(ui, view, result, area);
        }
        let is_leaving = ui.button(buttons.cut_left(118.0), Button::new(&tr!("leave")));
        output.transition =
            (is_leaving && view.phase_age() > LEAVE_AFTER_SECONDS).then_some(Transition::Leave);
        buttons.cut_left(theme.gap / 2.0);
        if role != RoomRole::Alone
            && ui.button(buttons.cut_left(150.0), Button::new(&tr!("people")).shortcut('P'))
        {
            output.menu = Some(RoomMenu::People);
        }
        if let Some(offer) = seat::offer(view) {
            // Toasts cover the middle of the bottom row, so it goes elsewhere if it can.
            let place = match ui.is_compact() {
                true => buttons.cut_right(buttons.width().min(220.0) - theme.gap / 2.0),
                false => { top }.cut_right(220.0).cut_bottom(theme.button),
            };
            output.requests.extend(seat::button(ui, place, &offer));
        }
        output
    })
}

/// Only who won and the table, in the middle of `area`, as at the end of a replay.
pub(crate) fn outcome(ui: &mut Ui<'_>, view: &View, area: Rect) {
    let Some(result) = &view.room.result else { return };
    let top = if ui.is_compact() { 72.0 } else { 94.0 };
    let height = top + standings::height_of(result.standings.len()) + 3.0 * ui.theme.padding;
    let mut area = Rect::centered(area.center(), vec2(740.0, height).min(area.size()));
    headline(ui, view, result, area.take_top(top, ui.theme.gap / 2.0));
    let note = (String::new(), ui.theme.muted);
    let lines = result.standings.iter();
    let lines = lines.map(|it| ScoreRow {
        name: &it.name,
        score: it.score,
        has_left: it.has_left,
        note: note.clone(),
    });
    let inside = ui.panel(area);
    standings::table(ui, view, inside, &lines.collect::<Vec<_>>(), "", 1.0);
}

fn headline(ui: &mut Ui<'_>, view: &View, result: &MatchResult, mut area: Rect) {
    let theme = ui.theme;
    let (name, color) = match result.winner {
        Some(Side::Team(team)) => {
            (Some(team_name(view.content(), team)), team_color(view.content(), team))
        }
        Some(Side::Player(player)) => (None, player_color(view, player, theme.text)),
        None => (None, theme.text),
    };
    let mut own = result.standings.iter().filter(|it| !it.has_left && view.is_you(it.score.player));
    let is_mine = own.any(|it| Some(it.score.side()) == result.winner);
    let words = match (&result.winner_name, result.winner) {
        _ if let Some(run) = result.run => vec![(tr!("replays-score", score = run.score), color)],
        (None, _) => vec![(tr!("results-draw"), color)],
        (Some(_), Some(Side::Player(_))) if is_mine => vec![(tr!("results-you-win"), theme.gold)],
        (Some(_), _) if is_mine => vec![(tr!("results-team-wins"), theme.gold)],
        (Some(stored_name), _) => {
            let name = name.unwrap_or_else(|| stored_name.clone());
            with_names(&tr!("results-winner", name = NAME_SLOTS[0]), theme.text, &[(&name, color)])
        }
    };
    let line = area.cut_top(area.height() - 28.0);
    let size = theme.title.size * if ui.is_compact() { 0.75 } else { 1.0 };
    ui.phrases(&words, line, TextStyle { size, ..theme.title.centered() });
    match result.team_points {
        Some(points) => standings::team_totals(ui, view, points, area, theme.heading.centered()),
        None if result.is_forfeit() => {
            ui.fitted(&tr!("results-forfeit"), area, theme.body.centered().color(theme.text));
        }
        None => _ = ui.label(&mode_on_map(view), area, theme.body.centered().color(theme.muted)),
    }
}

/// How far the page's numbers have counted up, from 0 to 1.
fn counted(ui: &Ui<'_>) -> f32 {
    ui.progress(ui.page_seconds(), ui.theme.motion.count_seconds)
}

fn table<'a>(ui: &mut Ui<'_>, view: &View, result: &'a MatchResult, mut area: Rect) {
    let theme = ui.theme;
    let line = |standing: &'a Standing| {
        let note = match view.room.member(standing.score.player) {
            Some(member) => (tally(member), if member.wins > 0 { theme.text } else { theme.muted }),
            None if standing.has_left => (String::new(), theme.muted),
            // They stayed to the end, and keep their place.
            None => (tr!("table-left"), theme.muted),
        };
        ScoreRow { name: &standing.name, score: standing.score, has_left: standing.has_left, note }
    };
    let lines: Vec<_> = result.standings.iter().map(line).collect();
    let with_honors = standings::height_of(lines.len()) + HONORS_HEIGHT + 2.0 * theme.padding;
    let has_room = with_honors <= area.height();
    let mut inside = ui.panel(if has_room { area.cut_top(with_honors) } else { area });
    if has_room {
        honors(ui, view, result, inside.cut_bottom(HONORS_HEIGHT - theme.gap));
    }
    standings::table(ui, view, inside, &lines, &tr!("table-all-matches"), counted(ui));
}

/// Who did best at each thing, which gives more than the winner something to show.
fn honors(ui: &mut Ui<'_>, view: &View, result: &MatchResult, area: Rect) {
    let theme = ui.theme;
    let percent_hit = |score: &Score| (100.0 * score.accuracy().unwrap_or(0.0)).round() as u32;
    let honors: [(_, ScoreMetric, _); 3] = [
        (tr!("results-most-kills"), |score| score.kills, ""),
        (tr!("results-most-bank-kills"), |score| score.bank_kills, ""),
        (tr!("results-best-aim"), percent_hit, "%"),
    ];
    for ((title, metric, unit), card) in honors.into_iter().zip(columns(area, 3, theme.gap)) {
        ui.fill(card, theme.well);
        let mut inside = card.inset(theme.gap, theme.gap);
        ui.fitted(&title, inside.cut_top(20.0), theme.caption.centered());
        // Of equals, the last is taken, and that is the one who placed higher.
        let stayers = result.standings.iter().filter(|standing| !standing.has_left);
        let best = stayers.rev().max_by_key(|standing| metric(&standing.score));
        let holder = best
            .and_then(|best| view.room.anyone(best.score.player).zip(Some(metric(&best.score))));
        let Some((member, figure @ 1..)) = holder else {
            ui.label(&tr!("results-nobody"), inside, theme.body.centered().color(theme.muted));
            continue;
        };
        let style = theme.strong.centered().color(text_color(view, member));
        ui.label(&member.name, inside.cut_bottom(28.0), style);
        ui.orb(view.content(), OrbLook::of(member), inside.at(0.28, 0.5), 22.0, Vec2::X);
        inside.cut_left(inside.width() * 0.42);
        let zoom = ui.punch(title, counted(ui) < 1.0);
        let figure = (figure as f32 * counted(ui)).round();
        ui.fitted(&format!("{figure}{unit}"), inside, theme.title.centered().zoom(zoom));
    }
}
