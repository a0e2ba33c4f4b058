//! The replay of a match's last kill.

use bankshot_client::View;
use bankshot_gfx::{Canvas, Color, Shape};
use bankshot_rules::{FinalShot, Phase};
use glam::Vec2;

use crate::{Camera, OrbFigure, OrbLook, ShotHeadStyle, dots_along, path_length, point_along};

/// More corners than any shot can turn.
const MAX_POINTS: usize = 260;
/// The shares of the phase at which the ghost shot leaves and lands.
const LEAVES: f32 = 0.2;
const LANDS: f32 = 0.7;

#[derive(Clone, Copy)]
pub(crate) struct FinalShotReplay<'a> {
    pub(crate) shot: &'a FinalShot,
    path: &'a [Vec2],
    /// The share of the path that the ghost shot has covered.
    flown: f32,
}

impl<'a> FinalShotReplay<'a> {
    pub(crate) fn of(view: &'a View) -> Option<Self> {
        if view.room.phase != Phase::FinalShot {
            return None;
        }
        let shot = view.room.final_shot.as_ref()?;
        let progress = view.phase_age() / (view.phase_age() + view.seconds_left()?).max(1e-3);
        let path = &shot.path.points[..shot.path.points.len().min(MAX_POINTS)];
        Some(Self { shot, path, flown: ((progress - LEAVES) / (LANDS - LEAVES)).clamp(0.0, 1.0) })
    }

    pub(crate) fn has_landed(self) -> bool {
        self.flown >= 1.0
    }

    /// Where the ghost shot is, and the index of the last point of the path that it has passed.
    pub(crate) fn ghost(self) -> Option<(Vec2, usize)> {
        // Just short of the end, which rounding could otherwise overshoot.
        point_along(self.path, self.flown.min(0.9999) * path_length(self.path))
    }

    pub(crate) fn draw(self, canvas: &mut Canvas, view: &View, camera: Camera) {
        let (Some((ghost, passed)), &[start, next, ..]) = (self.ghost(), self.path) else { return };
        for (dot, _) in dots_along(self.path, 0.0, 0.35) {
            canvas.draw(camera.circle(dot, 0.05).fill(Color::GOLD.alpha(0.6)));
        }
        let flown = self.path[..=passed].iter().chain([&ghost]);
        let flown: Vec<_> = flown.map(|&point| camera.point(point)).collect();
        for leg in flown.windows(2) {
            let line =
                Shape::line(leg[0], leg[1], camera.length(0.075)).fill(Color::GOLD.times(1.2));
            canvas.draw(line.glow(camera.length(0.4), Color::GOLD.times(0.35)));
        }
        for &bounce in &flown[1..=passed] {
            let ring = Shape::circle(bounce, camera.length(0.3));
            canvas.draw(ring.stroke(camera.length(0.06), Color::GOLD.times(1.4)));
        }

        let FinalShot { killer, victim, victim_position, .. } = *self.shot;
        let content = view.content();
        let weapon = &content.weapons[self.shot.weapon];
        let draw_player = |canvas: &mut Canvas, player, at: Vec2, toward: Vec2| {
            let Some(look) = view.room.anyone(player).map(OrbLook::of) else { return };
            let facing = (toward - at).normalize_or(Vec2::X);
            let space = camera.space(at, facing, content.tuning.orb.radius);
            OrbFigure { weapon, ..OrbFigure::new(content, look) }.draw(canvas, space);
        };
        draw_player(canvas, killer, start, next);
        canvas.faded(if self.has_landed() { 0.2 } else { 1.0 }, |canvas| {
            draw_player(canvas, victim, victim_position, start);
        });

        if self.flown > 0.0 && !self.has_landed() {
            let head = camera.point(ghost);
            let look = ShotHeadStyle::plain(Color::GOLD, camera.length(0.2));
            canvas.light(head, camera.length(3.5), Color::GOLD.alpha(0.6));
            look.draw_trail(canvas, flown.into_iter().rev(), camera.length(4.0));
            look.draw_head(canvas, head);
        }
    }
}
