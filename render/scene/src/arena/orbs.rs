//! Orbs in play, with all that can be read on and around them.

use std::f32::consts::TAU;

use bankshot_client::View;
use bankshot_content::MAX_SEATS;
use bankshot_gfx::{Canvas, Color, Rect, Shape};
use bankshot_rules::Orb;
use glam::{Vec2, vec2};

use super::{couch, deflects, weapons};
use crate::{
    Camera, LocalSpace, OrbFigure, OrbPose, draw_card_fan, draw_crown, draw_power_ups,
    effects::ActiveEffects, hud::LOW_HEALTH, players, timed_power_ups,
};

// Distances from an orb's center, in its radii.
const PIP_ORBIT: f32 = 1.6;
const SHIELD: f32 = 2.0;
const BRACKETS: f32 = 1.95;

/// An orb that is in the arena, placed on screen.
pub(crate) struct OrbOnScreen<'a> {
    orb: &'a Orb,
    pub(super) view: &'a View,
    pub(super) figure: OrbFigure<'a>,
    space: LocalSpace,
    pub(super) is_mine: bool,
    /// On a shared screen, whose of ours it is.
    tag: Option<String>,
}

/// Every living orb, with your own last so that nothing covers it.
pub(crate) fn place(view: &View, camera: Camera) -> Vec<OrbOnScreen<'_>> {
    let content = view.content();
    let living = view.orbs.iter().take(MAX_SEATS).filter(|orb| orb.is_alive());
    let mut placed = Vec::new();
    for orb in living.filter(|orb| view.room.anyone(orb.player).is_some()) {
        let weapon = &content.weapons[orb.weapon];
        placed.push(OrbOnScreen {
            orb,
            view,
            figure: OrbFigure { weapon, ..OrbFigure::of(view, orb.player) },
            space: camera.space(orb.position, orb.aim.direction(), content.tuning.orb.radius),
            is_mine: view.is_local(orb.player),
            tag: players::tag_of(view, orb.player),
        });
    }
    placed.sort_by_key(|placed| placed.is_mine);
    placed
}

impl OrbOnScreen<'_> {
    pub(crate) fn center(&self) -> Vec2 {
        self.space.center
    }

    /// The room that the orb takes with its pips, its marker, and what is shown beneath it.
    pub(crate) fn bounds(&self, scale: f32) -> Rect {
        let content = self.view.content();
        let unit = self.space.unit;
        let mut room = Rect::centered(self.space.center, Vec2::splat(2.0 * SHIELD * unit));
        if self.is_mine {
            room.min.y -= 20.0 * scale;
        }
        if players::wears_crown(self.view, self.orb.player) {
            room.min.y -= 16.0 * scale;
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
    pub(crate) fn draw_halo(&self, canvas: &mut Canvas) {
        let light_radii = if self.is_mine { 8.0 } else { 5.0 };
        canvas.light(self.center(), light_radii * self.space.unit, self.figure.color.alpha(0.5));
        self.figure.draw_glow(canvas, self.space, self.orb.velocity);
    }

    /// `turn` is an angle that grows steadily.
    pub(crate) fn draw_body(&self, canvas: &mut Canvas, effects: &ActiveEffects, turn: f32) {
        let Self { orb, view, figure, space, .. } = *self;
        let content = view.content();
        let shade = orb.kit().filter(|kit| view.stage.mode().shades.contains(kit));
        let pose = OrbPose {
            weapon_offset: weapons::weapon_offset(orb, content),
            shade: shade.map(|kit| content.kits[kit].color.into()),
            ..effects.pose(figure, orb.velocity)
        };
        let is_translucent = orb.protection.is_running() || view.room.is_away(orb.player);
        canvas.faded(if is_translucent { 0.75 } else { 1.0 }, |canvas| {
            draw_card_fan(canvas, content, orb.modifiers.cards, space);
            figure.draw_body(canvas, space, pose);
            weapons::draw(canvas, orb, figure, space);
            self.draw_pips(canvas, turn);
            if view.stage.settings.deflect {
                deflects::draw(canvas, orb, content, space, figure.color);
            }
        });

        let ice = Color::SHIELD;
        if orb.shield > 0 {
            let bubble = space.circle(Vec2::ZERO, SHIELD).fill(ice.alpha(0.06)).additive();
            let bubble = bubble.stroke(0.1 * space.unit, ice);
            canvas.draw(bubble.glow(0.35 * space.unit, ice.times(0.25)));
        }
        if orb.protection.is_running() {
            let left = orb.protection.share_of(content.tuning.timing.protection);
            let upright = LocalSpace::upright(space.center, space.unit);
            for dash in 0..10 {
                let angle = |along: f32| TAU * (dash as f32 + along) / 10.0 - turn;
                let at = |along| SHIELD * Vec2::from_angle(angle(along));
                canvas.draw(upright.line(at(0.0), at(0.6 * left), 0.1).fill(ice));
            }
        }
    }

    fn draw_pips(&self, canvas: &mut Canvas, turn: f32) {
        let (color, weapon) = (self.figure.color, &*self.orb.weapon_stats(self.figure.content));
        let magazine = self.orb.magazine;
        let loaded = f32::from(magazine.rounds) + magazine.reload_progress(weapon);
        let step = (TAU / f32::from(weapon.rounds)).min(0.62);
        let space = LocalSpace::upright(self.space.center, self.space.unit);
        for round in 0..weapon.rounds.min(loaded.ceil() as u8) {
            let center = PIP_ORBIT * Vec2::from_angle(turn - step * f32::from(round));
            let radius = (0.6 * step).min(0.21);
            let grown = loaded - f32::from(round);
            canvas.draw(if grown >= 1.0 {
                space.circle(center, radius).fill(color.pale(0.2).times(1.3))
            } else {
                space.circle(center, radius * (0.25 + 0.65 * grown)).fill(color.alpha(0.75))
            });
        }
    }

    /// Your marker, health and power-ups, which stay upright and out of the bloom.
    pub(crate) fn draw_labels(&self, canvas: &mut Canvas, scale: f32) {
        let orb = self.orb;
        let OrbFigure { content, color, .. } = self.figure;
        let LocalSpace { center, unit, .. } = self.space;
        let space = LocalSpace::upright(center, unit);
        let above = center - Vec2::Y * (2.1 * unit + 9.0 * scale);
        if self.is_mine {
            self.draw_own_marker(canvas, above, scale);
        }
        if players::wears_crown(self.view, orb.player) {
            let rise = if self.is_mine { 20.0 } else { 0.0 } * scale;
            draw_crown(canvas, LocalSpace::upright(above - Vec2::Y * rise, 10.0 * scale));
        }

        let mut below = space.point(vec2(0.0, -2.45));
        let health = f32::from(orb.health) / f32::from(content.tuning.orb.health);
        if health < 1.0 {
            let bar = Rect::centered(below, vec2(2.6 * unit, 4.0 * scale));
            let color = if health < LOW_HEALTH { Color::DANGER } else { color.pale(0.3) };
            canvas.draw(Shape::rect(bar).rounded(unit).fill(Color::PANEL.mix(color, 0.22)));
            let left = Rect { max: bar.at(health, 1.0), ..bar };
            canvas.draw(Shape::rect(left).rounded(unit).fill(color));
            below.y += 6.0 * scale;
        }
        let radius = 7.5 * scale;
        let count = timed_power_ups(content, orb).count() as f32;
        let first = below + vec2(-1.3 * (count - 1.0), 0.7) * radius;
        draw_power_ups(canvas, content, orb, LocalSpace::upright(first, radius));
    }

    /// White brackets and a pointer: nothing else in the arena is square and white.
    fn draw_own_marker(&self, canvas: &mut Canvas, above: Vec2, scale: f32) {
        let space = LocalSpace::upright(self.space.center, self.space.unit);
        // A dark copy beneath keeps them clear of any glare.
        for (width, color) in [(6.0, Color::BACKGROUND.alpha(0.85)), (2.6, Color::WHITE)] {
            for corner in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)].map(Vec2::from) {
                let bracket =
                    [vec2(0.58, 1.0), Vec2::ONE, vec2(1.0, 0.58)].map(|p| p * corner * BRACKETS);
                space.path(canvas, &bracket, width * scale / space.unit, color);
            }
        }
        if let Some(tag) = &self.tag {
            return couch::draw_tag(canvas, tag, above - Vec2::Y * 2.0 * scale, scale);
        }
        let pointer = Shape::polygon(above, 11.0 * scale, 3).pointing(Vec2::Y).fill(Color::WHITE);
        canvas.draw(pointer.stroke(2.0 * scale, Color::BACKGROUND));
    }

    /// Points from the edge of `viewport` to an orb that lies outside it.
    pub(crate) fn draw_edge_marker(&self, canvas: &mut Canvas, viewport: Rect, scale: f32) {
        let color = self.figure.color;
        let offset = self.space.center - viewport.center();
        let room = viewport.inset(14.0 * scale, 14.0 * scale).size() / 2.0;
        let center = viewport.center() + offset * (room / offset.abs()).min_element();
        let space = LocalSpace { center, facing: offset.normalize_or(Vec2::X), unit: 7.0 * scale };
        space.path(canvas, &[vec2(-0.2, 1.0), vec2(1.0, 0.0), vec2(-0.2, -1.0)], 0.4, color);
        canvas.draw(space.circle(vec2(-0.8, 0.0), 0.45).fill(color));
        if let Some(tag) = &self.tag {
            let behind = center - space.facing * 0.9 * couch::TAG_SIZE.x * scale;
            couch::draw_tag(canvas, tag, behind, scale);
        }
    }
}
