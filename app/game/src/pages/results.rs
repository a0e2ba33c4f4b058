//! Who won, and the vote on the next map.

use bankshot_client::View;
use bankshot_gfx::{Rect, TextStyle};
use bankshot_rules::{MatchResult, Side, Standing, Tick, Tiebreak};
use bankshot_scene::{BestShotPicture, team_color, team_name};
use bankshot_ui::{Button, Ui, tr};
use bankshot_widgets::{CutWithGap, content_area};
use glam::vec2;

use super::{
    MapPictures, PageOutput, RoomMenu, awards, ballot, best_shot, party, seat,
    standings::{self, ScoreRow},
};
use crate::{NAME_SLOTS, Transition, chat::Chat, mode_on_map, player_color, tally, with_names};

/// Someone who is still clicking as the match ends has not voted, nor asked to leave.
const VOTE_AFTER_SECONDS: f32 = 0.4;
const LEAVE_AFTER_SECONDS: f32 = 1.0;
const CHAT_HEIGHT: f32 = 160.0;
/// The awards give way to a long table, down to the least of these heights.
const AWARD_HEIGHTS: (f32, f32) = (46.0, 180.0);

#[derive(Default)]
pub(crate) struct ResultsPage {
    pub(crate) best_shot: BestShotPicture,
    /// The tick at which the results began whose podium the player has asked to see.
    podium_asked: Option<Tick>,
}

impl ResultsPage {
    /// `strip` takes what it needs from the bottom of the room that it is given. An offline room has no `chat`.
    pub(crate) fn frame(
        &mut self,
        ui: &mut Ui<'_>,
        view: &View,
        chat: Option<&mut Chat>,
        pictures: &mut MapPictures,
        strip: impl FnOnce(&mut Ui<'_>, &mut Rect),
    ) -> PageOutput {
        let is_due =
            self.podium_asked == Some(view.room.phase_started) || party::is_podium_due(view);
        let podium = view.room.party.as_ref().filter(|party| party.is_over() && is_due);
        ui.page(if podium.is_some() { "podium" } else { "results" }, |ui| {
            let theme = ui.theme;
            let mut area = content_area(ui);
            strip(ui, &mut area);
            let (top, mut side);
            if ui.is_upright() {
                top = area.take_top(72.0, 4.0);
                let height = if view.room.party.is_some() { 0.45 * area.height() } else { 214.0 };
                side = area.take_top(height, theme.gap / 2.0);
            } else if ui.is_compact() {
                side = area.take_right(area.width() * 0.33, theme.gap / 2.0);
                top = area.take_top(72.0, 4.0);
            } else {
                top = area.take_top(94.0, theme.gap);
                side = area.take_right(348.0, theme.gap);
            }
            let chat_area = (chat.is_some() && !ui.is_compact())
                .then(|| side.take_bottom(CHAT_HEIGHT, theme.gap / 2.0));
            let vote = match &view.room.party {
                Some(party) if party.is_over() && podium.is_none() => {
                    let text = tr!("party-podium-next");
                    let is_pressed = party::standings(ui, view, party, side, Some(&text)).is_some();
                    if is_pressed && view.phase_age() > VOTE_AFTER_SECONDS {
                        self.podium_asked = Some(view.room.phase_started);
                    }
                    None
                }
                Some(party) => party::standings(ui, view, party, side, None),
                None => ballot::vote(ui, view, pictures, side),
            };
            let buttons = area.take_bottom(theme.button, theme.gap / 2.0);
            let mut output = ways_out(ui, view, chat.is_some(), [top, buttons]);
            output.requests.extend(vote.filter(|_| view.phase_age() > VOTE_AFTER_SECONDS));
            match (chat, chat_area) {
                (Some(chat), Some(chat_area)) => _ = chat.panel(ui, chat_area),
                (Some(chat), None) => chat.in_place_of(ui, &mut area),
                (None, _) => {}
            }
            if let Some(party) = podium {
                party::headline(ui, view, party, top);
            } else if let Some(result) = &view.room.result {
                headline(ui, view, result, top);
            }
            match (podium, &view.room.result) {
                _ if area.height() <= 0.0 => {}
                (Some(party), _) => party::podium(ui, view, party, area),
                (None, Some(result)) => {
                    output.menu = self.table_and_awards(ui, view, result, area).or(output.menu)
                }
                (None, None) => {}
            }
            output
        })
    }

    fn table_and_awards(
        &mut self,
        ui: &mut Ui<'_>,
        view: &View,
        result: &MatchResult,
        mut area: Rect,
    ) -> Option<RoomMenu> {
        let gap = ui.theme.gap / 2.0;
        let least_table =
            standings::least_height_of(result.standings.len()) + 2.0 * ui.theme.padding;
        let height = (area.height() - least_table - gap).clamp(AWARD_HEIGHTS.0, AWARD_HEIGHTS.1);
        let mut band = area.take_bottom(height, gap);
        let inside = ui.panel(area);
        table(ui, view, result, inside);
        let mut menu = None;
        if let Some(shot) = &view.room.best_shot {
            let place = band.take_left((1.6 * height).max(170.0), gap);
            menu = best_shot::tile(ui, view, &mut self.best_shot, shot, place)
                .then_some(RoomMenu::BestShot);
        }
        awards::draw(ui, view, result, band);
        menu
    }
}

/// Leave, People, and the offer of a seat.
fn ways_out(
    ui: &mut Ui<'_>,
    view: &View,
    is_online: bool,
    [top, mut buttons]: [Rect; 2],
) -> PageOutput {
    let (theme, mut output) = (ui.theme, PageOutput::default());
    let is_leaving = ui.button(buttons.cut_left(118.0), Button::new(&tr!("leave")));
    output.transition =
        (is_leaving && view.phase_age() > LEAVE_AFTER_SECONDS).then_some(Transition::Leave);
    buttons.cut_left(theme.gap / 2.0);
    if is_online && ui.button(buttons.cut_left(150.0), Button::new(&tr!("people")).shortcut('P')) {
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
    let totals = result.totals();
    let reason = match totals.tiebreak() {
        _ if result.is_forfeit() => Some(tr!("results-forfeit")),
        _ if result.winner.is_none() => None,
        Some(Tiebreak::Kills) => Some(tr!("results-by-kills")),
        Some(Tiebreak::Deaths) => Some(tr!("results-by-deaths")),
        None => None,
    };
    let team_points = match view.room.has_rounds() {
        true => result.team_points.map(|_| view.room.rounds.team_wins.map(i32::from)),
        false => result.team_points,
    };
    match (team_points, reason) {
        (Some(points), reason) => {
            let mut words = standings::team_totals(ui, view, points);
            let style = if reason.is_some() { theme.strong } else { theme.heading };
            words.extend(
                reason.into_iter().flat_map(|it| [("·".to_owned(), theme.muted), (it, theme.text)]),
            );
            ui.phrases(&words, area, style.centered());
        }
        (None, Some(reason)) => _ = ui.fitted(&reason, area, theme.body.centered()),
        (None, None) => {
            _ = ui.label(&mode_on_map(view), area, theme.body.centered().color(theme.muted))
        }
    }
}

/// How far the page's numbers have counted up, from 0 to 1.
fn counted(ui: &Ui<'_>) -> f32 {
    ui.progress(ui.page_seconds(), ui.theme.motion.count_seconds)
}

fn table<'a>(ui: &mut Ui<'_>, view: &View, result: &'a MatchResult, area: Rect) {
    let theme = ui.theme;
    let line = |standing: &'a Standing| {
        let note = match view.room.member(standing.score.player) {
            // A party has points of its own, which a second tally would be taken for.
            Some(_) if view.room.party.is_some() => (String::new(), theme.muted),
            Some(member) => (tally(member), if member.wins > 0 { theme.text } else { theme.muted }),
            None if standing.has_left => (String::new(), theme.muted),
            // They stayed to the end, and keep their place.
            None => (tr!("table-left"), theme.muted),
        };
        ScoreRow { name: &standing.name, score: standing.score, has_left: standing.has_left, note }
    };
    let lines: Vec<_> = result.standings.iter().map(line).collect();
    let heading = if view.room.party.is_some() { String::new() } else { tr!("table-all-matches") };
    standings::table(ui, view, area, &lines, &heading, counted(ui));
}
