//! The path of the shot that killed you, pieced together from the events of its flight.

use std::collections::VecDeque;

use bankshot_client::{Event, View};
use bankshot_gfx::{Canvas, Color, Shape};
use bankshot_rules::ShotId;
use glam::Vec2;

use super::EffectTimer;
use crate::{Camera, players};

/// Several seconds' worth in the busiest match. A shot older than that shows no path.
const MAX_CORNERS: usize = 2048;

/// Where a shot began (with no bounces) or bounced.
struct PathCorner {
    shot: ShotId,
    bounces: u8,
    at: Vec2,
}

#[derive(Default)]
pub(super) struct FatalPath {
    corners: VecDeque<PathCorner>,
    path: Vec<Vec2>,
    color: Color,
    timer: EffectTimer,
}

impl FatalPath {
    pub(super) fn on_event(&mut self, event: &Event, view: &View) {
        match *event {
            Event::Fired { shooter, number, at, .. } => {
                let shot = ShotId { shooter, number, pellet: 0 };
                self.record(PathCorner { shot, bounces: 0, at });
            }
            Event::Bounced { shot, weapon, at, normal, bounces } => {
                let at = at + normal * view.content().weapons[weapon].radius;
                self.record(PathCorner { shot, bounces, at });
            }
            Event::Parried { shot, at, .. } => self.record(PathCorner { shot, bounces: 1, at }),
            Event::Killed { shot, kill, at } if view.is_local(kill.victim) => {
                self.path = self.trace(shot, kill.bounces, at).unwrap_or_default();
                self.color = players::color_of(view, shot.shooter);
                self.timer = EffectTimer::new(view.content().effects.seconds.fatal_path);
            }
            _ => {}
        }
    }

    pub(super) fn advance(&mut self, seconds: f32) {
        self.timer.advance(seconds);
    }

    fn record(&mut self, corner: PathCorner) {
        if self.corners.len() == MAX_CORNERS {
            self.corners.pop_front();
        }
        self.corners.push_back(corner);
    }

    /// Leaves out any bounce that was predicted after the hit, and gives up if one is missing.
    fn trace(&self, shot: ShotId, bounces: u8, end: Vec2) -> Option<Vec<Vec2>> {
        let corner = |bounces: u8| {
            // All the pellets of a launch share its start.
            let shot = if bounces == 0 { ShotId { pellet: 0, ..shot } } else { shot };
            let found = self.corners.iter().rfind(|it| (it.shot, it.bounces) == (shot, bounces));
            found.map(|corner| corner.at)
        };
        (0..=bounces).map(corner).chain([Some(end)]).collect()
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, camera: Camera) {
        let color = self.color;
        let width = camera.length(0.045);
        canvas.faded(0.8 * self.timer.fade_out(0.3), |canvas| {
            for leg in self.path.windows(2) {
                let (from, to) = (camera.point(leg[0]), camera.point(leg[1]));
                canvas.draw(Shape::line(from, to, width).fill(color));
                canvas.draw(Shape::circle(from, camera.length(0.2)).stroke(width, color));
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn a_path_has_its_own_pellets_bounces_up_to_the_hit() {
        let pellet = |pellet| ShotId { pellet, ..ShotId::default() };
        let mut fatal = FatalPath::default();
        for (index, bounces, x) in [(0, 0, 0.0), (1, 1, 1.0), (2, 1, 9.0), (1, 2, 9.0)] {
            fatal.record(PathCorner { shot: pellet(index), bounces, at: vec2(x, 0.0) });
        }
        assert_eq!(fatal.trace(pellet(1), 1, Vec2::Y), Some(vec![Vec2::ZERO, Vec2::X, Vec2::Y]));
        assert_eq!(fatal.trace(pellet(3), 1, Vec2::Y), None, "its bounce was never seen");
    }
}
