//! Swings, draws and throws on an orb. They follow the timelines that the rules do.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bankshot_content::{Content, Swing, Weapon, WeaponKind};
use bankshot_gfx::{Canvas, Color, Shape};
use bankshot_rules::{Beat, Deed, Orb};
use glam::{Vec2, vec2};

use crate::figures::{Grip, Pen, draw_arrow};

/// How far round a throw is wound, in radians.
const BACKSWING: f32 = 0.7 * PI;
/// The share of a recovery for which a swing's streak lingers.
const AFTERGLOW: f32 = 0.6;

/// Where an orb's weapon is, in the action that it is playing.
pub(super) fn grip(orb: &Orb, content: &Content) -> Grip {
    let Some((playing, timeline)) = orb.playing(content) else { return Grip::default() };
    // A value for the start of each part of the timeline after the first; it ends where it began.
    let keyed = |wound: f32, spent: f32| match playing.beat(timeline) {
        Beat::WindUp(share) => wound * share,
        Beat::Active(share) => wound + (spent - wound) * ease_out(share),
        Beat::Recovery(share) => spent * (1.0 - share * share),
    };
    match (playing.deed, playing.deed.swing(&content.weapons[orb.weapon])) {
        (Deed::Lunge, _) => Grip { turn: 0.0, push: keyed(-0.6, 0.7) },
        (_, Some(swing)) => Grip { turn: keyed(half_arc(swing), -half_arc(swing)), push: 0.0 },
        (Deed::Throw, _) => Grip { turn: keyed(BACKSWING, -0.3), push: 0.0 },
        (Deed::Swap, _) => Grip { turn: 0.0, push: keyed(-1.2, -1.2) },
        _ => Grip::default(),
    }
}

fn ease_out(share: f32) -> f32 {
    1.0 - (1.0 - share).powi(2)
}

fn half_arc(swing: &Swing) -> f32 {
    swing.arc_degrees.to_radians() / 2.0
}

/// Draws what the weapon's own shape does not show: a blade's streak, a bow's string, a stasis.
pub(super) fn draw(canvas: &mut Canvas, orb: &Orb, content: &Content, pen: Pen, color: Color) {
    // From here on, lengths are meters.
    let pen = Pen { unit: pen.unit / content.tuning.orb.radius, ..pen };
    let weapon = &content.weapons[orb.weapon];
    if let Some((playing, timeline)) = orb.playing(content)
        && let Some(swing) = playing.deed.swing(weapon)
    {
        draw_streak(canvas, swing, playing.beat(timeline), pen, color);
    }
    if let WeaponKind::Charged(_) = weapon.kind {
        let tip = weapon.shape.iter().map(|&(at, size)| at + size * vec2(0.0, 0.5));
        let tip = tip.max_by(|a, b| a.y.total_cmp(&b.y)).unwrap_or_default();
        draw_string(canvas, tip, orb.charge(content), pen, color);
    }
    if orb.slowed.is_running() {
        draw_stasis(canvas, orb, content, pen);
    }
}

/// The part of its sector that a swing has covered, which is exactly where it cuts.
fn draw_streak(canvas: &mut Canvas, swing: &Swing, beat: Beat, pen: Pen, color: Color) {
    let (swept, opacity) = match beat {
        Beat::WindUp(_) => return,
        Beat::Active(share) => (0.35 + 0.65 * ease_out(share), 1.0),
        Beat::Recovery(share) => (1.0, (1.0 - share / AFTERGLOW).max(0.0)),
    };
    let (start, sweep) = (pen.facing.to_angle() - half_arc(swing), 2.0 * half_arc(swing) * swept);
    canvas.light(pen.center, 2.0 * swing.reach * pen.unit, color.alpha(0.6 * opacity));
    let rings = [
        (0.97, 0.05, color.pale(0.7).times(1.7)),
        (0.86, 0.16, color.times(0.6)),
        (0.68, 0.22, color.times(0.2)),
    ];
    for (radius, width, color) in rings {
        let [radius, width] = [radius, width].map(|share| share * swing.reach * pen.unit);
        canvas.draw(
            Shape::arc(pen.center, radius, width, start, sweep)
                .fill(color.alpha(opacity))
                .additive(),
        );
    }
}

fn draw_string(canvas: &mut Canvas, tip: Vec2, charge: Option<f32>, pen: Pen, color: Color) {
    let nock = vec2(tip.x - 0.6 * charge.unwrap_or(0.0), 0.0);
    pen.path(canvas, &[tip, nock, tip * vec2(1.0, -1.0)], 0.03, Color::WHITE.alpha(0.8));
    let Some(charge) = charge else { return };
    let color = if charge < 1.0 { color.pale(0.3) } else { color.pale(0.7).times(1.8) };
    draw_arrow(canvas, Pen { center: pen.point(nock + Vec2::X), ..pen }, color);
    let (radius, spread) = (1.55 * pen.unit, 0.5 * charge);
    let gauge = Shape::arc(
        pen.center,
        radius,
        0.07 * pen.unit,
        pen.facing.to_angle() - spread,
        2.0 * spread,
    );
    canvas.draw(gauge.fill(color));
}

/// A dial that runs down.
fn draw_stasis(canvas: &mut Canvas, orb: &Orb, content: &Content, pen: Pen) {
    let slowing = |weapon: &Weapon| Some((weapon.kind.throwable()?.slows?, weapon.color));
    let mut causes = content.weapons.iter().filter_map(|(_, weapon)| slowing(weapon));
    let Some((slowing, color)) =
        causes.find(|it| (it.0.time_scale - orb.time_scale.factor()).abs() < 0.001)
    else {
        return;
    };
    let (color, radius) = (Color::from(color), 2.3 * content.tuning.orb.radius * pen.unit);
    canvas.draw(Shape::polygon(pen.center, radius, 6).fill(color.alpha(0.2)).additive());
    let left = TAU * orb.slowed.share_of(slowing.ticks);
    canvas.draw(
        Shape::arc(pen.center, radius, 0.07 * pen.unit, -FRAC_PI_2, left).fill(color.times(1.5)),
    );
}
