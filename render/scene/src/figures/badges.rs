//! What a player has earned: cards, rounds and the crown.

use bankshot_content::{CardStack, Content};
use bankshot_gfx::{Canvas, Color, Rect, Shape};
use glam::{Vec2, vec2};

use crate::LocalSpace;

/// The cards in each row of the fan behind an orb.
const CARDS_PER_ROW: usize = 5;

/// A fan behind the orb whose radius is the unit of `space`.
pub(crate) fn draw_card_fan(
    canvas: &mut Canvas,
    content: &Content,
    cards: CardStack,
    space: LocalSpace,
) {
    for (index, card) in cards.iter().enumerate() {
        let (row, place) = (index / CARDS_PER_ROW, index % CARDS_PER_ROW);
        let in_row = (cards.count() - row * CARDS_PER_ROW).min(CARDS_PER_ROW);
        let distance = 1.5 + 0.62 * row as f32;
        let spoke = space.turned((place as f32 - (in_row - 1) as f32 / 2.0) * 0.66 / distance);
        let face = spoke.block(vec2(-distance, 0.0), vec2(0.54, 0.38)).rounded(0.06 * space.unit);
        let color = Color::from(content.cards[card].color);
        canvas.draw(face.fill(color.times(0.8)).stroke(0.06 * space.unit, Color::BACKGROUND));
    }
}

/// A row from the left of `area`, squeezed if it must be.
pub(crate) fn draw_card_row(
    canvas: &mut Canvas,
    content: &Content,
    cards: CardStack,
    mut area: Rect,
) {
    let height = area.height();
    let pitch = (area.width() / cards.count() as f32).min(0.9 * height);
    for card in cards.iter() {
        let face = Rect::centered(area.cut_left(pitch).center(), vec2(0.78 * pitch, height));
        canvas
            .draw(Shape::rect(face).rounded(0.15 * height).fill(content.cards[card].color.into()));
    }
}

/// One bar for each round that wins the match, lit for those that have been won.
pub(crate) fn draw_round_bars(
    canvas: &mut Canvas,
    [won, first_to]: [u8; 2],
    mut area: Rect,
    color: Color,
) {
    let pitch = area.width() / f32::from(first_to);
    for round in 0..first_to {
        let bar = area.cut_left(pitch).inset((0.1 * pitch).min(2.0), 0.0);
        let fill = if round < won { color } else { Color::MUTED.alpha(0.25) };
        canvas.draw(Shape::rect(bar).rounded(bar.height()).fill(fill));
    }
}

/// It is two units wide.
pub(crate) fn draw_crown(canvas: &mut Canvas, space: LocalSpace) {
    let gold = Color::GOLD;
    canvas.draw(space.block(vec2(0.0, -0.4), vec2(1.7, 0.45)).fill(gold));
    for (root, tip) in [(-0.55, vec2(-0.95, 0.6)), (0.0, vec2(0.0, 0.85)), (0.55, vec2(0.95, 0.6))]
    {
        canvas.draw(space.line(vec2(root, -0.25), tip, 0.6).taper(1.0, 0.25).fill(gold));
    }
}

/// A shot's newest cards, along its `trail`.
pub(crate) fn draw_card_sparks(
    canvas: &mut Canvas,
    content: &Content,
    cards: CardStack,
    trail: &[Vec2],
    meter: f32,
) {
    const SHOWN: usize = 3;
    let &[head, behind, ..] = trail else { return };
    for (index, card) in cards.iter().rev().take(SHOWN).enumerate() {
        let back = (0.7 + 0.4 * index as f32) * meter;
        if back < head.distance(behind) {
            let spark = Shape::polygon(head.move_towards(behind, back), 0.15 * meter, 4);
            canvas.draw(spark.fill(Color::from(content.cards[card].color).times(1.2)));
        }
    }
}
