//! The replay of a match's last kill.

use bankshot_client::View;
use bankshot_content::WeaponKind;
use bankshot_gfx::{Canvas, Color, Shape};
use bankshot_rules::{FinalShot, Phase};
use glam::Vec2;

use super::bombs;
use crate::{Camera, OrbFigure, OrbLook, ShotHeadStyle, dots_along};

/// The shares of the phase at which the ghost shot leaves and lands.
const LEAVES: f32 = 0.2;
const LANDS: f32 = 0.7;

#[derive(Clone, Copy)]
pub(crate) struct FinalShotReplay<'a> {
    pub(crate) shot: &'a FinalShot,
    /// The share of the path that the ghost shot has covered.
    flown: f32,
    /// From 0 as it lands, to 1 at the end.
    afterward: f32,
}

impl<'a> FinalShotReplay<'a> {
    pub(crate) fn of(view: &'a View) -> Option<Self> {
        if view.room.phase != Phase::FinalShot {
            return None;
        }
        let shot = view.room.final_shot.as_ref()?;
        let progress = view.phase_age() / (view.phase_age() + view.seconds_left()?).max(1e-3);
        Some(Self::at(shot, progress))
    }

    /// `progress` runs from 0 to 1.
    pub(crate) fn at(shot: &'a FinalShot, progress: f32) -> Self {
        let flown = ((progress - LEAVES) / (LANDS - LEAVES)).clamp(0.0, 1.0);
        Self { shot, flown, afterward: ((progress - LANDS) / (1.0 - LANDS)).clamp(0.0, 1.0) }
    }

    pub(crate) fn has_landed(self) -> bool {
        self.flown >= 1.0
    }

    /// The pieces of the path that the ghost shot has flown. The last ends where that is.
    fn flown_segments(self) -> Vec<[Vec2; 2]> {
        let segments = self.shot.path.segments();
        let mut left =
            self.flown * segments.clone().map(|[from, to]| from.distance(to)).sum::<f32>();
        let cut = |[from, to]: [Vec2; 2]| {
            let segment = (left >= 0.0).then(|| [from, from.move_towards(to, left)]);
            left -= from.distance(to);
            segment
        };
        segments.map_while(cut).collect()
    }

    pub(crate) fn ghost(self) -> Option<Vec2> {
        self.flown_segments().last().map(|&[_, to]| to)
    }

    pub(crate) fn draw(self, canvas: &mut Canvas, view: &View, camera: Camera) {
        let &[start, next, ..] = &self.shot.path.points[..] else { return };
        self.draw_orbs(canvas, view, camera, [start, next]);
        match view.content().weapons[self.shot.weapon].kind {
            // Its path leads to where it landed, and on to its victim.
            WeaponKind::Throwable(bomb) => {
                self.draw_throw(canvas, camera, [start, next], bomb.blast_radius)
            }
            _ => self.draw_flight(canvas, camera),
        }
    }

    fn draw_throw(self, canvas: &mut Canvas, camera: Camera, [from, to]: [Vec2; 2], radius: f32) {
        const DOTS: u8 = 24;
        let at = |flown: f32| from.lerp(to, flown) + bombs::height(from.distance(to), flown);
        for dot in 0..=DOTS {
            let flown = f32::from(dot) / f32::from(DOTS);
            let size = if flown <= self.flown { 0.09 } else { 0.05 };
            canvas.draw(camera.circle(at(flown), size).fill(Color::GOLD));
        }
        let edge = camera.circle(to, radius).stroke(camera.length(0.06), Color::GOLD.alpha(0.6));
        if self.has_landed() {
            canvas.draw(edge.fill(Color::GOLD.alpha(0.5 * (1.0 - self.afterward))).additive());
        } else {
            canvas.draw(edge);
            ShotHeadStyle::plain(Color::GOLD, camera.length(0.3))
                .draw_head(canvas, camera.point(at(self.flown)));
        }
    }

    fn draw_orbs(self, canvas: &mut Canvas, view: &View, camera: Camera, [start, next]: [Vec2; 2]) {
        let FinalShot { killer, victim, victim_position, .. } = *self.shot;
        let content = view.content();
        let weapon = &content.weapons[self.shot.weapon];
        let draw_player = |canvas: &mut Canvas, player, at: Vec2, facing: Vec2, opacity| {
            let Some(look) = view.room.anyone(player).map(OrbLook::of) else { return };
            let space = camera.space(at, facing.normalize_or(Vec2::X), content.tuning.orb.radius);
            let figure = OrbFigure::new(content, look);
            let weapon = if player == killer { weapon } else { figure.weapon };
            canvas.faded(opacity, |canvas| OrbFigure { weapon, ..figure }.draw(canvas, space));
        };
        for orb in &self.shot.bystanders {
            draw_player(canvas, orb.player, orb.at, orb.aim.direction(), 0.55);
        }
        draw_player(canvas, killer, start, next - start, 1.0);
        let opacity = if self.has_landed() { 0.2 } else { 1.0 };
        draw_player(canvas, victim, victim_position, start - victim_position, opacity);
    }

    fn draw_flight(self, canvas: &mut Canvas, camera: Camera) {
        let (path, flown) = (&self.shot.path, self.flown_segments());
        let Some(&[_, ghost]) = flown.last() else { return };
        for (dot, _) in dots_along(path, 0.0, 0.35) {
            canvas.draw(camera.circle(dot, 0.05).fill(Color::GOLD.alpha(0.6)));
        }
        for &[from, to] in &flown {
            let line = Shape::line(camera.point(from), camera.point(to), camera.length(0.075));
            canvas.draw(
                line.fill(Color::GOLD.times(1.2)).glow(camera.length(0.4), Color::GOLD.times(0.35)),
            );
        }
        for bounce in path.bounce_places().filter(|&at| flown.iter().any(|&[from, _]| from == at)) {
            canvas.draw(
                camera.circle(bounce, 0.3).stroke(camera.length(0.06), Color::GOLD.times(1.4)),
            );
        }

        if self.flown > 0.0 && !self.has_landed() {
            let head = camera.point(ghost);
            let look = ShotHeadStyle::plain(Color::GOLD, camera.length(0.2));
            canvas.light(head, camera.length(3.5), Color::GOLD.alpha(0.6));
            let since_jump = flown.chunk_by(|earlier, later| earlier[1] == later[0]).next_back();
            let behind =
                since_jump.unwrap_or_default().iter().rev().map(|&[from, _]| camera.point(from));
            look.draw_trail(canvas, [head].into_iter().chain(behind), camera.length(4.0));
            look.draw_head(canvas, head);
        }
    }
}
