//! How a party stands after each match, and its podium.

use bankshot_client::View;
use bankshot_gfx::{Rect, TextStyle};
use bankshot_rules::{Party, PartyScore, RoomRequest};
use bankshot_scene::{OrbLook, UiFigures};
use bankshot_ui::{Ui, tr, tr_content};
use bankshot_widgets::{CutWithGap, columns};
use glam::{Vec2, vec2};

use super::ballot::{go_on, time_left};
use crate::{NAME_SLOTS, player_color, with_names};

/// The last match's results are shown for this long before the podium.
const PODIUM_AFTER_SECONDS: f32 = 4.0;
/// Each place's step, as a share of the tallest.
const STEP_HEIGHTS: [f32; 3] = [1.0, 0.68, 0.44];
/// Those who are level share a place, so there may be more than three. These are their indices, from the left.
const STEP_ORDER: [usize; 5] = [3, 1, 0, 2, 4];

/// Results that have no clock wait for the player.
pub(super) fn is_podium_due(view: &View) -> bool {
    view.room.phase_ends.is_some() && view.phase_age() > PODIUM_AFTER_SECONDS
}

/// In the place of the vote. Returns the player's wish to go on.
pub(super) fn standings(
    ui: &mut Ui<'_>,
    view: &View,
    party: &Party,
    area: Rect,
    button_text: Option<&str>,
) -> Option<RoomRequest> {
    let theme = ui.theme;
    let mut area = ui.panel(area);
    let mut top = area.take_top(26.0, 4.0);
    let seconds = time_left(ui, view, area.take_top(4.0, 8.0));
    ui.label(&seconds, top.cut_right(44.0), theme.strong.right());
    ui.fitted(
        &tr!("party-so-far", played = party.played, all = party.playlist.len()),
        top,
        theme.caption,
    );
    let button = area.take_bottom(theme.button, 6.0);
    let request = go_on(ui, view, button, button_text);
    if let Some(mode) = party.next_mode() {
        let name = tr_content!(view.content().modes[mode], name);
        let words =
            with_names(&tr!("vote-next", map = NAME_SLOTS[0]), theme.muted, &[(&name, theme.text)]);
        ui.phrases(&words, area.take_bottom(22.0, 6.0), theme.body.centered());
    }
    let height = (area.height() / party.scores.len().max(1) as f32 - 6.0).clamp(20.0, 36.0);
    ui.list("party", area, |ui, rows| {
        for score in &party.scores {
            standing(ui, view, party, score, rows.take(height));
        }
    });
    request
}

fn standing(ui: &mut Ui<'_>, view: &View, party: &Party, score: &PartyScore, row: Rect) {
    let theme = ui.theme;
    let color = player_color(view, score.player, theme.text);
    let edge = if view.is_local(score.player) { color.alpha(0.7) } else { theme.control };
    ui.plate(row, theme.control, edge, 0.0);
    let mut row = row.inset(6.0, 0.0);
    let place = row.cut_left(30.0);
    if party.wears_crown(score.player) {
        ui.crown(place.center(), 18.0);
    } else {
        ui.label(&(party.place_of(score) + 1).to_string(), place, theme.small.bold().centered());
    }
    ui.label(&score.points.to_string(), row.cut_right(34.0), theme.strong.right());
    let gained = row.cut_right(34.0);
    if score.gained > 0 {
        ui.label(&format!("+{}", score.gained), gained, theme.small.right().color(theme.good));
    }
    ui.label(view.room.name_of(score.player), row, theme.strong.color(color));
}

pub(super) fn headline(ui: &mut Ui<'_>, view: &View, party: &Party, area: Rect) {
    let theme = ui.theme;
    let champions: Vec<_> = party.scores.iter().filter(|it| party.place_of(it) == 0).collect();
    let words = match champions[..] {
        [only] if view.is_you(only.player) => vec![(tr!("party-you-win"), theme.gold)],
        [only] => {
            let name =
                (view.room.name_of(only.player), player_color(view, only.player, theme.text));
            with_names(&tr!("party-winner", name = NAME_SLOTS[0]), theme.text, &[name])
        }
        _ => vec![(tr!("party-shared"), theme.gold)],
    };
    let size = theme.title.size * if ui.is_compact() { 0.75 } else { 1.0 };
    ui.phrases(&words, area, TextStyle { size, ..theme.title.centered() });
}

pub(super) fn podium(ui: &mut Ui<'_>, view: &View, party: &Party, area: Rect) {
    let theme = ui.theme;
    let area = ui.panel(area);
    let area = Rect::centered(area.center(), area.size().min(vec2(640.0, 440.0)));
    let risen = ui.progress(ui.page_seconds(), theme.motion.count_seconds);
    let step_of = |index: usize| {
        let score = party.scores.get(index)?;
        let place = party.place_of(score);
        Some((index, score, place, *STEP_HEIGHTS.get(place)?))
    };
    let steps: Vec<_> = STEP_ORDER.into_iter().filter_map(step_of).collect();
    for (&(index, score, place, share), mut column) in
        steps.iter().zip(columns(area, steps.len().max(2), theme.gap))
    {
        let color = player_color(view, score.player, theme.text);
        let step = column.cut_bottom(56.0 + area.height() * 0.3 * share * risen);
        ui.plate(
            step,
            theme.control.mix(color, 0.12),
            if place == 0 { theme.gold } else { color.alpha(0.6) },
            f32::from(place == 0),
        );
        let mut face = Rect::centered(step.center(), vec2(step.width(), 56.0));
        ui.label(
            &tr!("match-points", count = score.points),
            face.cut_bottom(20.0),
            theme.body.centered(),
        );
        ui.label(&(place + 1).to_string(), face, theme.heading.centered());
        ui.fitted(
            view.room.name_of(score.player),
            column.take_bottom(34.0, 4.0),
            theme.heading.centered().color(color),
        );
        let radius = area.height() * 0.085;
        let center = column.at(0.5, 1.0) - Vec2::Y * 1.5 * radius;
        if let Some(member) = view.room.anyone(score.player) {
            let facing = Vec2::from_angle(0.5 * (2.0 * ui.idle_seconds() + index as f32).sin());
            ui.orb(
                view.content(),
                OrbLook { team: None, ..OrbLook::of(member) },
                center,
                radius,
                facing,
            );
        }
        if place == 0 {
            ui.crown(center - Vec2::Y * 1.9 * radius, 1.4 * radius);
        }
    }
}
