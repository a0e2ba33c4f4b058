//! The path of one shot through an empty map.

use std::fmt;

use bankshot_content::{Map, Weapon};
use bankshot_rules::{Arena, Flight, FlightEnd};
use glam::Vec2;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ShotTrace {
    /// The shot's center at its start, at each bounce and at its end.
    pub points: Vec<Vec2>,
    pub bounces: u8,
    pub length: f32,
    pub end: FlightEnd,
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

pub fn trace(
    map: &Map,
    weapon: &Weapon,
    from: Vec2,
    degrees: f64,
) -> Result<ShotTrace, TraceError> {
    if !weapon.kind.flies() {
        return Err(TraceError::NoShot(weapon.name.clone()));
    }
    let arena = Arena::new(map.size, &map.walls);
    if !arena.fits(from, weapon.radius) {
        return Err(TraceError::Blocked { from, radius: weapon.radius, size: map.size });
    }
    let (sin, cos) = (degrees % 360.0).to_radians().sin_cos();
    let direction = Vec2::new(cos as f32, sin as f32);
    let path = Flight::new(weapon, from, direction, 0).path(&arena, f32::MAX, u8::MAX);
    // A tenth of a millimeter is all that the last digits mean; adding zero turns −0 into 0.
    let points = path.points.iter().map(|&point| (point * 1e4).round() / 1e4 + 0.0).collect();
    let length = (path.length * 1e4).round() / 1e4;
    let end = path.end.unwrap_or(FlightEnd::Life);
    Ok(ShotTrace { points, bounces: path.bounces, length, end })
}

impl fmt::Display for ShotTrace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, point) in self.points.iter().enumerate() {
            let label = match index {
                0 => "start".to_owned(),
                last if last + 1 == self.points.len() => "end".to_owned(),
                bounce => format!("bounce {bounce}"),
            };
            writeln!(f, "{label:<10} {:>9.3} {:>9.3}", point.x, point.y)?;
        }
        let end = match self.end {
            FlightEnd::Wall => "ends on a wall",
            FlightEnd::Life => "reaches the end of its life",
            FlightEnd::Wedged => "is wedged",
        };
        let plural = if self.bounces == 1 { "" } else { "s" };
        write!(f, "It {end} after {:.2} m and {} bounce{plural}.", self.length, self.bounces)
    }
}
