//! Swings, draws and throws on an orb. They follow the timelines that the rules do.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bankshot_content::{Content, MeleeSwing, Weapon, WeaponKind};
use bankshot_gfx::{Canvas, Color, Shape};
use bankshot_rules::{ActionKind, ActionPhase, Orb};
use glam::{Vec2, vec2};

use crate::{LocalSpace, OrbFigure, WeaponOffset, draw_arrow};

/// How far round a throw is wound, in radians.
const BACKSWING: f32 = 0.7 * PI;
/// The share of a recovery for which a swing's streak lingers.
const AFTERGLOW: f32 = 0.6;

/// Where an orb's weapon is, in the action that it is playing.
pub(crate) fn weapon_offset(orb: &Orb, content: &Content) -> WeaponOffset {
    let Some((playing, timeline)) = orb.playing(content) else { return WeaponOffset::default() };
    // A value for the start of each part of the timeline after the first; it ends where it began.
    let keyed = |wound: f32, spent: f32| match playing.beat(timeline) {
        ActionPhase::WindUp(share) => wound * share,
        ActionPhase::Active(share) => wound + (spent - wound) * ease_out(share),
        ActionPhase::Recovery(share) => spent * (1.0 - share * share),
    };
    match (playing.action_kind, playing.action_kind.swing(&content.weapons[orb.weapon])) {
        (ActionKind::Lunge, _) => WeaponOffset { turn: 0.0, push: keyed(-0.6, 0.7) },
        (_, Some(swing)) => {
            WeaponOffset { turn: keyed(half_arc(swing), -half_arc(swing)), push: 0.0 }
        }
        (ActionKind::Throw, _) => WeaponOffset { turn: keyed(BACKSWING, -0.3), push: 0.0 },
        (ActionKind::Swap, _) => WeaponOffset { turn: 0.0, push: keyed(-1.2, -1.2) },
        _ => WeaponOffset::default(),
    }
}

fn ease_out(share: f32) -> f32 {
    1.0 - (1.0 - share).powi(2)
}

fn half_arc(swing: &MeleeSwing) -> f32 {
    swing.arc_degrees.to_radians() / 2.0
}

/// Draws what the weapon's own shape does not show: a blade's streak, a bow's string, a stasis.
pub(crate) fn draw(canvas: &mut Canvas, orb: &Orb, figure: OrbFigure<'_>, space: LocalSpace) {
    let OrbFigure { content, weapon, .. } = figure;
    // From here on, lengths are meters.
    let space = LocalSpace { unit: space.unit / content.tuning.orb.radius, ..space };
    draw_streak(canvas, orb, figure, space);
    if let WeaponKind::Charged(_) = weapon.kind {
        draw_string(canvas, orb, figure, space);
    }
    if orb.slowed.is_running() {
        draw_stasis(canvas, orb, content, space);
    }
}

/// The part of its sector that a swing has covered, which is exactly where it cuts.
fn draw_streak(canvas: &mut Canvas, orb: &Orb, figure: OrbFigure<'_>, space: LocalSpace) {
    let OrbFigure { content, weapon, color, .. } = figure;
    let Some((playing, timeline)) = orb.playing(content) else { return };
    let Some(swing) = playing.action_kind.swing(weapon) else { return };
    let (swept, opacity) = match playing.beat(timeline) {
        ActionPhase::WindUp(_) => return,
        ActionPhase::Active(share) => (0.35 + 0.65 * ease_out(share), 1.0),
        ActionPhase::Recovery(share) => (1.0, (1.0 - share / AFTERGLOW).max(0.0)),
    };
    let start = space.facing.to_angle() - half_arc(swing);
    let sweep = 2.0 * half_arc(swing) * swept;
    canvas.light(space.center, 2.0 * swing.reach * space.unit, color.alpha(0.6 * opacity));
    let rings = [
        (0.97, 0.05, color.pale(0.7).times(1.7)),
        (0.86, 0.16, color.times(0.6)),
        (0.68, 0.22, color.times(0.2)),
    ];
    for (radius, width, color) in rings {
        let [radius, width] = [radius, width].map(|share| share * swing.reach * space.unit);
        let arc = Shape::arc(space.center, radius, width, start, sweep);
        canvas.draw(arc.fill(color.alpha(opacity)).additive());
    }
}

fn draw_string(canvas: &mut Canvas, orb: &Orb, figure: OrbFigure<'_>, space: LocalSpace) {
    let OrbFigure { content, weapon, color, .. } = figure;
    let tips = weapon.shape.iter().map(|&(at, size)| at + size * vec2(0.0, 0.5));
    let tip = tips.max_by(|a, b| a.y.total_cmp(&b.y)).unwrap_or_default();
    let charge = orb.charge(content);
    let nock = vec2(tip.x - 0.6 * charge.unwrap_or(0.0), 0.0);
    space.path(canvas, &[tip, nock, tip * vec2(1.0, -1.0)], 0.03, Color::WHITE.alpha(0.8));
    let Some(charge) = charge else { return };
    let color = if charge < 1.0 { color.pale(0.3) } else { color.pale(0.7).times(1.8) };
    draw_arrow(canvas, LocalSpace { center: space.point(nock + Vec2::X), ..space }, color);
    let radius = 1.55 * space.unit;
    let spread = 0.5 * charge;
    let start = space.facing.to_angle() - spread;
    let gauge = Shape::arc(space.center, radius, 0.07 * space.unit, start, 2.0 * spread);
    canvas.draw(gauge.fill(color));
}

/// A dial that runs down.
fn draw_stasis(canvas: &mut Canvas, orb: &Orb, content: &Content, space: LocalSpace) {
    let slowing = |weapon: &Weapon| Some((weapon.kind.throwable()?.slows?, weapon.color));
    let mut causes = content.weapons.iter().filter_map(|(_, weapon)| slowing(weapon));
    let scale = orb.time_scale.factor();
    let cause = causes.find(|(slowing, _)| (slowing.time_scale - scale).abs() < 0.001);
    let Some((slowing, color)) = cause else { return };
    let color = Color::from(color);
    let radius = 2.3 * content.tuning.orb.radius * space.unit;
    canvas.draw(Shape::polygon(space.center, radius, 6).fill(color.alpha(0.2)).additive());
    let left = TAU * orb.slowed.share_of(slowing.ticks);
    let dial = Shape::arc(space.center, radius, 0.07 * space.unit, -FRAC_PI_2, left);
    canvas.draw(dial.fill(color.times(1.5)));
}
