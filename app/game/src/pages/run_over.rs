//! How a run went, and the way straight into the next.

use bankshot_client::View;
use bankshot_content::TICKS_PER_SECOND;
use bankshot_gfx::{Rect, TextStyle};
use bankshot_rules::{MatchResult, RoomRequest, RunProgress};
use bankshot_ui::{Button, Ui, UiCommand, tr};
use bankshot_widgets::{CutWithGap, columns, dialog, halves};

use super::{PageOutput, seat};
use crate::{Transition, clock, player_color, room::BestScoreTracker};

/// The last orb is seen to burst, and whoever is still firing has chosen nothing yet.
const SHOWN_AFTER_SECONDS: f32 = 0.7;
const GAP: f32 = 8.0;

pub(crate) fn is_run_shown(view: &View) -> bool {
    view.phase_age() > SHOWN_AFTER_SECONDS
}

pub(crate) fn run_over(ui: &mut Ui<'_>, view: &View, best_score: &BestScoreTracker) -> PageOutput {
    let mut output = PageOutput::default();
    let result = if is_run_shown(view) { view.room.result.as_ref() } else { None };
    let Some((result, run)) = result.and_then(|result| Some((result, result.run?))) else {
        output.requests.extend(ui.take_command(UiCommand::Ready).then_some(RoomRequest::Vote(0)));
        return output;
    };
    ui.page("run-over", |ui| {
        let theme = ui.theme;
        let is_shared = result.standings.len() > 1;
        let frame = theme.padding * if ui.is_compact() { 2.0 } else { 4.0 };
        let height = frame + 236.0 + 2.0 * theme.button + GAP + if is_shared { 34.0 } else { 0.0 };
        let mut area = dialog(ui, 600.0, height);
        let [lobby, leave] = halves(area.cut_bottom(theme.button), GAP);
        area.cut_bottom(GAP);
        let retry = area.cut_bottom(theme.button);

        headline(ui, run.score, best_score, area.take_top(144.0, GAP));
        figures(ui, result, run, area.take_top(70.0, GAP));
        if is_shared {
            shares(ui, view, result, area.cut_top(28.0));
        }

        let has_asked = view.my_member().is_some_and(|me| me.vote.is_some());
        let (text, waiting) = (tr!("run-retry"), tr!("run-retry-waiting"));
        let button = Button::new(&text).showing(has_asked.then_some(&waiting)).primary(!has_asked);
        // Only the seated are waited for.
        let is_asked = view.room.seated().any(|member| view.is_local(member.id));
        if let Some(offer) = seat::offer(view) {
            output.requests.extend(seat::button(ui, retry, &offer));
        } else if ui.button(retry, button.command(UiCommand::Ready).enabled(is_asked)) {
            output.requests.push(RoomRequest::Vote(0));
        }
        if ui.button(lobby, Button::new(&tr!("run-lobby")).enabled(view.is_leader())) {
            output.requests.push(RoomRequest::EndMatch);
        }
        output.transition =
            ui.button(leave, Button::new(&tr!("leave"))).then_some(Transition::Leave);
    });
    output
}

fn headline(ui: &mut Ui<'_>, score: u32, best_score: &BestScoreTracker, mut area: Rect) {
    let theme = ui.theme;
    let (is_best, verdict) = match best_score.to_beat {
        _ if best_score.category.is_none() => (false, tr!("run-unranked")),
        None => (score > 0, tr!("run-first")),
        Some(best) if score > best => (true, tr!("run-beaten", points = score - best)),
        Some(best) if score == best => (false, tr!("run-equal")),
        Some(best) => (false, tr!("run-short-of", points = best - score, score = best)),
    };
    let (title, color) =
        if is_best { (tr!("run-new-best"), theme.gold) } else { (tr!("run-over"), theme.text) };
    ui.label(&title, area.cut_top(30.0), theme.heading.centered().color(color));
    ui.fitted(
        &verdict,
        area.cut_bottom(ui.line_height(26.0)),
        theme.body.centered().color(theme.muted),
    );
    let counted = ui.progress(ui.page_seconds(), theme.motion.count_seconds);
    let style = TextStyle { size: 68.0, ..theme.title.centered().color(color) };
    let zoom = ui.punch("score", counted < 1.0);
    ui.label(&format!("{:.0}", f64::from(score) * f64::from(counted)), area, style.zoom(zoom));
}

fn figures(ui: &mut Ui<'_>, result: &MatchResult, run: RunProgress, area: Rect) {
    let kills: u64 = result.standings.iter().map(|standing| u64::from(standing.score.kills)).sum();
    let figures = [
        (tr!("run-time"), clock(result.ticks / TICKS_PER_SECOND)),
        (tr!("run-reached"), run.wave.to_string()),
        (tr!("run-kills"), kills.to_string()),
        (tr!("run-top-combo"), format!("×{}", run.best_combo)),
    ];
    for ((name, value), card) in figures.into_iter().zip(columns(area, 4, GAP)) {
        ui.fill(card, ui.theme.well);
        let mut inside = card.inset(4.0, 8.0);
        ui.fitted(&name, inside.cut_bottom(18.0), ui.theme.caption.centered());
        ui.fitted(&value, inside, ui.theme.heading.centered());
    }
}

/// Each player's part of the score. Any number may have left, so theirs are shown as one.
fn shares(ui: &mut Ui<'_>, view: &View, result: &MatchResult, area: Rect) {
    let theme = ui.theme;
    let (leavers, stayers): (Vec<_>, Vec<_>) = result.standings.iter().partition(|it| it.has_left);
    let mut places = columns(area, stayers.len() + usize::from(!leavers.is_empty()), GAP);
    for (stayer, place) in stayers.into_iter().zip(&mut places) {
        let color = player_color(view, stayer.score.player, theme.muted);
        let words = [(stayer.name.clone(), color), (stayer.score.points.to_string(), theme.text)];
        ui.phrases(&words, place, theme.body.centered());
    }
    if let Some(place) = places.next() {
        let points: i64 = leavers.iter().map(|leaver| i64::from(leaver.score.points)).sum();
        let words = tr!("run-leavers", count = leavers.len(), points = points.to_string());
        ui.fitted(&words, place, theme.body.centered().color(theme.muted));
    }
}
