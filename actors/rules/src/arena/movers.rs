//! Walls that spin or slide. Where one is follows from the ticks of play alone.

use glam::Vec2;

use super::{
    Arena, ShotCourse, WallContact, WallIndex, WallShape,
    course::CourseClock,
    layout::{Body, PlacedWall},
    reach_circle,
};

/// A shot that has not got past a wall in this many steps is taken to touch it.
const MAX_STEPS: u32 = 4000;
const BISECTIONS: u32 = 14;
/// How far a shot flies between the two looks that give a wall's speed, in meters.
const SPEED_BASELINE: f32 = 0.02;

impl Arena {
    /// Each that stops `body` and may be within `reach` of `point`, as it is at this instant.
    pub(super) fn movers_near(
        &self,
        body: Body,
        point: Vec2,
        reach: f32,
    ) -> impl Iterator<Item = (WallIndex, WallShape)> {
        let present = self.layout.movers.iter().copied().filter(move |&index| {
            let wall = self.placed(index);
            let (center, radius) = wall.area.bounding_circle();
            let is_near = point.distance(center * self.scale) - radius * self.scale < reach;
            is_near && wall.stops(body) && self.stands(index)
        });
        present.map(|index| (index, self.shape_at(self.placed(index), self.played, self.scale)))
    }

    pub(super) fn shape_at(&self, wall: &PlacedWall, played: f64, scale: f32) -> WallShape {
        WallShape::new(&wall.wall.outline_after(played * self.tick_seconds).scaled(scale))
    }

    /// The first that a shot meets within `limit`. The arena has `scale` as the course begins.
    pub(super) fn first_mover(
        &self,
        course: &ShotCourse,
        clock: CourseClock,
        scale: f32,
        mut limit: f32,
    ) -> Option<WallContact> {
        let mut first = None;
        for wall in self.layout.movers.iter().map(|&index| self.placed(index)) {
            let cast = MoverCast { arena: self, wall, course, clock, scale };
            if wall.stops(Body::Shot)
                && let Some(contact) = cast.contact_within(limit)
            {
                limit = contact.distance;
                first = Some(contact);
            }
        }
        first
    }
}

/// One shot and one moving wall.
struct MoverCast<'a> {
    arena: &'a Arena,
    wall: &'a PlacedWall,
    course: &'a ShotCourse,
    clock: CourseClock,
    scale: f32,
}

impl MoverCast<'_> {
    /// Conservative advancement: each step is too short for the two to close the gap between them by
    /// more than a part of the shot's radius. So the shot's center never gets into the wall.
    fn contact_within(&self, limit: f32) -> Option<WallContact> {
        let (mut distance, end) = self.stretch_in_reach(limit)?;
        let closing_rate = 1.0 + self.fastest_approach();
        let mut clear_until = None;
        for _ in 0..MAX_STEPS {
            let gap = self.gap_at(distance);
            if gap > 0.0 {
                clear_until = Some(distance);
            } else if let Some(contact) = self.contact_between(clear_until.take(), distance) {
                return Some(contact);
            }
            if distance >= end {
                return None;
            }
            let step = (gap.max(0.0) + 0.25 * self.course.radius) / closing_rate;
            distance = (distance + step).min(end);
        }
        Some(self.contact_at(distance))
    }

    /// The part of the course on which the wall can be.
    fn stretch_in_reach(&self, limit: f32) -> Option<(f32, f32)> {
        if self.arena.closes() {
            return Some((0.0, limit));
        }
        let ShotCourse { from, direction, radius, .. } = *self.course;
        let (center, reach) = self.wall.area.bounding_circle();
        let (to_center, reach) = (center - from, reach + radius + 0.01);
        let enter = match to_center.length() < reach {
            true => 0.0,
            false => reach_circle(to_center, direction, reach)?,
        };
        (enter < limit).then(|| (enter.max(0.0), limit.min(to_center.dot(direction) + reach)))
    }

    /// The most that any point of the wall moves while the shot flies a meter.
    fn fastest_approach(&self) -> f32 {
        let Self { arena, wall, clock, .. } = *self;
        let (center, reach) = wall.area.bounding_circle();
        let shrinking = arena.closing.map_or(0.0, |it| it.per_tick) * (center.length() + reach);
        let per_tick = wall.area.top_speed * arena.tick_seconds as f32 + shrinking;
        per_tick * clock.ticks_per_meter as f32
    }

    fn time_and_scale(&self, distance: f32) -> (f64, f32) {
        let played = self.clock.at(distance);
        let is_running = self.clock.ticks_per_meter > 0.0;
        (played, if is_running { self.arena.scale_after(played) } else { self.scale })
    }

    fn shape_at(&self, distance: f32) -> WallShape {
        let (played, scale) = self.time_and_scale(distance);
        self.arena.shape_at(self.wall, played, scale)
    }

    fn gap_at(&self, distance: f32) -> f32 {
        let ShotCourse { from, direction, radius, .. } = *self.course;
        self.shape_at(distance).distance(from + direction * distance).0 - radius
    }

    /// The touch that begins after the last look at which the shot was `clear`, unless they are
    /// parting, as just after a bounce.
    fn contact_between(&self, clear: Option<f32>, mut touching: f32) -> Option<WallContact> {
        let mut distance = clear.unwrap_or(touching);
        for _ in 0..if clear.is_some() { BISECTIONS } else { 0 } {
            let middle = distance.midpoint(touching);
            if self.gap_at(middle) > 0.0 {
                distance = middle;
            } else {
                touching = middle;
            }
        }
        let contact = self.contact_at(distance);
        let (played, scale) = self.time_and_scale(distance);
        let is_closing =
            clear.is_some() || self.course.direction.dot(contact.normal) < contact.advance;
        (is_closing && self.arena.stands_at(self.wall, played, scale)).then_some(contact)
    }

    fn contact_at(&self, distance: f32) -> WallContact {
        let point = self.course.from + self.course.direction * distance;
        let (gap, normal) = self.shape_at(distance).distance(point);
        let advance =
            (gap - self.shape_at(distance + SPEED_BASELINE).distance(point).0) / SPEED_BASELINE;
        WallContact { distance, normal, is_corner: false, advance, wall: Some(self.wall.index) }
    }
}
