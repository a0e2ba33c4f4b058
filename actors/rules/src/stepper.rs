//! The stepper: the one function that sweeps a shot through the arena.
//!
//! A [`Flight`] looks for its next wall once, when a straight stretch begins, and is asked for
//! distances counted from its start. So it takes exactly the same path whether it is swept a tick
//! at a time (host, prediction) or all at once (aim preview, bots, `trace`).

use bankshot_content::{AtBounceLimit, TICKS_PER_SECOND, Weapon};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{Arena, Tick, WallContact};

/// A stretch shorter than this, in meters, is no headway.
const HEADWAY: f32 = 0.0005;
/// Bounces in a row without headway that end a shot. A right-angled corner takes two.
const MAX_STALLS: u8 = 5;

/// Why a flight ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FlightEnd {
    Wall,
    Life,
    Wedged,
}

/// A straight piece of a flight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FlightLeg {
    pub from: Vec2,
    pub to: Vec2,
    pub direction: Vec2,
    pub length: f32,
    /// The distance flown before `from`.
    pub flown: f32,
    /// The bounces made before `from`.
    pub bounces: u8,
    pub end: LegEnd,
}

impl FlightLeg {
    /// The straight line of a blow that does not fly: a blade's, or a blast's.
    pub(crate) fn between(from: Vec2, to: Vec2) -> Self {
        let (direction, length) = (to - from).normalize_and_length();
        Self { from, to, direction, length, flown: 0.0, bounces: 0, end: LegEnd::MidAir }
    }

    /// How near it passes to `point`.
    pub(crate) fn distance_to(&self, point: Vec2) -> f32 {
        let along = (point - self.from).dot(self.direction).min(self.length).max(0.0);
        point.distance(self.from + self.direction * along)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LegEnd {
    /// The distance that was asked for is reached.
    MidAir,
    /// Off a wall that faces this way.
    Bounce { normal: Vec2 },
    /// The flight is over.
    Final(FlightEnd),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flight {
    radius: f32,
    range: f32,
    bounce_limit: u8,
    at_bounce_limit: AtBounceLimit,
    /// Where the present straight stretch begins, and the distance flown up to there.
    stretch: (Vec2, f32),
    direction: Vec2,
    wall_ahead: Option<WallContact>,
    flown: f32,
    bounces: u8,
    stalls: u8,
    end: Option<FlightEnd>,
    /// The tick of its launch and the meters that it flies in a tick, by which it meets closing walls.
    timetable: Option<(Tick, f32)>,
}

impl Flight {
    pub fn new(weapon: &Weapon, origin: Vec2, direction: Vec2, extra_bounces: u8) -> Self {
        Self {
            radius: weapon.radius,
            range: Self::distance_after(weapon, weapon.life_ticks as f32),
            bounce_limit: weapon.bounces.saturating_add(extra_bounces),
            at_bounce_limit: weapon.at_bounce_limit,
            stretch: (origin, 0.0),
            direction,
            wall_ahead: None,
            flown: 0.0,
            bounces: 0,
            stalls: 0,
            end: None,
            timetable: None,
        }
    }

    /// Without this, it takes the walls to stay where they are.
    pub fn departing(self, tick: Tick, meters_per_tick: f32) -> Self {
        Self { timetable: (meters_per_tick > 0.0).then_some((tick, meters_per_tick)), ..self }
    }

    /// The same flight with only this share of its range.
    pub(crate) fn shortened(self, share: f32) -> Self {
        Self { range: self.range * share, ..self }
    }

    /// The same flight off a blade, which counts as a bounce and uses none up.
    pub(crate) fn parried(self) -> Self {
        Self { bounces: 1, bounce_limit: self.bounce_limit.saturating_add(1), ..self }
    }

    /// How far a shot of `weapon` flies in this many ticks.
    pub fn distance_after(weapon: &Weapon, ticks: f32) -> f32 {
        weapon.speed * ticks / TICKS_PER_SECOND as f32
    }

    pub fn position(&self) -> Vec2 {
        self.stretch.0 + self.direction * (self.flown - self.stretch.1)
    }

    pub fn direction(&self) -> Vec2 {
        self.direction
    }

    pub fn flown(&self) -> f32 {
        self.flown
    }

    pub fn bounces(&self) -> u8 {
        self.bounces
    }

    pub fn end(&self) -> Option<FlightEnd> {
        self.end
    }

    /// Flies on, leg by leg, until `distance` meters from its start or until it ends.
    pub fn sweep(&mut self, arena: &Arena, distance: f32) -> impl Iterator<Item = FlightLeg> {
        std::iter::from_fn(move || self.next_leg(arena, distance))
    }

    fn next_leg(&mut self, arena: &Arena, distance: f32) -> Option<FlightLeg> {
        let distance = distance.min(self.range);
        if self.end.is_some() || self.flown >= distance {
            return None;
        }
        let (from, before) = (self.position(), *self);
        let wall = *self.wall_ahead.get_or_insert_with(|| match self.timetable {
            Some(when) => arena.cast_ahead((from, self.direction), self.radius, when, self.flown),
            None => arena.cast(from, self.direction, self.radius),
        });
        let flown_at_wall = self.stretch.1 + wall.distance;
        let end = if flown_at_wall < distance {
            self.stretch = (self.stretch.0 + self.direction * wall.distance, flown_at_wall);
            self.flown = flown_at_wall;
            self.meet(wall)
        } else {
            self.flown = distance;
            if distance < self.range { LegEnd::MidAir } else { LegEnd::Final(FlightEnd::Life) }
        };
        if let LegEnd::Final(end) = end {
            self.end = Some(end);
        }
        Some(FlightLeg {
            from,
            to: self.position(),
            direction: before.direction,
            length: self.flown - before.flown,
            flown: before.flown,
            bounces: before.bounces,
            end,
        })
    }

    fn meet(&mut self, wall: WallContact) -> LegEnd {
        if self.bounces == self.bounce_limit {
            return LegEnd::Final(FlightEnd::Wall);
        }
        self.stalls = if wall.distance < HEADWAY { self.stalls + 1 } else { 0 };
        if self.stalls == MAX_STALLS {
            return LegEnd::Final(FlightEnd::Wedged);
        }
        self.bounces += 1;
        self.direction = wall.rebound(self.direction);
        let stops_here =
            self.at_bounce_limit == AtBounceLimit::LastBounce && self.bounces == self.bounce_limit;
        self.wall_ahead = stops_here.then_some(WallContact { distance: 0.0, ..wall });
        LegEnd::Bounce { normal: wall.normal }
    }

    /// The path ahead, up to `distance` meters from its start and through at most `bounces`.
    pub fn path(mut self, arena: &Arena, distance: f32, bounces: u8) -> ShotPath {
        let mut path =
            ShotPath { points: vec![self.position()], bounces: 0, length: 0.0, end: None };
        let legs = usize::from(bounces.saturating_sub(self.bounces)) + 1;
        for leg in self.sweep(arena, distance).take(legs) {
            path.points.push(leg.to);
            path.bounces = leg.bounces;
            path.length = leg.flown + leg.length;
        }
        ShotPath { end: self.end, ..path }
    }
}

/// A shot's center at its start, at each bounce and at the last point traced.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShotPath {
    pub points: Vec<Vec2>,
    pub bounces: u8,
    pub length: f32,
    /// `None` if the shot would fly on past the last point.
    pub end: Option<FlightEnd>,
}
