//! An arena whose walls close in.
//!
//! Its scale falls steadily, so every face and corner moves in a straight line. Where a shot meets
//! one is therefore solved outright, once for each stretch, just as among walls that stand still.

use std::f32::consts::TAU;

use bankshot_content::{Tuning, Wall};
use glam::Vec2;

use super::{Arena, ClosingSchedule, WallContact, block::WallBox, reach_circle, sinking};
use crate::Tick;

/// However small the map, the room ends up at least this many orbs across.
const LEAST_ORBS_ACROSS: f32 = 4.0;

/// A wall that sinks in the course of a match.
#[derive(Clone, Copy, Debug)]
pub struct SinkingWall {
    /// Where it is now, or where it sank.
    pub wall: Wall,
    /// The ticks of play after which it is gone.
    pub sinks_after: f32,
}

impl Arena {
    /// An arena that will close in, `speed` times as fast as `tuning` says.
    pub fn closing(size: Vec2, walls: &[Wall], tuning: &Tuning, speed: f32) -> Self {
        let (orb, closing) = (2.0 * tuning.orb.radius, tuning.closing);
        let least = closing.span.max(LEAST_ORBS_ACROSS * orb / size.min_element()).min(1.0);
        let plan = sinking::schedule(size, walls, (orb, orb * closing.narrowest_gap), least);
        let per_tick = (1.0 - least) * speed / closing.ticks as f32;
        let closing = (per_tick > 0.0).then_some(ClosingSchedule { begins: None, per_tick, least });
        Self { closing, ..Self::from_plan(size, plan.into()) }
    }

    /// The same arena after `ticks` of play. If play goes on, it `began` at the end of that tick.
    pub fn after(&self, ticks: f32, began: Option<Tick>) -> Self {
        let closing = self.closing.map(|closing| ClosingSchedule { begins: began, ..closing });
        let scale = closing.map_or(1.0, |closing| closing.scale_after(ticks));
        Self { scale, closing, ..self.clone() }
    }

    /// The same arena, standing still at this share of the map's span.
    pub(crate) fn closed_to(&self, scale: f32) -> Self {
        let least = self.closing.map_or(1.0, |closing| closing.least);
        Self { scale: scale.max(least).min(1.0), ..self.after(0.0, None) }
    }

    /// The same arena in `tick`, if its walls are on the move.
    pub(crate) fn in_tick(&self, tick: Tick) -> Option<Self> {
        let began = self.closing?.begins?;
        Some(self.after(tick.saturating_sub(began) as f32, Some(began)))
    }

    pub fn closes(&self) -> bool {
        self.closing.is_some()
    }

    /// The share of the map's span that is left.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// How far the walls have come, from 0 to 1.
    pub fn closed(&self) -> f32 {
        self.closing.map_or(0.0, |closing| (1.0 - self.scale) / (1.0 - closing.least))
    }

    /// For how many ticks the walls have moved.
    pub(crate) fn ticks_closed(&self) -> u32 {
        self.closing.map_or(0, |closing| ((1.0 - self.scale) / closing.per_tick).round() as u32)
    }

    /// The walls that stand, where they are now.
    pub fn walls(&self) -> impl Iterator<Item = Wall> {
        let standing = self.plan.iter().filter(|&&(_, sinks_at)| sinks_at <= self.scale);
        standing.map(|(wall, _)| scaled(wall, self.scale))
    }

    /// The walls that have sunk, or will.
    pub fn obstacles(&self) -> impl Iterator<Item = SinkingWall> {
        self.plan.iter().filter(|&&(_, sinks_at)| sinks_at > 0.0).filter_map(|(wall, sinks_at)| {
            let sinks_after = (1.0 - sinks_at) / self.closing?.per_tick;
            Some(SinkingWall { wall: scaled(wall, self.scale.max(*sinks_at)), sinks_after })
        })
    }

    /// The nearest place where a circle fits, once the walls have moved in on it.
    pub fn shove(&self, center: Vec2, radius: f32) -> Vec2 {
        // In a narrow wedge the two walls only push it to and fro, and the way out is along them.
        let ring = |ring| {
            let reach = radius / 64.0 * 1.5_f32.powi(ring);
            (0..24).map(move |step| center + Vec2::from_angle(TAU * step as f32 / 24.0) * reach)
        };
        let aside = || {
            let mut spots = (0..16).flat_map(ring).filter_map(|at| self.settle(at, radius, |_| ()));
            spots.find(|&spot| self.is_clear(center, spot, radius / 8.0))
        };
        (self.settle(center, radius, |_| ()).or_else(aside))
            .or_else(|| self.open_spots_near(center, radius).next())
            .unwrap_or(center)
    }

    /// [`cast`](Self::cast) for a shot that was fired in `tick`, covers `pace` meters in each tick
    /// and has `flown` some already. It meets the walls where they will be by then.
    pub(crate) fn cast_ahead(
        &self,
        (from, direction): (Vec2, Vec2),
        radius: f32,
        (tick, pace): (Tick, f32),
        flown: f32,
    ) -> WallContact {
        let Some((closing, begins)) = self.closing.and_then(|it| Some((it, it.begins?))) else {
            return self.cast(from, direction, radius);
        };
        let scale = closing.scale_after(tick.saturating_sub(begins) as f32 + flown / pace);
        let course = MovingCast { from, direction, radius, scale, shrink: closing.per_tick / pace };
        let until_still = (scale - closing.least) / course.shrink;
        if until_still > 0.0
            && let first = course.first_contact(self, closing.least)
            && first.distance <= until_still
        {
            return first;
        }
        let still = Self { scale: closing.least, ..self.clone() };
        let contact = still.cast(from + direction * until_still, direction, radius);
        WallContact { distance: until_still + contact.distance, ..contact }
    }
}

fn scaled(wall: &Wall, scale: f32) -> Wall {
    Wall { center: wall.center * scale, size: wall.size * scale, ..*wall }
}

/// A circle that flies straight through a closing arena.
struct MovingCast {
    from: Vec2,
    direction: Vec2,
    radius: f32,
    /// The arena's scale at the start, and what each meter of flight takes from it.
    scale: f32,
    shrink: f32,
}

impl MovingCast {
    fn first_contact(&self, arena: &Arena, least: f32) -> WallContact {
        let Self { from, direction, radius, scale, shrink } = *self;
        let outer = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|outward| {
            let half = arena.half_size.dot(outward.abs());
            let gap = (half * scale - radius - from.dot(outward)).max(0.0);
            let approach = direction.dot(outward) + half * shrink;
            let distance = if approach > 0.0 { gap / approach } else { f32::MAX };
            WallContact { distance, normal: -outward, is_corner: false, advance: half * shrink }
        });
        let earlier = |a: WallContact, b: WallContact| {
            if b.rank(direction) < a.rank(direction) { b } else { a }
        };
        let mut first = outer.into_iter().fold(outer[0], earlier);
        // Seen on the map at full size, the course is still a straight line.
        let on_map = (from / scale, (direction * scale + from * shrink).normalize_or(direction));
        arena.walls.along(on_map, radius / least, f32::MAX, |block| {
            let is_standing = |at: &WallContact| block.sinks_at <= scale - shrink * at.distance;
            first = self.meet(block).filter(is_standing).map_or(first, |at| earlier(first, at));
            f32::MAX
        });
        first
    }

    fn meet(&self, block: &WallBox) -> Option<WallContact> {
        let Self { from, direction, radius, scale, shrink } = *self;
        let start = block.to_local(from - block.center * scale);
        let heading = block.to_local(direction + block.center * shrink);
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
        let distance = distance.max(0.0);
        let touched = (from + direction * distance - normal * radius) / (scale - shrink * distance);
        let advance = -shrink * touched.dot(normal);
        let contact = WallContact { distance, normal, is_corner, advance };
        (direction.dot(normal) < advance).then_some(contact)
    }
}
