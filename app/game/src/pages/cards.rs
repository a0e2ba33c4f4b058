//! Between two rounds of a draft: each loser on this screen takes one of their cards.

use bankshot_client::View;
use bankshot_content::{Card, Id};
use bankshot_gfx::{Color, Rect};
use bankshot_rules::{Member, Phase, RoomRequest};
use bankshot_scene::{UiFigures, seat_tag, side_label};
use bankshot_ui::{Interaction, Ui, tr, tr_content};
use bankshot_widgets::{CutWithGap, content_area, grid};
use glam::vec2;

use super::ballot::time_left;
use crate::text_color;

/// The end of the round is left in sight for this long.
const SHOW_AFTER_SECONDS: f32 = 0.7;
/// Someone who is still clicking as the cards come up has not chosen one.
pub(crate) const PICK_AFTER_SECONDS: f32 = 1.0;
const LARGEST_ROW: glam::Vec2 = vec2(1040.0, 400.0);
/// On an upright page, a player's cards are one below the other.
const TALLEST_STACK: f32 = 540.0;
/// A card that is lower than this has its picture beside its words.
const UPRIGHT_HEIGHT: f32 = 230.0;

/// Someone on this screen who was dealt cards.
pub(crate) struct CardPicker<'a> {
    pub(crate) member: &'a Member,
    /// The card that a guest's pad is on. The first player has the page's own focus.
    pub(crate) cursor: Option<u8>,
}

/// Whether the cards are in front.
pub(crate) fn is_picking(view: &View) -> bool {
    let has_offer = |member: &Member| view.is_local(member.id) && !member.offer.is_empty();
    view.room.phase == Phase::Intermission
        && view.phase_age() > SHOW_AFTER_SECONDS
        && view.room.seated().any(has_offer)
}

/// Returns the first player's choice, when they make it.
pub(crate) fn pick_cards(
    ui: &mut Ui<'_>,
    view: &View,
    pickers: &[CardPicker<'_>],
) -> Option<RoomRequest> {
    ui.page("cards", |ui| {
        let gap = ui.theme.gap / if ui.is_compact() { 2.0 } else { 1.0 };
        let page = content_area(ui);
        let top = if ui.is_compact() { ui.line_height(40.0) } else { 64.0 };
        let tallest = if ui.is_upright() { TALLEST_STACK } else { LARGEST_ROW.y };
        let wanted = tallest * pickers.len() as f32 + top;
        let width = if pickers.len() > 1 { page.width() } else { LARGEST_ROW.x };
        let mut area = Rect::centered(page.center(), vec2(width, wanted).min(page.size()));
        header(ui, view, area.take_top(top, gap));
        let height = (area.height() + gap) / pickers.len() as f32 - gap;
        let mut choice = None;
        for picker in pickers {
            choice = choice.or(row(ui, view, picker, area.take_top(height, gap), gap));
        }
        choice.filter(|_| view.phase_age() > PICK_AFTER_SECONDS).map(RoomRequest::TakeCard)
    })
}

fn header(ui: &mut Ui<'_>, view: &View, mut area: Rect) {
    let theme = ui.theme;
    let seconds = time_left(ui, view, area.cut_bottom(4.0));
    let second_line = ui.is_upright().then(|| area.cut_bottom(28.0));
    ui.label(&seconds, area.cut_right(70.0), theme.heading.right());
    let style = if ui.is_compact() { theme.heading } else { theme.title };
    let title = ui.label(&tr!("cards-title"), area, style);
    area.cut_left(title.width() + theme.gap);
    if let Some(winner) = view.room.rounds.last.as_ref().and_then(|round| round.winner) {
        let needed = view.room.settings.first_to.saturating_sub(view.room.rounds_won(winner));
        let standing = (tr!("cards-winner-needs", count = needed), theme.muted);
        let style = if ui.is_upright() { theme.body } else { theme.body.right() };
        ui.phrases(&[side_label(view, winner), standing], second_line.unwrap_or(area), style);
    }
}

fn row(
    ui: &mut Ui<'_>,
    view: &View,
    picker: &CardPicker<'_>,
    mut area: Rect,
    gap: f32,
) -> Option<u8> {
    let member = picker.member;
    let color = text_color(view, member);
    if view.is_shared() {
        ui.label(
            &seat_tag(member.slot()),
            area.take_left(44.0, 0.0),
            ui.theme.heading.color(color),
        );
    }
    let is_upright = ui.is_upright();
    let places = |count| grid(area, count, if is_upright { 1 } else { count }, gap);
    if member.offer.is_empty() {
        let taken = member.cards.iter().next_back()?;
        let place = places(3).nth(1)?;
        ui.plate(place, ui.theme.panel, ui.theme.good, 0.5);
        face(ui, view, member, taken, place);
        return None;
    }
    let mut choice = None;
    for ((index, &card), place) in (0..).zip(&member.offer).zip(places(member.offer.len())) {
        let key = char::from(b'1' + index);
        let response = match picker.cursor {
            Some(cursor) => {
                Interaction { highlight: f32::from(cursor == index), ..Interaction::default() }
            }
            None => ui.interact(("card", index), place),
        };
        let own = Color::from(view.content().cards[card].color);
        let edge = own.alpha(0.35).mix(own.pale(0.4), response.highlight);
        ui.plate(
            place,
            ui.theme.control.mix(own, 0.04 + 0.1 * response.highlight),
            edge,
            response.highlight,
        );
        let mut corner = face(ui, view, member, card, place);
        if picker.cursor.is_none() {
            if let Some(key) = ui.shortcut_prompt(key) {
                ui.keycap(&key, &mut corner, ui.theme.muted);
            }
            choice = (response.is_activated || ui.take_shortcut(key)).then_some(index).or(choice);
        }
    }
    choice
}

/// Returns the corner for its key.
fn face(ui: &mut Ui<'_>, view: &View, member: &Member, id: Id<Card>, area: Rect) -> Rect {
    let (theme, card) = (ui.theme, &view.content().cards[id]);
    let is_upright = area.height() >= UPRIGHT_HEIGHT && !ui.is_upright();
    let margin = if is_upright { 12.0 } else { 6.0 };
    let mut inside = area.inset(margin, margin);
    let demo = match is_upright {
        true => Some(inside.take_top(inside.height() * 0.52, margin)),
        false if inside.width() > 300.0 => Some(inside.take_left(inside.width() * 0.4, margin)),
        false => None,
    };
    if let Some(demo) = demo {
        ui.fill(demo, theme.well);
        // One that has been taken is in the hand already.
        let before = member.cards.count() - usize::from(member.offer.is_empty());
        ui.card_demo(view, member.id, member.cards.iter().take(before).collect(), id, demo);
    }
    let is_roomy = inside.height() > 120.0;
    let mut top = inside.cut_top(if is_roomy { 34.0 } else { 24.0 });
    let corner = top.cut_right(26.0);
    let name = match member.cards.count_of(id) + usize::from(!member.offer.is_empty()) {
        ..=1 => tr_content!(card, name),
        count => tr!("cards-again", name = tr_content!(card, name), count = count),
    };
    ui.fitted(
        &name,
        top,
        if is_roomy { theme.heading } else { theme.strong }
            .color(Color::from(card.color).pale(0.2)),
    );
    let style =
        if is_roomy { theme.body } else { theme.small.color(theme.text) }.wrap(inside.width());
    let lines = [
        (tr_content!(card, summary), style),
        (tr_content!(card, price), style.color(theme.danger.pale(0.35))),
    ];
    ui.clipped(inside, |ui| {
        for (text, style) in lines.into_iter().filter(|(text, _)| !text.is_empty()) {
            let height = ui.measure(&text, style).y;
            ui.label(&text, inside.take_top(height, if is_roomy { 8.0 } else { 0.0 }), style);
        }
    });
    corner
}
