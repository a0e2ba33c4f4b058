//! Icons for power-ups and weapons.

use std::f32::consts::{FRAC_PI_2, TAU};

use bankshot_content::{Content, Item, PowerUpEffect, Stat, Weapon, WeaponKind};
use bankshot_gfx::{Canvas, Color, Shape};
use bankshot_rules::{ModifierSource, Orb};
use bankshot_ui::tr_content;
use glam::{Vec2, vec2};

use super::draw_arrow;
use crate::LocalSpace;

const STROKE: f32 = 0.26;

pub(crate) fn item_color(content: &Content, item: Item) -> Color {
    match item {
        Item::PowerUp(id) => content.power_ups[id].color.into(),
        Item::Weapon(id) => content.weapons[id].color.into(),
    }
}

/// In the player's language.
pub(crate) fn item_name(content: &Content, item: Item) -> String {
    match item {
        Item::PowerUp(id) => tr_content!(content.power_ups[id], name),
        Item::Weapon(id) => tr_content!(content.weapons[id], name),
    }
}

/// Draws the icon of a power-up or weapon within one unit of the center of `at`.
pub(crate) fn draw_item_icon(canvas: &mut Canvas, content: &Content, item: Item, at: LocalSpace) {
    let color = item_color(content, item).pale(0.45).times(1.15);
    match item {
        Item::PowerUp(id) => draw_boost(canvas, content.power_ups[id].boost, at, color),
        Item::Weapon(id) => draw_weapon(canvas, &content.weapons[id], at, color),
    }
}

pub(crate) fn draw_boost(
    canvas: &mut Canvas,
    boost: PowerUpEffect,
    space: LocalSpace,
    color: Color,
) {
    match boost {
        PowerUpEffect::Health { .. } => {
            for size in [vec2(1.6, 0.5), vec2(0.5, 1.6)] {
                canvas.draw(space.block(Vec2::ZERO, size).fill(color));
            }
        }
        PowerUpEffect::Shield { .. } => {
            let crest = [
                (0.0, 0.8),
                (0.66, 0.55),
                (0.55, -0.3),
                (0.0, -0.85),
                (-0.55, -0.3),
                (-0.66, 0.55),
                (0.0, 0.8),
            ];
            space.path(canvas, &crest.map(Vec2::from), STROKE, color);
        }
        PowerUpEffect::Timed { stat: Stat::Speed, .. } => {
            for x in [-0.65, 0.1] {
                let chevron = [vec2(x, 0.62), vec2(x + 0.6, 0.0), vec2(x, -0.62)];
                space.path(canvas, &chevron, STROKE, color);
            }
        }
        PowerUpEffect::Timed { stat: Stat::Bounces, .. } => {
            let bounce = [vec2(-0.7, 0.55), vec2(0.0, -0.4), vec2(0.6, 0.45)];
            space.path(canvas, &bounce, STROKE, color);
            space.path(canvas, &[vec2(-0.5, -0.75), vec2(0.5, -0.75)], STROKE * 0.7, color);
            canvas.draw(space.circle(vec2(0.6, 0.45), 0.27).fill(color));
        }
        PowerUpEffect::Timed { .. } => canvas
            .draw(Shape::star(space.center, 0.9 * space.unit, 0.4 * space.unit, 4).fill(color)),
    }
}

/// Draws the shape that an orb would hold, with a grip or an arrow, so a new weapon needs no icon of its own.
fn draw_weapon(canvas: &mut Canvas, weapon: &Weapon, space: LocalSpace, color: Color) {
    let corners =
        weapon.shape.iter().map(|&(center, size)| (center - size / 2.0, center + size / 2.0));
    let Some((min, max)) = corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else { return };
    let scale = (vec2(1.8, 1.3) / (max - min)).min_element();
    let is_gun = weapon.kind == WeaponKind::Firearm;
    let lift = vec2(0.0, if is_gun { 0.2 } else { 0.0 });
    for &(center, size) in &weapon.shape {
        let center = (center - min.midpoint(max)) * scale + lift;
        canvas.draw(space.block(center, size * scale * vec2(1.0, 0.9)).fill(color));
    }
    let back = (min.x - max.x) / 2.0 * scale;
    if is_gun {
        let stock = vec2(back + 0.32, 0.0);
        canvas.draw(space.line(stock, stock + vec2(-0.14, -0.6), 0.36).fill(color));
    } else if weapon.kind.flies() {
        let arrow =
            LocalSpace { center: space.point(Vec2::X * 0.9), unit: 1.7 * space.unit, ..space };
        draw_arrow(canvas, arrow, color);
    }
}

/// The timed power-ups that an orb has, each with the share of its time that is left.
pub(crate) fn timed_power_ups(content: &Content, orb: &Orb) -> impl Iterator<Item = (Item, f32)> {
    orb.modifiers.iter().filter_map(|modifier| {
        let ModifierSource::PowerUp(power_up) = modifier.source else { return None };
        let PowerUpEffect::Timed { ticks, .. } = content.power_ups[power_up].boost else {
            return None;
        };
        Some((Item::PowerUp(power_up), modifier.left.share_of(ticks)))
    })
}

/// Draws an orb's timed power-ups in a row from `at`, each in a ring that runs down.
pub(crate) fn draw_power_ups(canvas: &mut Canvas, content: &Content, orb: &Orb, at: LocalSpace) {
    let radius = at.unit;
    for (index, (item, left)) in timed_power_ups(content, orb).enumerate() {
        let center = at.center + Vec2::X * (2.6 * radius * index as f32);
        let ring = Shape::arc(center, radius, 0.2 * radius, -FRAC_PI_2, TAU * left);
        canvas.draw(ring.fill(item_color(content, item)));
        draw_item_icon(canvas, content, item, LocalSpace::upright(center, 0.62 * radius));
    }
}
