//! One thing on a map.

use std::ops::RangeInclusive;

use bankshot_content::{
    Content, FloorKind, Id, Map, Material, Motion, ObjectKind, Outline, PickupOffer, Wall,
};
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
    /// Both of its discs.
    Teleporter,
    Zone,
    /// The home of a mode's object. A pair has one for each team.
    Marker {
        object: Id<ObjectKind>,
        is_pair: bool,
    },
}

impl PieceKind {
    /// Whether a map can have any number of them. It has each marker once, or not at all.
    pub fn is_repeatable(self) -> bool {
        !matches!(self, Self::Marker { .. })
    }

    /// Whether it is a box that can be turned, or a disc, as its maker likes. The others are all round.
    pub fn has_outline(self) -> bool {
        matches!(self, Self::Wall | Self::Zone)
    }

    /// Whether a drag that places one gives its two ends.
    pub fn has_two_ends(self) -> bool {
        self.has_outline() || self == Self::Teleporter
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
    /// The sides of a box. A round piece has its diameter in both.
    pub size: Vec2,
    pub is_round: bool,
    /// Only a wall or a zone has one.
    pub yaw_degrees: f32,
    /// Only a wall has either of these.
    pub material: Option<Id<Material>>,
    pub motion: Option<Motion>,
    /// Only a zone has one.
    pub floor: Option<Id<FloorKind>>,
    /// Only a spawn has one.
    pub team: Option<usize>,
    /// From a teleporter's first disc to its second.
    pub to_exit: Vec2,
    /// Only a pickup has any.
    pub gives: Vec<PickupOffer>,
    /// Only a marker or a teleporter has any.
    pub(super) radii: Option<RangeInclusive<f32>>,
}

impl Piece {
    pub(super) fn new(role: PieceKind, at: Vec2, size: Vec2) -> Self {
        let gives = Vec::from_iter((role == PieceKind::Pickup).then_some(PickupOffer::AnyPowerUp));
        Self {
            id: PieceId::default(),
            role,
            at,
            size,
            is_round: !role.has_outline(),
            yaw_degrees: 0.0,
            material: None,
            motion: None,
            floor: (role == PieceKind::Zone).then(Id::default),
            team: None,
            to_exit: Vec2::ZERO,
            gives,
            radii: None,
        }
    }

    pub(super) fn with_outline(role: PieceKind, outline: Outline) -> Self {
        let Outline { center, size, yaw_degrees, is_round } = outline;
        Self { yaw_degrees, is_round, ..Self::new(role, center, size) }
    }

    pub(super) fn outline(&self) -> Outline {
        Outline {
            center: self.at,
            size: self.size,
            yaw_degrees: self.yaw_degrees,
            is_round: self.is_round,
        }
    }

    pub(super) fn wall(&self) -> Wall {
        Wall { material: self.material, motion: self.motion, ..Wall::solid(self.outline()) }
    }

    /// Its center, or those of a teleporter's two discs.
    pub fn centers(&self) -> impl Iterator<Item = Vec2> + use<> {
        let exit = (self.role == PieceKind::Teleporter).then_some(self.at + self.to_exit);
        [self.at].into_iter().chain(exit)
    }

    /// Makes a wall or a zone a disc, or a box.
    pub fn set_round(&mut self, is_round: bool) {
        if self.role.has_outline() && is_round != self.is_round {
            self.is_round = is_round;
            self.size = Vec2::splat(self.size.element_product().sqrt().max(THINNEST_WALL));
        }
    }

    /// Mirrors or turns all of it that points somewhere, by a map from offsets to offsets.
    pub(super) fn transform_offsets(&mut self, transform: impl Fn(Vec2) -> Vec2) {
        self.to_exit = transform(self.to_exit);
        if let Some(Motion::Slide { offset, .. }) = &mut self.motion {
            *offset = transform(*offset);
        }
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
        if self.is_round {
            self.centers().map(|center| center.distance(point)).fold(f32::MAX, f32::min)
                - self.radius()
        } else {
            (self.local(point - self.at).abs() - self.size / 2.0).max_element()
        }
    }

    /// Gives it the nearest size that it can have.
    pub fn resize(&mut self, size: Vec2) {
        if self.role.has_outline() {
            let longest = Vec2::splat(2.0 * Map::SIDES.end());
            let size = if self.is_round { Vec2::splat(size.x) } else { size };
            self.size = size.clamp(self.size.min(Vec2::splat(THINNEST_WALL)), longest);
        } else if let Some(radii) = &self.radii {
            self.size = Vec2::splat(size.x.clamp(2.0 * radii.start(), 2.0 * radii.end()));
        }
    }

    /// A wall looks the same after half a turn, so its yaw is kept above −90° and up to 90°. A zone may
    /// point one way.
    pub fn face(&mut self, degrees: f32) {
        match self.role {
            PieceKind::Wall if !self.is_round => {
                self.yaw_degrees = 90.0 - (90.0 - degrees).rem_euclid(180.0)
            }
            PieceKind::Zone => self.yaw_degrees = 180.0 - (180.0 - degrees).rem_euclid(360.0),
            _ => {}
        }
    }

    /// Whether the two cover the same ground, however their sides and yaws are given.
    pub(super) fn coincides(&self, other: &Self) -> bool {
        let is_near = |one: Vec2, other: Vec2| one.distance(other) < SAME_PLACE;
        let is_shared = |corner| other.corners(0.0).into_iter().any(|it| is_near(it, corner));
        (self.role, self.is_round) == (other.role, other.is_round)
            && self.centers().all(|center| other.centers().any(|it| is_near(it, center)))
            && (self.is_round || self.corners(0.0).into_iter().all(is_shared))
    }
}
