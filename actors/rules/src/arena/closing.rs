//! An arena whose walls close in.
//!
//! Its scale falls steadily, so every face and corner moves in a straight line. Where a shot meets
//! one is therefore solved outright, once for each stretch, just as among walls that stand still.

use bankshot_content::{Content, Map, Outline};
use glam::Vec2;

use super::{
    Arena, Obstacle, ShotCourse, WallContact, WallShape,
    course::CourseClock,
    layout::{ArenaLayout, Body, ClosingSchedule},
    reach_circle,
    shape::reach_shrinking_circle,
    sinking,
};

/// However small the map, the room ends up at least this many orbs across.
const LEAST_ORBS_ACROSS: f32 = 4.0;

/// A wall that sinks in the course of a match.
#[derive(Clone, Copy, Debug)]
pub struct SinkingWall {
    /// Where it is now, or where it sank.
    pub outline: Outline,
    /// The ticks of play after which it is gone.
    pub sinks_after: f32,
}

impl Arena {
    /// An arena that will close in, `speed` times as fast as the tuning says.
    pub fn closing(map: &Map, content: &Content, speed: f32) -> Self {
        Self::closing_after(map, content, speed, [0, content.tuning.closing.ticks])
    }

    /// One that `waits` for some ticks of the game's time, and then `takes` so many to close.
    pub fn closing_after(
        map: &Map,
        content: &Content,
        speed: f32,
        [waits, takes]: [u32; 2],
    ) -> Self {
        let (orb, closing) = (2.0 * content.tuning.orb.radius, content.tuning.closing);
        let least = closing.span.max(LEAST_ORBS_ACROSS * orb / map.size.min_element()).min(1.0);
        let mut layout = ArenaLayout::new(map, Some(content));
        sinking::schedule(&mut layout, (orb, orb * closing.narrowest_gap), least);
        let per_tick = (1.0 - least) * speed / takes as f32;
        let waits = (f64::from(waits) / f64::from(speed)).round();
        let closing = (per_tick > 0.0).then_some(ClosingSchedule { per_tick, least, waits });
        Self { closing, ..Self::from_layout(layout, speed) }
    }

    pub(super) fn scale_after(&self, ticks: f64) -> f32 {
        let Some(ClosingSchedule { per_tick, least, waits }) = self.closing else { return 1.0 };
        (1.0 - per_tick * (ticks - waits).max(0.0) as f32).max(least)
    }

    /// The same arena, standing still at this share of the map's span.
    pub(crate) fn closed_to(&self, scale: f32) -> Self {
        let least = self.closing.map_or(1.0, |closing| closing.least);
        Self { scale: scale.max(least).min(1.0), began: None, ..self.clone() }
    }

    pub fn closes(&self) -> bool {
        self.closing.is_some()
    }

    /// The ticks of play after which the walls begin to close, if they do.
    pub fn closes_after(&self) -> Option<f32> {
        self.closing.map(|closing| closing.waits as f32)
    }

    /// The share of the map's span that is left.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// How far the walls have come, from 0 to 1.
    pub fn closed(&self) -> f32 {
        self.closing.map_or(0.0, |closing| (1.0 - self.scale) / (1.0 - closing.least))
    }

    /// How far a point of a wall moves in a tick, for something that sticks to it `age` ticks after
    /// `tick`.
    pub(crate) fn drift_at(&self, point: Vec2, (tick, age): (crate::Tick, f32)) -> Vec2 {
        let Some((closing, began)) = self.closing.zip(self.began) else { return Vec2::ZERO };
        let played = tick.saturating_sub(began) as f64 + f64::from(age);
        let scale = self.scale_after(played);
        if played >= closing.waits && scale > closing.least {
            -point / scale * closing.per_tick
        } else {
            Vec2::ZERO
        }
    }

    /// The walls that have sunk, or will.
    pub fn obstacles(&self) -> impl Iterator<Item = SinkingWall> {
        self.layout.walls.iter().filter(|wall| wall.sinks_at > 0.0).filter_map(|wall| {
            let ClosingSchedule { per_tick, waits, .. } = self.closing?;
            let sinks_after = waits as f32 + (1.0 - wall.sinks_at) / per_tick;
            let seconds = self.played.min(sinks_after.into()) * self.tick_seconds;
            let outline = wall.wall.outline_after(seconds).scaled(self.scale.max(wall.sinks_at));
            Some(SinkingWall { outline, sinks_after })
        })
    }
}

impl Arena {
    /// For a course that would end at `still` if the walls went on waiting: what it meets instead, if
    /// they begin to close before then.
    pub(super) fn once_closing(
        &self,
        course: &ShotCourse,
        clock: CourseClock,
        still: Obstacle,
    ) -> Option<Obstacle> {
        let waits = self.closing?.waits;
        if clock.ticks_per_meter == 0.0 || clock.start >= waits {
            return None;
        }
        let meters = ((waits - clock.start) / clock.ticks_per_meter) as f32;
        if meters >= still.distance().min(course.limit) {
            return None;
        }
        let rest = ShotCourse { from: course.from + course.direction * meters, ..*course };
        let cast = ClosingCast::new(self, &rest, CourseClock { start: waits, ..clock })?;
        Some(cast.first_obstacle().farther_by(meters))
    }
}

/// A shot that flies straight through a closing arena.
pub(super) struct ClosingCast<'a> {
    arena: &'a Arena,
    course: &'a ShotCourse,
    clock: CourseClock,
    /// The arena's scale at the start, what each meter of flight takes from it, and where it ends.
    scale: f32,
    shrink: f32,
    least: f32,
}

impl<'a> ClosingCast<'a> {
    /// There is none unless the walls close in as the course begins.
    pub(super) fn new(
        arena: &'a Arena,
        course: &'a ShotCourse,
        clock: CourseClock,
    ) -> Option<Self> {
        let ClosingSchedule { per_tick, least, waits } = arena.closing?;
        let (scale, shrink) =
            (arena.scale_after(clock.start), per_tick * clock.ticks_per_meter as f32);
        (shrink > 0.0 && scale > least && clock.start >= waits).then_some(Self {
            arena,
            course,
            clock,
            scale,
            shrink,
            least,
        })
    }

    pub(super) fn first_obstacle(&self) -> Obstacle {
        let Self { arena, course, clock, scale, shrink, least } = *self;
        let until_still = (scale - least) / shrink;
        let wall = self.first_contact();
        if let Some(disc) =
            arena.first_teleporter(course, scale, shrink, wall.distance.min(until_still))
        {
            return disc;
        }
        if wall.distance <= until_still {
            return Obstacle::Wall(wall);
        }
        let rest = ShotCourse { from: course.from + course.direction * until_still, ..*course };
        let clock = CourseClock { start: clock.at(until_still), ..clock };
        let line = (rest.from, rest.direction);
        let wall = arena.cast_still(Body::Shot, line, rest.radius, f32::MAX, clock, least);
        let disc = arena.first_teleporter(&rest, least, 0.0, wall.distance);
        disc.unwrap_or(Obstacle::Wall(wall)).farther_by(until_still)
    }

    fn first_contact(&self) -> WallContact {
        let Self { arena, clock, scale, shrink, least, .. } = *self;
        let ShotCourse { from, direction, radius, .. } = *self.course;
        let outer = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|outward| {
            let half = arena.layout.half_size.dot(outward.abs());
            let gap = (half * scale - radius - from.dot(outward)).max(0.0);
            let approach = direction.dot(outward) + half * shrink;
            let distance = if approach > 0.0 { gap / approach } else { f32::MAX };
            WallContact { distance, normal: -outward, advance: half * shrink, ..WallContact::STILL }
        });
        let earlier = |a: WallContact, b: WallContact| {
            if b.rank(direction) < a.rank(direction) { b } else { a }
        };
        let mut first = outer.into_iter().fold(outer[0], earlier);
        // Seen on the map at full size, the course is still a straight line.
        let on_map = (from / scale, (direction * scale + from * shrink).normalize_or(direction));
        arena.layout.tree.along(on_map, radius / least, f32::MAX, |index| {
            let wall = arena.placed(index);
            if wall.stops(Body::Shot)
                && let Some(at) = self.meet(&wall.shape)
                && arena.stands_at(wall, clock.at(at.distance), scale - shrink * at.distance)
                && !wall.has_closed_around(on_map.0)
            {
                first = earlier(first, WallContact { wall: Some(index), ..at });
            }
            f32::MAX
        });
        first
    }

    fn meet(&self, shape: &WallShape) -> Option<WallContact> {
        let Self { scale, shrink, .. } = *self;
        let ShotCourse { from, direction, radius, .. } = *self.course;
        let start = shape.to_local(from - shape.center * scale);
        let heading = shape.to_local(direction + shape.center * shrink);
        let (distance, normal, is_corner) = if shape.is_round {
            let radii = (shape.half.x * scale + radius, shape.half.x * shrink);
            let distance = reach_shrinking_circle(start, heading, radii)?;
            (distance, (start + heading * distance).normalize_or(-direction), false)
        } else {
            self.meet_box(shape, start, heading)?
        };
        let distance = distance.max(0.0);
        let touched = (from + direction * distance - normal * radius) / (scale - shrink * distance);
        let advance = -shrink * touched.dot(normal);
        let contact = WallContact { distance, normal, is_corner, advance, wall: None };
        (direction.dot(normal) < advance).then_some(contact)
    }

    /// Gives the distance, the normal, and whether that is a corner's.
    fn meet_box(&self, block: &WallShape, start: Vec2, heading: Vec2) -> Option<(f32, Vec2, bool)> {
        let Self { scale, shrink, .. } = *self;
        let ShotCourse { from, radius, .. } = *self.course;
        let (mut enter, mut exit, mut face) = (f32::MIN, f32::MAX, Vec2::X);
        for outward in [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y] {
            let half = block.half.dot(outward.abs());
            let depth = half * scale + radius - start.dot(outward);
            match heading.dot(outward) + half * shrink {
                leaving if leaving > 0.0 => exit = exit.min(depth / leaving),
                leaving if leaving < 0.0 && depth / leaving > enter => {
                    enter = depth / leaving;
                    face = outward;
                }
                0.0 if depth < 0.0 => return None,
                _ => {}
            }
        }
        if enter > exit || exit < 0.0 {
            return None;
        }
        let entry = start + heading * enter.max(0.0);
        let is_corner = entry.abs().cmpgt(block.half * (scale - shrink * enter.max(0.0))).all();
        let (gap, outward) = block.distance(from / scale);
        let (distance, normal) = if enter <= 0.0 && (!is_corner || gap * scale <= radius) {
            // Touching already, as after a bounce here, whichever way rounding has gone.
            (0.0, outward)
        } else if is_corner {
            let corner = block.half * entry.signum();
            let (closing, rate) = (heading + corner * shrink).normalize_and_length();
            let to_corner = corner * scale - start;
            let reach = reach_circle(to_corner, closing, radius)?;
            (reach / rate, block.axis.rotate((closing * reach - to_corner).normalize_or(-closing)))
        } else {
            (enter, block.axis.rotate(face))
        };
        Some((distance, normal, is_corner))
    }
}
