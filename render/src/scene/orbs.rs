//! Orbs in play, with all that can be read on and around them.

use std::f32::consts::TAU;

use bankshot_client::View;
use bankshot_content::{MAX_SEATS, Weapon};
use bankshot_rules::Orb;
use glam::{Vec2, vec2};

use crate::{
    Canvas, Color, OrbLook, Rect, Shape, TextStyle,
    camera::{Camera, flip},
    cast,
    effects::Effects,
    figures::{Pen, draw_orb_body, draw_orb_halo, draw_power_ups, timed_power_ups},
    hud::Layout,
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
                is_mine: orb.player == view.me,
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

    /// The light around the orb, which goes beneath everything that moves.
    pub(super) fn draw_halo(&self, canvas: &mut Canvas, view: &View) {
        let Self { orb, color, pen, .. } = *self;
        canvas.light(pen.center, if self.is_mine { 7.0 } else { 5.0 } * pen.unit, color.alpha(0.5));
        draw_orb_halo(canvas, pen, color);

        let pace = (orb.velocity / view.content().tuning.orb.top_speed).clamp_length_max(1.6);
        if pace.length() > 0.2 {
            let tail = pen.center - flip(pace) * pace.length() * 2.8 * pen.unit;
            let wake = Shape::line(pen.center, tail, 0.5 * pen.unit).taper(1.0, 0.0).fade(1.0, 0.0);
            canvas.draw(wake.fill(color.times(0.45)).glow(pen.unit, color.times(0.4)).additive());
        }
    }

    /// `turn` is an angle that grows steadily.
    pub(super) fn draw_body(&self, canvas: &mut Canvas, view: &View, effects: &Effects, turn: f32) {
        let Self { orb, look, pen, .. } = *self;
        let content = view.content();
        let weapon = &content.weapons[orb.weapon];
        let is_ghostly = orb.protection.is_running() || view.room.is_away(orb.player);
        canvas.faded(if is_ghostly { 0.75 } else { 1.0 }, |canvas| {
            draw_orb_body(canvas, content, look, weapon, pen, effects.pose(orb.player));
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

    /// The name, health and power-ups, which stay upright and out of the bloom.
    pub(super) fn draw_labels(&self, canvas: &mut Canvas, view: &View, layout: &Layout) {
        let Self { orb, color, pen: Pen { center, unit, .. }, .. } = *self;
        let (content, scale) = (view.content(), layout.scale);
        let pen = Pen::upright(center, unit);
        let above = center - Vec2::Y * (2.1 * unit + 9.0 * scale);
        if self.is_mine {
            self.draw_own_marker(canvas, above, scale);
        } else {
            let style = TextStyle::new(13.0 * scale).centered().ellipsis(110.0 * scale);
            let style = style.color(cast::ink_of(view, orb.player));
            // By the top wall a name would run into the HUD, so it moves underneath.
            let is_crowded = above.y < layout.viewport.min.y + 6.0 * scale;
            let anchor =
                if is_crowded { center + Vec2::Y * (2.45 * unit + 11.0 * scale) } else { above };
            canvas.shadowed_text(view.room.name_of(orb.player), anchor, style);
        }

        let mut below = pen.point(vec2(0.0, -2.45));
        let health = f32::from(orb.health) / f32::from(content.tuning.orb.health);
        if health < 1.0 {
            let bar = Rect::centered(below, vec2(2.6 * unit, 4.0 * scale));
            let color = if health < 0.4 { Color::DANGER } else { color.pale(0.3) };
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
        for corner in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)].map(Vec2::from) {
            let bracket =
                [vec2(0.68, 1.0), Vec2::ONE, vec2(1.0, 0.68)].map(|p| p * corner * BRACKETS);
            pen.path(canvas, &bracket, 2.0 * scale / pen.unit, Color::TEXT);
        }
        let pointer = Shape::polygon(above, 7.5 * scale, 3).pointing(Vec2::Y);
        canvas.draw(pointer.fill(Color::WHITE).glow(9.0 * scale, self.color.times(0.8)));
    }

    /// Points from the edge of `viewport` to an orb that lies outside it.
    pub(super) fn draw_edge_marker(&self, canvas: &mut Canvas, viewport: Rect, scale: f32) {
        let offset = self.pen.center - viewport.center();
        let room = viewport.inset(14.0 * scale, 14.0 * scale).size() / 2.0;
        let center = viewport.center() + offset * (room / offset.abs()).min_element();
        let pen = Pen { center, facing: offset.normalize_or(Vec2::X), unit: 7.0 * scale };
        pen.path(canvas, &[vec2(-0.2, 1.0), vec2(1.0, 0.0), vec2(-0.2, -1.0)], 0.4, self.color);
        canvas.draw(pen.circle(vec2(-0.8, 0.0), 0.45).fill(self.color));
    }
}
