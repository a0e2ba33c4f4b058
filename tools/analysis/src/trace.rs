//! The path of one shot through an empty map.

use std::fmt;

use bankshot_content::{Content, Map, TICKS_PER_SECOND, Weapon};
use bankshot_rules::{Arena, Flight, FlightEnd, ShotPath, TimeScale};
use glam::Vec2;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ShotTrace {
    /// The shot's center at its start, at each bounce or turn, at both ends of each jump, and at its end.
    pub points: Vec<Vec2>,
    /// The indices of the points that it reached by teleporter.
    pub jumps: Vec<u16>,
    #[serde(skip)]
    pub bounce_points: Vec<u16>,
    pub bounces: u8,
    pub length: f32,
    pub end: FlightEnd,
    /// For a shot that splits: the way of each other branch, from its split.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub branches: Vec<ShotTrace>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TraceError {
    #[error("a shot of radius {radius} does not fit at {},{}: that is in a wall or outside the {} by {} m arena", from.x, from.y, size.x, size.y)]
    Blocked { from: Vec2, radius: f32, size: Vec2 },
    #[error(
        "{0} is swung or thrown, so it has no shot to trace: name a firearm or a charged weapon"
    )]
    NoShot(String),
}

/// The shot leaves after `seconds` of play, which matters only among walls that move.
pub fn trace(
    (content, map): (&Content, &Map),
    weapon: &Weapon,
    from: Vec2,
    degrees: f64,
    seconds: f32,
) -> Result<ShotTrace, TraceError> {
    if !weapon.kind.flies() {
        return Err(TraceError::NoShot(weapon.name.clone()));
    }
    let tick = (seconds * TICKS_PER_SECOND as f32).round() as u32;
    let arena = Arena::new(map, content).after(tick.into(), Some(0));
    if !arena.fits_shot(from, weapon.radius) {
        return Err(TraceError::Blocked { from, radius: weapon.radius, size: map.size });
    }
    let (sin, cos) = (degrees % 360.0).to_radians().sin_cos();
    let direction = Vec2::new(cos as f32, sin as f32);
    let flight = Flight::new(weapon, from, direction, 0).departing(tick.into(), TimeScale::NORMAL);
    let branches = (1..weapon.behaviors.branches() as u8)
        .map(|it| flight.on_branch(it).own_path(&arena, u8::MAX));
    let branches = branches.filter(|path| !path.points.is_empty()).map(ShotTrace::from).collect();
    Ok(ShotTrace { branches, ..flight.path(&arena, f32::MAX, u8::MAX).into() })
}

impl From<ShotPath> for ShotTrace {
    fn from(ShotPath { points, bounce_points, jumps, bounces, length, end }: ShotPath) -> Self {
        // A tenth of a millimeter is all that the last digits mean; adding zero turns −0 into 0.
        let points = points.iter().map(|&point| (point * 1e4).round() / 1e4 + 0.0).collect();
        let (length, end) = ((length * 1e4).round() / 1e4, end.unwrap_or(FlightEnd::Life));
        Self { points, jumps, bounce_points, bounces, length, end, branches: Vec::new() }
    }
}

impl fmt::Display for ShotTrace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let earlier_bounces = usize::from(self.bounces).saturating_sub(self.bounce_points.len());
        for (index, point) in (0..).zip(&self.points) {
            let bounce = self.bounce_points.iter().position(|&bounce| bounce == index);
            let label = match index {
                0 => "start".to_owned(),
                last if usize::from(last) + 1 == self.points.len() => "end".to_owned(),
                _ if let Some(rank) = bounce => format!("bounce {}", earlier_bounces + rank + 1),
                _ if self.jumps.contains(&index) => "comes out".to_owned(),
                _ if self.jumps.contains(&(index + 1)) => "goes in".to_owned(),
                // A curve has up to a hundred turns, which would bury the rest.
                _ => continue,
            };
            writeln!(f, "{label:<10} {:>9.3} {:>9.3}", point.x, point.y)?;
        }
        let end = match self.end {
            FlightEnd::Wall => "ends on a wall",
            FlightEnd::Life => "reaches the end of its life",
            FlightEnd::Wedged => "is wedged",
        };
        let plural = if self.bounces == 1 { "" } else { "s" };
        write!(f, "It {end} after {:.2} m and {} bounce{plural}.", self.length, self.bounces)?;
        self.branches.iter().try_for_each(|branch| write!(f, "\n\nA branch splits off:\n{branch}"))
    }
}
