//! One thing on a map.

use std::ops::RangeInclusive;

use bankshot_content::{Content, Id, Map, ObjectKind, PickupOffer, Wall};
use glam::{Vec2, vec2};

/// Places that are this close, in meters, are the same. Files give two decimals or so.
pub(super) const SAME_PLACE: f32 = 0.02;
const THINNEST_WALL: f32 = 0.1;

/// Names a piece for as long as its map is open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PieceId(pub(super) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PieceKind {
    Wall,
    Spawn,
    Pickup,
    /// The home of a mode's object. A pair has one for each team.
    Marker {
        object: Id<ObjectKind>,
        is_pair: bool,
    },
}

impl PieceKind {
    /// Whether a map can have any number of them. It has each marker once, or not at all.
    pub fn is_repeatable(self) -> bool {
        matches!(self, Self::Wall | Self::Spawn | Self::Pickup)
    }

    pub fn is_pair(self) -> bool {
        matches!(self, Self::Marker { is_pair: true, .. })
    }

    pub fn marker(object: Id<ObjectKind>, content: &Content) -> Self {
        Self::Marker { object, is_pair: content.objects[object].markers == 2 }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub id: PieceId,
    pub role: PieceKind,
    pub at: Vec2,
    /// A wall's sides. Any other piece is round, and has its diameter in both.
    pub size: Vec2,
    /// Only a wall has one.
    pub yaw_degrees: f32,
    /// Only a pickup has any.
    pub gives: Vec<PickupOffer>,
    /// Only a marker has any.
    pub(super) radii: Option<RangeInclusive<f32>>,
}

impl Piece {
    pub(super) fn new(role: PieceKind, at: Vec2, size: Vec2) -> Self {
        let gives = Vec::from_iter((role == PieceKind::Pickup).then_some(PickupOffer::AnyPowerUp));
        Self { id: PieceId::default(), role, at, size, yaw_degrees: 0.0, gives, radii: None }
    }

    pub(super) fn wall(&self) -> Wall {
        Wall { center: self.at, size: self.size, yaw_degrees: self.yaw_degrees }
    }

    pub fn radius(&self) -> f32 {
        self.size.x / 2.0
    }

    /// Its own x axis.
    pub fn axis(&self) -> Vec2 {
        Vec2::from_angle(self.yaw_degrees.to_radians())
    }

    /// A direction of the map in the piece's own axes.
    pub(super) fn local(&self, vector: Vec2) -> Vec2 {
        vec2(vector.dot(self.axis()), vector.dot(self.axis().perp()))
    }

    /// In order round it, and `margin` farther out on every side.
    pub fn corners(&self, margin: f32) -> [Vec2; 4] {
        let sides = [Vec2::ONE, vec2(-1.0, 1.0), Vec2::NEG_ONE, vec2(1.0, -1.0)];
        sides.map(|side| self.at + self.axis().rotate(side * (self.size / 2.0 + margin)))
    }

    /// How far `point` is outside it, which is negative within.
    pub(super) fn distance(&self, point: Vec2) -> f32 {
        match self.role {
            PieceKind::Wall => (self.local(point - self.at).abs() - self.size / 2.0).max_element(),
            _ => self.at.distance(point) - self.radius(),
        }
    }

    /// Gives it the nearest size that it can have.
    pub fn resize(&mut self, size: Vec2) {
        if self.role == PieceKind::Wall {
            let longest = Vec2::splat(2.0 * Map::SIDES.end());
            self.size = size.clamp(self.size.min(Vec2::splat(THINNEST_WALL)), longest);
        } else if let Some(radii) = &self.radii {
            self.size = Vec2::splat(size.x.clamp(2.0 * radii.start(), 2.0 * radii.end()));
        }
    }

    /// A box looks the same after half a turn, so its yaw is kept above −90° and up to 90°.
    pub fn face(&mut self, degrees: f32) {
        if self.role == PieceKind::Wall {
            self.yaw_degrees = 90.0 - (90.0 - degrees).rem_euclid(180.0);
        }
    }

    /// Whether the two cover the same ground, however their sides and yaws are given.
    pub(super) fn coincides(&self, other: &Self) -> bool {
        let is_near = |one: Vec2, other: Vec2| one.distance(other) < SAME_PLACE;
        let is_shared = |corner| other.corners(0.0).into_iter().any(|it| is_near(it, corner));
        self.role == other.role
            && is_near(self.at, other.at)
            && (self.role != PieceKind::Wall || self.corners(0.0).into_iter().all(is_shared))
    }
}
