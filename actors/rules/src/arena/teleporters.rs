//! Pairs of discs. What comes to the rim of one goes on from the same offset on the other.

use glam::Vec2;

use super::{Arena, Obstacle, ShotCourse, TeleporterDisc, shape::reach_shrinking_circle};

/// An orb comes out at least this many meters inside the rim, so that rounding cannot send it back.
const ARRIVAL_DEPTH: f32 = 0.02;

impl Arena {
    /// The two of each pair follow each other.
    pub fn discs(&self) -> impl Iterator<Item = TeleporterDisc> + Clone {
        self.layout.discs.iter().map(|disc| disc.scaled(self.scale))
    }

    /// Where an orb is that has stepped `from` one point `to` another: there, unless it crossed a rim.
    pub(crate) fn teleport(&self, from: Vec2, to: Vec2, radius: f32) -> Vec2 {
        let Some(disc) = self.discs().find(|disc| disc.contains(to) && !disc.contains(from)) else {
            return to;
        };
        let offset = (to - disc.center).clamp_length_max(disc.radius - ARRIVAL_DEPTH);
        self.shove(disc.exit + offset, radius)
    }

    /// Whether a straight walk would be cut short by a teleporter, which it is kept `margin` from.
    pub(crate) fn crosses_teleporter(&self, from: Vec2, to: Vec2, margin: f32) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        self.discs().any(|disc| {
            let along = (disc.center - from).dot(direction).min(length);
            let is_near = disc.center.distance(from + direction * along) < disc.radius + margin;
            along > 0.0 && is_near && !disc.contains(from) && !disc.contains(to)
        })
    }

    /// The first rim that a shot's center reaches within `limit`, in an arena that has `scale` as the
    /// course begins and loses `shrink` of it with each meter.
    pub(super) fn first_teleporter(
        &self,
        course: &ShotCourse,
        scale: f32,
        shrink: f32,
        mut limit: f32,
    ) -> Option<Obstacle> {
        let mut first = None;
        for (index, disc) in (0..).zip(&self.layout.discs) {
            let start = course.from - disc.center * scale;
            let heading = course.direction + disc.center * shrink;
            let radii = (disc.radius * scale, disc.radius * shrink);
            if course.inside_disc != Some(index)
                && start.length() >= radii.0
                && let Some(distance) = reach_shrinking_circle(start, heading, radii)
                && distance < limit
            {
                limit = distance;
                let jump = (disc.exit - disc.center) * (scale - shrink * distance);
                first = Some(Obstacle::Teleporter { distance, jump, exit: index ^ 1 });
            }
        }
        first
    }
}
