//! Who won, and the vote on the next map.

use bankshot_client::View;
use bankshot_render::{OrbLook, Rect, team_color, ui::Ui};
use bankshot_rules::{MatchResult, Member, Request, Score, Side, Standing, TICK_SECONDS};

use glam::{Vec2, vec2};

use super::{
    counted, ink, row,
    standings::{self, Line},
};

pub(crate) const RESULTS_TOAST: Rect = Rect { min: vec2(908.0, 78.0), max: vec2(1256.0, 114.0) };
/// Someone who is still clicking as the match ends has not voted.
const VOTE_AFTER_SECONDS: f32 = 0.4;
const CARD_HEIGHT: f32 = 148.0;
const HONORS_HEIGHT: f32 = 190.0;

type Merit = fn(&Score) -> u32;

/// Returns the player's vote, when they cast one.
pub(crate) fn results(ui: &mut Ui<'_>, view: &View) -> Option<Request> {
    ui.page("results", |ui| {
        let mut area = Rect::new(24.0, 18.0, 1232.0, 682.0);
        let top = row(&mut area, 96.0, ui.theme.gap);
        let ballot = area.cut_right(348.0);
        area.cut_right(ui.theme.gap);
        if let Some(result) = &view.room.result {
            headline(ui, view, result, top);
            table(ui, view, result, area);
        }
        vote(ui, view, ballot).filter(|_| view.phase_age() > VOTE_AFTER_SECONDS)
    })
}

fn headline(ui: &mut Ui<'_>, view: &View, result: &MatchResult, mut area: Rect) {
    let theme = ui.theme;
    let color = match result.winner {
        Some(Side::Team(team)) => team_color(view.content(), team),
        Some(Side::Player(player)) => {
            view.room.anyone(player).map_or(theme.text, |member| ink(view, member))
        }
        None => theme.text,
    };
    let is_mine = result
        .standings
        .iter()
        .any(|it| it.score.player == view.me && Some(it.score.side()) == result.winner);
    let words: &[_] = match (&result.winner_name, result.winner) {
        (None, _) => &[("Draw", color)],
        (Some(_), Some(Side::Player(_))) if is_mine => &[("You win!", theme.gold)],
        (Some(_), _) if is_mine => &[("Your team wins!", theme.gold)],
        (Some(name), _) => &[(name, color), ("wins", theme.text)],
    };
    ui.phrases(words, area.cut_top(64.0), theme.title.centered());
    match result.team_points {
        Some(points) => standings::team_totals(ui, view, points, area, theme.heading.centered()),
        None => {
            let (mode, map) = (view.stage.mode(), view.stage.map());
            let words = [&*mode.name, "on", &map.name].map(|word| (word, theme.muted));
            ui.phrases(&words, area, theme.body.centered());
        }
    }
}

/// A member's wins and points since they joined.
pub(super) fn tally(member: &Member) -> String {
    format!("{}, {}", counted(member.wins, "win"), counted(member.total_points, "pt"))
}

fn table<'a>(ui: &mut Ui<'_>, view: &View, result: &'a MatchResult, mut area: Rect) {
    let theme = ui.theme;
    let line = |standing: &'a Standing| {
        let note = match view.room.member(standing.score.player) {
            Some(member) => (tally(member), if member.wins > 0 { theme.text } else { theme.muted }),
            None => ("Left".to_owned(), theme.muted),
        };
        Line { name: &standing.name, score: standing.score, note }
    };
    let lines: Vec<_> = result.standings.iter().map(line).collect();
    let with_honors = standings::height_of(lines.len()) + HONORS_HEIGHT + 2.0 * theme.padding;
    let has_room = with_honors <= area.height();
    let mut inside = ui.panel(area.cut_top(with_honors));
    if has_room {
        honors(ui, view, result, inside.cut_bottom(HONORS_HEIGHT - theme.gap));
    }
    standings::table(ui, view, inside, &lines, "ALL MATCHES");
}

/// Who did best at each thing, which gives more than the winner something to show.
fn honors(ui: &mut Ui<'_>, view: &View, result: &MatchResult, mut area: Rect) {
    let theme = ui.theme;
    let honors: [(_, Merit, _); 3] = [
        ("MOST KILLS", |score| score.kills, ""),
        ("MOST BANK KILLS", |score| score.bank_kills, ""),
        ("BEST AIM", |score| (100.0 * score.accuracy().unwrap_or(0.0)).round() as u32, "%"),
    ];
    let width = (area.width() + theme.gap) / honors.len() as f32 - theme.gap;
    for (title, merit, unit) in honors {
        let card = area.cut_left(width);
        area.cut_left(theme.gap);
        ui.fill(card, theme.well);
        let mut inside = card.inset(theme.gap, theme.gap);
        ui.label(title, inside.cut_top(20.0), theme.caption.centered());
        // Of equals, the last is taken, and that is the one who placed higher.
        let best = result.standings.iter().rev().max_by_key(|standing| merit(&standing.score));
        let holder =
            best.and_then(|best| view.room.anyone(best.score.player).zip(Some(merit(&best.score))));
        let Some((member, figure @ 1..)) = holder else {
            ui.label("Nobody", inside, theme.body.centered().color(theme.muted));
            continue;
        };
        ui.label(
            &member.name,
            inside.cut_bottom(28.0),
            theme.strong.centered().color(ink(view, member)),
        );
        ui.orb(view.content(), OrbLook::of(member), inside.at(0.28, 0.5), 22.0, Vec2::X);
        inside.cut_left(inside.width() * 0.42);
        ui.label(&format!("{figure}{unit}"), inside, theme.title.centered());
    }
}

fn vote(ui: &mut Ui<'_>, view: &View, area: Rect) -> Option<Request> {
    let (theme, room) = (ui.theme, &view.room);
    let mut area = ui.panel(area);
    let top = row(&mut area, 28.0, 4.0);
    ui.label("VOTE FOR THE NEXT MAP", top, theme.caption);
    let seconds_left = view.seconds_left().unwrap_or(0.0);
    ui.label(&format!("{:.0} s", seconds_left.ceil()), top, theme.strong.right());
    let mut bar = row(&mut area, 4.0, theme.padding);
    ui.fill(bar, theme.control);
    let share = seconds_left / (view.content().tuning.timing.results as f32 * TICK_SECONDS);
    ui.fill(bar.cut_left(bar.width() * share.clamp(0.0, 1.0)), theme.accent);

    let next = &view.content().maps[room.chosen_map()].name;
    ui.phrases(
        &[("Next up:", theme.muted), (next, theme.text)],
        area.cut_bottom(22.0),
        theme.body.centered(),
    );
    let mut request = None;
    for (choice, key) in (0..room.ballot.len() as u8).zip('1'..='3') {
        if card(ui, view, row(&mut area, CARD_HEIGHT, theme.gap), choice, key) {
            request = Some(Request::Vote(choice));
        }
    }
    request
}

/// Returns whether it was chosen.
fn card(ui: &mut Ui<'_>, view: &View, area: Rect, choice: u8, key: char) -> bool {
    let (theme, response) = (ui.theme, ui.interact(("vote", choice), area));
    let is_mine = view.my_member().is_some_and(|me| me.vote == Some(choice));
    if is_mine {
        ui.plate(
            area,
            theme.control.mix(theme.gold, 0.1),
            theme.gold,
            0.5 + 0.5 * response.highlight,
        );
    } else {
        ui.widget_plate(area, response);
    }
    let map = &view.content().maps[view.room.ballot[usize::from(choice)]];
    let mut inside = area.inset(theme.gap, 9.0);
    let mut top = row(&mut inside, 24.0, 6.0);
    ui.keycap(&key.to_string(), &mut top, theme.muted);
    let kind = if choice == 0 { "Rematch" } else { "" };
    ui.phrases(&[(&map.name, theme.text), (kind, theme.muted)], top.inset(10.0, 0.0), theme.strong);
    ui.map(map, inside.cut_left(184.0));

    let votes = view.room.vote_counts()[usize::from(choice)];
    let color = if is_mine {
        theme.gold
    } else if votes > 0 {
        theme.text
    } else {
        theme.muted
    };
    let mut count = inside.inset(0.0, 10.0);
    ui.label(&votes.to_string(), count.cut_top(54.0), theme.title.centered().color(color));
    ui.label(if votes == 1 { "vote" } else { "votes" }, count, theme.small.centered());

    let is_typed = ui.take_shortcut(key);
    if is_typed {
        ui.focus(("vote", choice));
    }
    response.is_activated || is_typed
}
