//! A flight as a line to draw.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Flight, FlightEnd, LegEnd};
use crate::Arena;

/// More than all the bounces, turns and jumps of any flight.
pub const MAX_PATH_POINTS: usize = 640;

/// A shot's center at its start, at each change of direction, at both ends of each jump, and at the
/// last point traced.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ShotPath {
    pub points: Vec<Vec2>,
    /// The indices of the points at which it bounced.
    pub bounce_points: Vec<u16>,
    /// The indices of the points that it reached by teleporter.
    pub jumps: Vec<u16>,
    pub bounces: u8,
    /// Without the jumps.
    pub length: f32,
    /// `None` if the shot would fly on past the last point.
    pub end: Option<FlightEnd>,
}

impl ShotPath {
    /// The straight pieces that are flown, which leaves out the jumps.
    pub fn segments(&self) -> impl Iterator<Item = [Vec2; 2]> + Clone {
        let pieces = (1..=u16::MAX).zip(self.points.windows(2));
        pieces.filter(|(end, _)| !self.jumps.contains(end)).map(|(_, ends)| [ends[0], ends[1]])
    }

    pub fn bounce_places(&self) -> impl Iterator<Item = Vec2> {
        self.bounce_points.iter().filter_map(|&index| self.points.get(usize::from(index)).copied())
    }

    /// Goes on in a straight line.
    pub fn extend_to(&mut self, point: Vec2) {
        self.length += self.points.last().map_or(0.0, |last| last.distance(point));
        self.points.push(point);
    }
}

impl Flight {
    /// The path ahead, up to this `age` and through at most `bounces`.
    pub fn path(self, arena: &Arena, age: f32, bounces: u8) -> ShotPath {
        self.path_from(arena, age, bounces, true)
    }

    /// The same, but only from where it splits off. It has no points if it does not get that far.
    pub fn own_path(self, arena: &Arena, bounces: u8) -> ShotPath {
        self.path_from(arena, f32::MAX, bounces, false)
    }

    fn path_from(mut self, arena: &Arena, age: f32, bounces: u8, with_shared: bool) -> ShotPath {
        let mut path = ShotPath::default();
        let mut last_end = LegEnd::MidAir;
        if with_shared {
            path.points.push(self.position());
        }
        for leg in self.sweep(arena, age) {
            if with_shared || !leg.is_hidden {
                let next = path.points.len() as u16;
                match last_end {
                    _ if path.points.is_empty() => path.points.push(leg.from),
                    LegEnd::Bounce { .. } => path.bounce_points.push(next - 1),
                    LegEnd::Jump { to } => {
                        path.jumps.push(next);
                        path.points.push(to);
                    }
                    _ => {}
                }
                path.points.push(leg.to);
                path.length += leg.length;
            }
            path.bounces = leg.bounces;
            last_end = leg.end;
            match leg.end {
                LegEnd::Bounce { .. } if leg.bounces >= bounces => break,
                LegEnd::Stick => return ShotPath { end: Some(FlightEnd::Wall), ..path },
                _ => {}
            }
        }
        ShotPath { end: self.end(), ..path }
    }
}
