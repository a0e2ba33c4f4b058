//! Orbs in play, with all that can be read on and around them.

use std::f32::consts::TAU;

use bankshot_client::View;
use bankshot_content::{MAX_SEATS, Weapon};
use bankshot_gfx::{Canvas, Color, Rect, Shape};
use bankshot_rules::{Orb, PlayerId};
use glam::{Vec2, vec2};

use super::{
    arms,
    couch::{TAG_SIZE, draw_tag},
};
use crate::{
    OrbLook,
    camera::{Camera, flip},
    cast,
    effects::Effects,
    figures::{
        Pen, Pose, draw_orb_body, draw_orb_halo, draw_orb_wake, draw_power_ups, timed_power_ups,
    },
    hud::{LOW_HEALTH, Layout},
};

// Distances from an orb's center, in its radii.
const PIP_ORBIT: f32 = 1.6;
const SHIELD: f32 = 2.0;
const BRACKETS: f32 = 1.95;

/// An orb that is in the arena, placed on screen.
pub(super) struct Placed<'a> {
    orb: &'a Orb,
    look: OrbLook,
    color: Color,
    pen: Pen,
    is_mine: bool,
    /// On a shared screen, whose of ours it is.
    tag: Option<String>,
}

/// Every living orb, with your own last so that nothing covers it.
pub(super) fn place(view: &View, camera: Camera) -> Vec<Placed<'_>> {
    let content = view.content();
    let living = view.orbs.iter().take(MAX_SEATS).filter(|orb| orb.is_alive());
    let mut placed: Vec<_> = living
        .filter_map(|orb| {
            let look = OrbLook::of(view.room.anyone(orb.player)?);
            let pen = Pen {
                center: camera.point(orb.position),
                facing: flip(orb.aim.direction()),
                unit: camera.length(content.tuning.orb.radius),
            };
            Some(Placed {
                orb,
                look,
                color: look.color(content),
                pen,
                is_mine: view.is_local(orb.player),
                tag: cast::tag_of(view, orb.player),
            })
        })
        .collect();
    placed.sort_by_key(|placed| placed.is_mine);
    placed
}

impl Placed<'_> {
    pub(super) fn center(&self) -> Vec2 {
        self.pen.center
    }

    /// Whose name goes beside it. Your own has a marker instead.
    pub(super) fn named(&self) -> Option<PlayerId> {
        (!self.is_mine).then_some(self.orb.player)
    }

    /// The room that the orb takes with its pips, its marker, and what is shown beneath it.
    pub(super) fn room(&self, view: &View, scale: f32) -> Rect {
        let (content, unit) = (view.content(), self.pen.unit);
        let mut room = Rect::centered(self.pen.center, Vec2::splat(2.0 * SHIELD * unit));
        if self.is_mine {
            room.min.y -= 20.0 * scale;
        }
        if self.orb.health < content.tuning.orb.health {
            room.max.y += 0.45 * unit + 3.0 * scale;
        }
        if timed_power_ups(content, self.orb).next().is_some() {
            room.max.y += 0.45 * unit + 14.0 * scale;
        }
        room
    }

    /// The light around the orb, which goes beneath everything that moves.
    pub(super) fn draw_halo(&self, canvas: &mut Canvas, view: &View) {
        let Self { orb, color, pen, .. } = *self;
        let (content, meter) = (view.content(), pen.unit / view.content().tuning.orb.radius);
        canvas.light(pen.center, if self.is_mine { 8.0 } else { 5.0 } * pen.unit, color.alpha(0.5));
        canvas.wave(pen.center, 0.0, 4.5 * pen.unit, -content.effects.floor.orb_pull * meter);
        draw_orb_halo(canvas, pen, color);
        let wake = cast::performer(view, orb.player).wake(orb.velocity) * meter;
        draw_orb_wake(canvas, pen, pen.center + wake, color);
    }

    /// `turn` is an angle that grows steadily.
    pub(super) fn draw_body(&self, canvas: &mut Canvas, view: &View, effects: &Effects, turn: f32) {
        let Self { orb, look, pen, .. } = *self;
        let content = view.content();
        let weapon = &content.weapons[orb.weapon];
        let shade = orb.kit.filter(|kit| view.stage.mode().shades.contains(kit));
        let pose = Pose {
            grip: arms::grip(orb, content),
            shade: shade.map(|kit| content.kits[kit].color.into()),
            ..effects.pose(cast::performer(view, orb.player), orb.velocity)
        };
        let is_ghostly = orb.protection.is_running() || view.room.is_away(orb.player);
        canvas.faded(if is_ghostly { 0.75 } else { 1.0 }, |canvas| {
            draw_orb_body(canvas, content, look, weapon, pen, pose);
            arms::draw(canvas, orb, content, pen, self.color);
            self.draw_pips(canvas, weapon, turn);
        });

        let ice = Color::SHIELD;
        if orb.shield > 0 {
            let bubble = pen.circle(Vec2::ZERO, SHIELD).fill(ice.alpha(0.06)).additive();
            canvas.draw(bubble.stroke(0.1 * pen.unit, ice).glow(0.35 * pen.unit, ice.times(0.25)));
        }
        if orb.protection.is_running() {
            let left = orb.protection.share_of(content.tuning.timing.protection);
            for dash in 0..10 {
                let at = |along: f32| {
                    SHIELD * Vec2::from_angle(TAU * (dash as f32 + along) / 10.0 - turn)
                };
                let dash = Pen::upright(pen.center, pen.unit).line(at(0.0), at(0.6 * left), 0.1);
                canvas.draw(dash.fill(ice));
            }
        }
    }

    fn draw_pips(&self, canvas: &mut Canvas, weapon: &Weapon, turn: f32) {
        let magazine = self.orb.magazine;
        let loaded = f32::from(magazine.rounds) + magazine.reload_progress(weapon);
        let step = (TAU / f32::from(weapon.rounds)).min(0.62);
        let pen = Pen::upright(self.pen.center, self.pen.unit);
        for round in 0..weapon.rounds.min(loaded.ceil() as u8) {
            let center = PIP_ORBIT * Vec2::from_angle(turn - step * f32::from(round));
            let (radius, grown) = ((0.6 * step).min(0.21), loaded - f32::from(round));
            canvas.draw(if grown >= 1.0 {
                pen.circle(center, radius).fill(self.color.pale(0.2).times(1.3))
            } else {
                pen.circle(center, radius * (0.25 + 0.65 * grown)).fill(self.color.alpha(0.75))
            });
        }
    }

    /// Your marker, health and power-ups, which stay upright and out of the bloom.
    pub(super) fn draw_labels(&self, canvas: &mut Canvas, view: &View, layout: &Layout) {
        let Self { orb, color, pen: Pen { center, unit, .. }, .. } = *self;
        let (content, scale) = (view.content(), layout.scale);
        let pen = Pen::upright(center, unit);
        let above = center - Vec2::Y * (2.1 * unit + 9.0 * scale);
        if self.is_mine {
            self.draw_own_marker(canvas, above, scale);
        }

        let mut below = pen.point(vec2(0.0, -2.45));
        let health = f32::from(orb.health) / f32::from(content.tuning.orb.health);
        if health < 1.0 {
            let bar = Rect::centered(below, vec2(2.6 * unit, 4.0 * scale));
            let color = if health < LOW_HEALTH { Color::DANGER } else { color.pale(0.3) };
            canvas.draw(Shape::rect(bar).rounded(unit).fill(Color::PANEL.mix(color, 0.22)));
            let left = Rect { max: bar.at(health, 1.0), ..bar };
            canvas.draw(Shape::rect(left).rounded(unit).fill(color));
            below.y += 6.0 * scale;
        }
        let (radius, count) = (7.5 * scale, timed_power_ups(content, orb).count() as f32);
        let first = below + vec2(-1.3 * (count - 1.0), 0.7) * radius;
        draw_power_ups(canvas, content, orb, first, radius);
    }

    /// White brackets and a pointer: nothing else in the arena is square and white.
    fn draw_own_marker(&self, canvas: &mut Canvas, above: Vec2, scale: f32) {
        let pen = Pen::upright(self.pen.center, self.pen.unit);
        // A dark copy beneath keeps them clear of any glare.
        for (width, color) in [(6.0, Color::BACKGROUND.alpha(0.85)), (2.6, Color::WHITE)] {
            for corner in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)].map(Vec2::from) {
                let bracket =
                    [vec2(0.58, 1.0), Vec2::ONE, vec2(1.0, 0.58)].map(|p| p * corner * BRACKETS);
                pen.path(canvas, &bracket, width * scale / pen.unit, color);
            }
        }
        if let Some(tag) = &self.tag {
            return draw_tag(canvas, tag, above - Vec2::Y * 2.0 * scale, scale);
        }
        let pointer = Shape::polygon(above, 11.0 * scale, 3).pointing(Vec2::Y).fill(Color::WHITE);
        canvas.draw(pointer.stroke(2.0 * scale, Color::BACKGROUND));
    }

    /// Points from the edge of `viewport` to an orb that lies outside it.
    pub(super) fn draw_edge_marker(&self, canvas: &mut Canvas, viewport: Rect, scale: f32) {
        let offset = self.pen.center - viewport.center();
        let room = viewport.inset(14.0 * scale, 14.0 * scale).size() / 2.0;
        let center = viewport.center() + offset * (room / offset.abs()).min_element();
        let pen = Pen { center, facing: offset.normalize_or(Vec2::X), unit: 7.0 * scale };
        pen.path(canvas, &[vec2(-0.2, 1.0), vec2(1.0, 0.0), vec2(-0.2, -1.0)], 0.4, self.color);
        canvas.draw(pen.circle(vec2(-0.8, 0.0), 0.45).fill(self.color));
        if let Some(tag) = &self.tag {
            draw_tag(canvas, tag, center - pen.facing * 0.9 * TAG_SIZE.x * scale, scale);
        }
    }
}
