//! Between two rounds: who won, how the match stands, and what comes next.

use bankshot_client::View;
use bankshot_gfx::{Canvas, Color, Rect, Shape, TextStyle};
use bankshot_rules::{Member, Side};
use bankshot_ui::{tr, tr_content};
use glam::{Vec2, vec2};

use super::{HudLayout, banner::draw_banner};
use crate::{draw_card_row, draw_round_bars, map_name, side_label};

/// The kill that ended the round is left in sight for this long.
const FADE_IN_SECONDS: f32 = 0.25;
const MAX_ROWS: usize = 8;
const TITLE_HEIGHT: f32 = 52.0;
const ROW_HEIGHT: f32 = 32.0;

/// Gives the room that it takes.
pub(super) fn draw_standing(canvas: &mut Canvas, view: &View, layout: &HudLayout) -> Option<Rect> {
    let (round, scale) = (view.room.rounds.last.as_ref()?, layout.scale);
    let sides = best_sides(view);
    let width = if view.stage.mode().deals_cards { 640.0 } else { 400.0 };
    let size = vec2(width, TITLE_HEIGHT + ROW_HEIGHT * sides.len() as f32 + 14.0) * scale;
    let panel = Rect::centered(layout.viewport.center(), size.min(layout.viewport.size()));
    let (title, color) = match round.winner {
        Some(Side::Player(player)) if view.is_you(player) => {
            (tr!("round-yours", number = round.number), Color::GOLD)
        }
        Some(side) => {
            let (name, color) = side_label(view, side);
            (tr!("round-won", number = round.number, name = name), color)
        }
        None => (tr!("round-drawn", number = round.number), Color::TEXT),
    };
    canvas.faded((view.phase_age() / FADE_IN_SECONDS).min(1.0), |canvas| {
        let plate = Shape::rect(panel).rounded(12.0 * scale).fill(Color::BACKGROUND.alpha(0.88));
        canvas.draw(plate.stroke(1.5, color.alpha(0.6)));
        let mut area = panel.inset(22.0 * scale, 7.0 * scale);
        let style = TextStyle::new(24.0 * scale).bold().centered().color(color);
        canvas.text_in(&title, area.cut_top(TITLE_HEIGHT * scale), style);
        let height = area.height() / sides.len() as f32;
        for &side in &sides {
            draw_row(canvas, view, side, area.cut_top(height), scale);
        }
    });
    Some(panel)
}

/// Best first. In a crowd, those on this screen take the last places.
fn best_sides(view: &View) -> Vec<Side> {
    let mut sides = Vec::new();
    for side in view.totals().ranking().iter().map(|score| score.side()) {
        if !sides.contains(&side) {
            sides.push(side);
        }
    }
    let is_local = |side: &Side| view.local_orbs().any(|orb| orb.side() == *side);
    while sides.len() > MAX_ROWS
        && let Some(last) = sides.iter().rposition(|side| !is_local(side))
    {
        sides.remove(last);
    }
    sides
}

fn draw_row(canvas: &mut Canvas, view: &View, side: Side, mut row: Rect, scale: f32) {
    let (name, color) = side_label(view, side);
    canvas.text_in(
        &name,
        row.cut_left(150.0 * scale),
        TextStyle::new(16.0 * scale).bold().color(color),
    );
    let middle =
        |area: Rect, height: f32| Rect::centered(area.center(), vec2(area.width(), height * scale));
    let rounds = [view.room.rounds_won(side), view.room.settings.first_to];
    draw_round_bars(canvas, rounds, middle(row.cut_left(200.0 * scale), 10.0), color);
    let Side::Player(player) = side else { return };
    let Some(member) = view.room.member(player) else { return };
    row.cut_left(14.0 * scale);
    draw_card_row(canvas, view.content(), member.cards, middle(row.cut_left(100.0 * scale), 16.0));
    if let Some((text, color)) = card_news(view, member) {
        canvas.text_in(&text, row, TextStyle::new(14.0 * scale).right().color(color));
    }
}

/// The card that a loser has just taken, or that they have yet to.
fn card_news(view: &View, member: &Member) -> Option<(String, Color)> {
    if !member.offer.is_empty() {
        return Some((tr!("cards-choosing"), Color::MUTED));
    }
    let has_lost = view.room.rounds.last.as_ref()?.winner != Some(member.side());
    let card = &view.content().cards[member.cards.iter().next_back().filter(|_| has_lost)?];
    Some((tr_content!(card, name), card.color.into()))
}

pub(super) fn draw_next_round(
    canvas: &mut Canvas,
    view: &View,
    layout: &HudLayout,
    place: Vec2,
) -> Rect {
    const MAX_NAMES: usize = 3;
    let title =
        [(tr!("round-number", number = u32::from(view.room.rounds_played()) + 1), Color::TEXT)];
    let leaders = view.room.at_match_point();
    let mut detail =
        vec![(map_name(view.content(), view.stage.settings.exact_map()), Color::MUTED)];
    if !leaders.is_empty() {
        detail = vec![(tr!("round-match-point"), Color::GOLD)];
        detail.extend(leaders.into_iter().take(MAX_NAMES).map(|side| side_label(view, side)));
    }
    draw_banner(canvas, layout, place, &title, &detail)
}
