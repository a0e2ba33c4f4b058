//! The pieces that a flight is made of.

use bankshot_content::{Content, ShotResponse};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{Arena, WallIndex};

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
    /// The shot's age at `from`, and at `to`.
    pub began: f32,
    pub ended: f32,
    /// The bounces made before `from`.
    pub bounces: u8,
    /// It has yet to split off from the shot whose way it shares. It is unseen, and harmless.
    pub is_hidden: bool,
    /// The age at which it stuck to a wall, if it is a mine that has.
    pub stuck_at: Option<f32>,
    pub end: LegEnd,
    /// The wall that it meets at `to`, unless that is an outer one.
    pub wall: Option<WallIndex>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LegEnd {
    /// The age that was asked for is reached.
    MidAir,
    /// A shot that curves or homes goes on in a new direction.
    Turn,
    /// Off a wall that faces this way.
    Bounce { normal: Vec2 },
    /// Through a teleporter, from whose other disc it goes on.
    Jump { to: Vec2 },
    /// A mine sticks to a wall.
    Stick,
    /// The flight is over.
    Final(FlightEnd),
}

impl FlightLeg {
    /// The straight line of a blow that does not fly: a blade's, or a blast's.
    pub(crate) fn between(from: Vec2, to: Vec2) -> Self {
        let (direction, length) = (to - from).normalize_and_length();
        Self { to, direction, length, ..Self::at(from) }
    }

    /// One of no length.
    pub(super) fn at(point: Vec2) -> Self {
        Self {
            from: point,
            to: point,
            direction: Vec2::ZERO,
            length: 0.0,
            flown: 0.0,
            began: 0.0,
            ended: 0.0,
            bounces: 0,
            is_hidden: false,
            stuck_at: None,
            end: LegEnd::MidAir,
            wall: None,
        }
    }

    /// How near it passes to `point`.
    pub(crate) fn distance_to(&self, point: Vec2) -> f32 {
        let along = (point - self.from).dot(self.direction).min(self.length).max(0.0);
        point.distance(self.from + self.direction * along)
    }

    /// The first `share` of it.
    pub(crate) fn cut_at(&self, share: f32) -> Self {
        let length = self.length * share;
        let ended = self.began + (self.ended - self.began) * share;
        let to = self.from + self.direction * length;
        Self { to, length, ended, end: LegEnd::MidAir, wall: None, ..*self }
    }

    /// In meters for each tick of the shot's age.
    pub(crate) fn pace(&self) -> f32 {
        self.length / (self.ended - self.began).max(f32::MIN_POSITIVE)
    }

    /// Whether it ends in a wall that leaves nothing of it, not even a burst.
    pub fn is_swallowed(&self, arena: &Arena, content: &Content) -> bool {
        let material = arena.material(self.wall);
        material.is_some_and(|id| content.materials[id].physics.shots == ShotResponse::Swallow)
    }
}
