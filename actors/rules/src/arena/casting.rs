//! What a circle meets along a straight line.

use bankshot_content::MaterialPhysics;
use glam::Vec2;

use super::{
    Arena, Obstacle, ShotCourse, WallContact, WallIndex,
    closing::ClosingCast,
    course::CourseClock,
    layout::{Body, PlacedWall},
};

/// The radius of a line of sight, in meters. It is too wide for the seam between two walls.
const SIGHT_RADIUS: f32 = 0.004;

impl Arena {
    /// How far an orb can go along the unit `direction`, up to `limit`.
    pub fn room_ahead(&self, from: Vec2, direction: Vec2, radius: f32, limit: f32) -> f32 {
        self.cast(Body::Orb, from, direction, radius, limit).distance.min(limit)
    }

    /// Likewise a shot, among the walls as they are now.
    pub fn shot_room_ahead(&self, from: Vec2, direction: Vec2, radius: f32, limit: f32) -> f32 {
        self.cast(Body::Shot, from, direction, radius, limit).distance.min(limit)
    }

    /// Whether an orb can go straight from one point to the other.
    pub fn is_clear(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        self.room_ahead(from, direction, radius, length) >= length
    }

    /// Likewise a shot.
    pub fn is_clear_for_shot(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        self.shot_room_ahead(from, direction, radius, length) >= length
    }

    /// Whether no wall that stops shots stands between two points.
    pub fn sees(&self, from: Vec2, to: Vec2) -> bool {
        self.is_clear_for_shot(from, to, SIGHT_RADIUS)
    }

    /// The wall that a shot would meet within `limit`, if that can be broken.
    pub fn brick_ahead(&self, from: Vec2, direction: Vec2, limit: f32) -> Option<WallIndex> {
        let contact = self.cast(Body::Shot, from, direction, SIGHT_RADIUS, limit);
        let is_brick = self.physics(contact.wall).breaks.is_some();
        if is_brick && contact.distance <= limit { contact.wall } else { None }
    }

    pub(crate) fn physics(&self, wall: Option<WallIndex>) -> &MaterialPhysics {
        wall.map_or(&MaterialPhysics::SOLID, |index| &self.placed(index).physics)
    }

    pub(crate) fn is_round(&self, wall: Option<WallIndex>) -> bool {
        wall.is_some_and(|index| self.placed(index).shape.is_round)
    }

    /// Whether it neither moves nor breaks.
    pub(crate) fn is_fixed(&self, wall: Option<WallIndex>) -> bool {
        wall.is_none_or(|index| self.placed(index).is_fixed())
    }

    /// The first wall of this instant. The outer walls see to it that there always is one.
    fn cast(
        &self,
        body: Body,
        from: Vec2,
        direction: Vec2,
        radius: f32,
        limit: f32,
    ) -> WallContact {
        let now = CourseClock { start: self.played, ticks_per_meter: 0.0 };
        let mut first = self.cast_still(body, (from, direction), radius, limit, now, self.scale);
        for (index, shape) in self.movers_near(body, from, limit.min(first.distance) + radius) {
            if let Some(contact) = shape.cast(from, direction, radius)
                && contact.distance < first.distance
            {
                first = WallContact { wall: Some(index), ..contact };
            }
        }
        first
    }

    /// The first thing in a shot's way. It meets the walls where they will be by then.
    pub(crate) fn first_obstacle(&self, course: &ShotCourse) -> Obstacle {
        let ShotCourse { from, direction, radius, limit, .. } = *course;
        // Most arenas are the same at every instant, and bots try thousands of shots in them.
        if !self.changes() && self.layout.discs.is_empty() {
            let now = CourseClock { start: self.played, ticks_per_meter: 0.0 };
            let line = (from, direction);
            return Obstacle::Wall(self.cast_still(
                Body::Shot,
                line,
                radius,
                limit,
                now,
                self.scale,
            ));
        }
        let clock = match self.began.zip(course.departure) {
            Some((began, (tick, age))) => CourseClock {
                start: tick.saturating_sub(began) as f64 + f64::from(age),
                ticks_per_meter: f64::from(course.meters_per_tick).recip(),
            },
            None => CourseClock { start: self.played, ticks_per_meter: 0.0 },
        };
        let scale =
            if clock.ticks_per_meter > 0.0 { self.scale_after(clock.start) } else { self.scale };
        let still = match ClosingCast::new(self, course, clock) {
            None => {
                let wall =
                    self.cast_still(Body::Shot, (from, direction), radius, limit, clock, scale);
                let disc = self.first_teleporter(course, scale, 0.0, wall.distance);
                let still = disc.unwrap_or(Obstacle::Wall(wall));
                self.once_closing(course, clock, still).unwrap_or(still)
            }
            Some(closing) => closing.first_obstacle(),
        };
        let mover = self.first_mover(course, clock, scale, still.distance().min(limit));
        mover.map_or(still, Obstacle::Wall)
    }

    /// Among the walls that do not spin or slide, in an arena that stays at `scale`.
    pub(super) fn cast_still(
        &self,
        body: Body,
        (from, direction): (Vec2, Vec2),
        radius: f32,
        limit: f32,
        clock: CourseClock,
        scale: f32,
    ) -> WallContact {
        let (from, radius, limit) = (from / scale, radius / scale, limit / scale);
        let rank = |contact: &WallContact| contact.rank(direction);
        let mut first = self.cast_outer(from, direction, radius);
        self.layout.tree.along((from, direction), radius, first.distance.min(limit), |index| {
            let wall = self.placed(index);
            if wall.stops(body)
                && let Some(contact) = wall.shape.cast(from, direction, radius)
                && rank(&contact) < rank(&first)
                && self.stands_at(wall, clock.at(contact.distance * scale), scale)
                && !wall.has_closed_around(from)
            {
                first = WallContact { wall: Some(index), ..contact };
            }
            rank(&first).min(limit)
        });
        WallContact { distance: first.distance * scale, ..first }
    }

    fn cast_outer(&self, from: Vec2, direction: Vec2, radius: f32) -> WallContact {
        let sign = direction.signum();
        let gap = (self.layout.half_size - radius - from * sign).max(Vec2::ZERO);
        let distance = Vec2::select(direction.cmpeq(Vec2::ZERO), Vec2::MAX, gap / direction.abs());
        let axis = distance.min_position();
        let normal = -sign * Vec2::AXES[axis];
        WallContact { distance: distance[axis], normal, ..WallContact::STILL }
    }
}

impl PlacedWall {
    /// A brick that comes back around a shot lets it go.
    pub(super) fn has_closed_around(&self, on_map: Vec2) -> bool {
        self.physics.breaks.is_some() && self.shape.distance(on_map).0 < 0.0
    }
}
