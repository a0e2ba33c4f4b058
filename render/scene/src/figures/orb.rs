//! An orb's body, ornament and weapon.

use std::f32::consts::TAU;

use bankshot_client::View;
use bankshot_content::{Animations, Appearance, Content, Id, Ornament, Palette, Weapon};
use bankshot_gfx::{Canvas, Color, Rect, Shape};
use bankshot_rules::{Member, PlayerId, Team};
use glam::{Vec2, vec2};

use super::team_color;
use crate::{LocalSpace, flip};

const RIM: f32 = 0.17;
/// Knockback can throw an orb far faster than it can run, but stretches it only this much more.
const MAX_PACE: f32 = 1.6;
/// The body of everyone on the second team. The first team is round.
const DIAMOND: [Vec2; 4] = [vec2(1.22, 0.0), vec2(0.0, 1.22), vec2(-1.22, 0.0), vec2(0.0, -1.22)];

/// Everything that tells one orb from another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct OrbLook {
    pub appearance: Id<Appearance>,
    pub palette: Id<Palette>,
    /// A team's color and shape replace its own.
    pub team: Option<Team>,
}

impl OrbLook {
    pub fn of(member: &Member) -> Self {
        Self { appearance: member.appearance, palette: member.palette, team: member.team }
    }

    /// The color of the body, the name and the shots.
    pub fn color(self, content: &Content) -> Color {
        let own = content.palettes[self.palette].color.into();
        self.team.map_or(own, |team| team_color(content, team))
    }

    pub fn paint(self, content: &Content) -> OrbColors {
        let accent = content.palettes[self.palette].accent.into();
        OrbColors { color: self.color(content), accent }
    }

    pub(crate) fn outline(self, content: &Content) -> &[Vec2] {
        match self.team {
            None => &content.bodies[content.appearances[self.appearance].body].outline,
            Some(Team::First) => &[],
            Some(Team::Second) => &DIAMOND,
        }
    }
}

/// The color of a member's orb, name and shots: their team's if they have one, else their palette's.
pub fn member_color(content: &Content, member: &Member) -> Color {
    OrbLook::of(member).color(content)
}

/// A palette's colors, which need not have been saved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OrbColors {
    pub color: Color,
    pub accent: Color,
}

/// What an orb is doing at this moment.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct OrbPose {
    /// From 0 to 1, as is `recoil`.
    pub(crate) blink: f32,
    pub(crate) recoil: f32,
    /// How far the body is thrown back, in its radii.
    pub(crate) kick: f32,
    /// The way on screen that the body is drawn out, and by what share of its length.
    pub(crate) stretch: Vec2,
    /// How far the body has turned from its weapon, in radians.
    pub(crate) spin: f32,
    pub(crate) weapon_offset: WeaponOffset,
    /// What fills the body in Portals.
    pub(crate) shade: Option<Color>,
}

/// Where the weapon is, from where it rests.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct WeaponOffset {
    /// To the orb's left, in radians.
    pub(crate) turn: f32,
    /// Outward, in the orb's radii.
    pub(crate) push: f32,
}

/// An orb, as far as drawing and animating it need to know.
#[derive(Clone, Copy)]
pub(crate) struct OrbFigure<'a> {
    pub(crate) content: &'a Content,
    pub(crate) player: PlayerId,
    pub(crate) look: OrbLook,
    pub(crate) weapon: &'a Weapon,
    pub(crate) color: Color,
    pub(crate) accent: Color,
}

impl<'a> OrbFigure<'a> {
    /// One that is nobody's and holds the usual weapon, as on a menu.
    pub(crate) fn new(content: &'a Content, look: OrbLook) -> Self {
        let OrbColors { color, accent } = look.paint(content);
        let weapon = &content.weapons[content.tuning.defaults.weapon];
        Self { content, player: PlayerId::default(), look, weapon, color, accent }
    }

    pub(crate) fn of(view: &'a View, player: PlayerId) -> Self {
        let look = view.room.anyone(player).map(OrbLook::of);
        let figure = Self { player, ..Self::new(view.content(), look.unwrap_or_default()) };
        if look.is_some() { figure } else { Self { color: Color::MUTED, ..figure } }
    }

    pub(crate) fn animations(self) -> Animations {
        self.content.effects.animations_of(&self.content.appearances[self.look.appearance])
    }

    /// Its velocity on screen, as a share of the top speed.
    pub(crate) fn pace(self, velocity: Vec2) -> Vec2 {
        flip(velocity / self.content.tuning.orb.top_speed).clamp_length_max(MAX_PACE)
    }

    /// Draws it at rest, with its halo. Its radius is the unit of `space`, here and below.
    pub(crate) fn draw(self, canvas: &mut Canvas, space: LocalSpace) {
        self.draw_halo(canvas, space);
        self.draw_body(canvas, space, OrbPose::default());
    }

    fn draw_halo(self, canvas: &mut Canvas, space: LocalSpace) {
        let halo = space.circle(Vec2::ZERO, 0.6).glow(2.8 * space.unit, self.color.times(0.58));
        canvas.draw(halo.fill(self.color.times(0.3)));
    }

    /// Draws its halo and its wake, and pulls the floor toward it.
    pub(crate) fn draw_glow(self, canvas: &mut Canvas, space: LocalSpace, velocity: Vec2) {
        let LocalSpace { center, unit, .. } = space;
        let meter = unit / self.content.tuning.orb.radius;
        canvas.wave(center, 0.0, 4.5 * unit, -self.content.effects.floor.orb_pull * meter);
        self.draw_halo(canvas, space);
        let pace = self.pace(velocity);
        let tail = center - pace * pace.length() * self.animations().motion.wake * meter;
        if tail.distance(center) > 0.5 * unit {
            let wake = Shape::line(center, tail, 0.5 * unit).taper(1.0, 0.0).fade(1.0, 0.0);
            let wake = wake.fill(self.color.times(0.45)).glow(unit, self.color.times(0.4));
            canvas.draw(wake.additive());
        }
    }

    pub(crate) fn draw_body(self, canvas: &mut Canvas, space: LocalSpace, pose: OrbPose) {
        let Self { content, look, weapon, .. } = self;
        let space = LocalSpace { center: space.point(vec2(-pose.kick, 0.0)), ..space };
        let color = self.color.pale(pose.blink);
        let accent = self.accent.mix(color, 0.3);

        let spun = space.turned(pose.spin);
        if let Some(ornament) = content.appearances[look.appearance].ornament {
            draw_ornament(canvas, ornament, spun, accent);
        }
        self.draw_hull(canvas, spun, pose);

        let radii_per_meter = content.tuning.orb.radius.recip();
        let hand = space.turned(pose.weapon_offset.turn);
        let push = vec2(pose.weapon_offset.push - 0.3 * pose.recoil, 0.0);
        for &(center, size) in &weapon.shape {
            let center = center * radii_per_meter + push;
            let part = hand.block(center, size * radii_per_meter).rounded(0.06 * space.unit);
            canvas.draw(part.fill(color.pale(0.8).times(1.1)));
        }
        if pose.shade.is_none() {
            let core = space.circle(Vec2::ZERO, 0.3).fill(accent.times(1.3));
            canvas.draw(core.glow(0.3 * space.unit, color.times(0.4)));
        }
    }

    /// Draws a polygon, or with no corners a circle. Stretching narrows it, so it keeps its area.
    fn draw_hull(self, canvas: &mut Canvas, space: LocalSpace, pose: OrbPose) {
        let corners = self.look.outline(self.content);
        let color = self.color.pale(pose.blink);
        let along = pose.stretch.normalize_or(Vec2::X);
        let longer = 1.0 + pose.stretch.length();
        let scale = vec2(longer, longer.recip());
        let round = |radius: f32| {
            let size = 2.0 * radius * space.unit * scale;
            Shape::rect(Rect::centered(space.center, size)).rounded(f32::MAX).pointing(along)
        };
        let rim = color.pale(0.08).times(1.3 + pose.blink);
        let hollow = match pose.shade {
            Some(shade) => shade.times(0.85).mix(color, pose.blink),
            None => color.times(0.16 + 0.8 * pose.blink),
        };
        if corners.is_empty() {
            let body = round(1.0 - RIM / 2.0).stroke(RIM * space.unit, rim);
            return canvas.draw(body.fill(hollow).glow(0.4 * space.unit, color.times(0.3)));
        }
        canvas.draw(round(inner_radius(corners) * 0.8).fill(hollow));
        let place = |corner: Vec2| {
            let offset = space.point(corner * (1.0 - RIM / 2.0)) - space.center;
            space.center + along.rotate(vec2(offset.dot(along), offset.dot(along.perp())) * scale)
        };
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            canvas.draw(Shape::line(place(from), place(to), RIM * space.unit).fill(rim));
        }
    }
}

/// The distance from the center to the nearest edge of a polygon.
fn inner_radius(corners: &[Vec2]) -> f32 {
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    let distances = edges.map(|(&from, &to)| {
        let along = -from.dot(to - from) / from.distance_squared(to).max(1e-6);
        from.lerp(to, along.clamp(0.0, 1.0)).length()
    });
    distances.fold(1.0, f32::min)
}

fn draw_ornament(canvas: &mut Canvas, ornament: Ornament, space: LocalSpace, color: Color) {
    let mut spike = |root: Vec2, tip: Vec2, width: f32| {
        canvas.draw(space.line(root, tip, width).taper(1.0, 0.15).fill(color));
    };
    match ornament {
        Ornament::Fins => {
            for side in [-1.0, 1.0] {
                spike(vec2(-0.1, 0.7 * side), vec2(-1.2, 1.3 * side), 0.3);
            }
        }
        Ornament::Horns => {
            for side in [-1.0, 1.0] {
                spike(vec2(0.4, 0.8 * side), vec2(1.3, 1.05 * side), 0.32);
            }
        }
        Ornament::Spikes => {
            for index in 1..8 {
                let outward = Vec2::from_angle(TAU * index as f32 / 8.0);
                spike(outward * 0.95, outward * 1.32, 0.26);
            }
        }
        Ornament::Tail => spike(vec2(-0.9, 0.0), vec2(-1.8, 0.0), 0.42),
        Ornament::Halo => {
            let start = space.facing.to_angle() + TAU * 0.14;
            let halo =
                Shape::arc(space.center, 1.25 * space.unit, 0.09 * space.unit, start, TAU * 0.72);
            canvas.draw(halo.fill(color));
        }
    }
}
