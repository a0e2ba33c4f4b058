//! A map's pieces in the form that queries need. It is built once for a match.

use bankshot_content::{Content, FloorZone, Map, MaterialPhysics, ShotResponse, Wall};
use glam::Vec2;

use super::{
    shape::WallShape, swept_area::SweptArea, teleporter_disc::TeleporterDisc, tree::WallTree,
};

/// Which kind of circle asks. Some walls stop only the one or the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Body {
    Orb,
    Shot,
}

#[derive(Clone, Debug)]
pub(super) struct PlacedWall {
    pub(super) index: u16,
    /// As the map gives it.
    pub(super) wall: Wall,
    /// As play begins.
    pub(super) shape: WallShape,
    pub(super) area: SweptArea,
    pub(super) physics: MaterialPhysics,
    /// It is gone once the arena's scale is below this.
    pub(super) sinks_at: f32,
}

impl PlacedWall {
    pub(super) fn stops(&self, body: Body) -> bool {
        match body {
            Body::Orb => self.physics.stops_orbs,
            Body::Shot => self.physics.shots != ShotResponse::Pass,
        }
    }

    /// Whether it neither moves nor breaks.
    pub(super) fn is_fixed(&self) -> bool {
        self.wall.motion.is_none() && self.physics.breaks.is_none()
    }
}

/// How fast the walls close in, and how far.
#[derive(Clone, Copy, Debug)]
pub(super) struct ClosingSchedule {
    /// The scale that each tick takes away.
    pub(super) per_tick: f32,
    pub(super) least: f32,
    /// The ticks of play for which they stand still first.
    pub(super) waits: f64,
}

#[derive(Debug)]
pub(super) struct ArenaLayout {
    pub(super) half_size: Vec2,
    /// In the map's order.
    pub(super) walls: Vec<PlacedWall>,
    /// Of those that stand still.
    pub(super) tree: WallTree,
    /// The indices of the others.
    pub(super) movers: Vec<u16>,
    pub(super) discs: Vec<TeleporterDisc>,
    pub(super) zones: Vec<(FloorZone, WallShape)>,
    pub(super) has_materials: bool,
    pub(super) has_bricks: bool,
    pub(super) has_round_walls: bool,
}

impl ArenaLayout {
    /// With no `content`, every wall is solid.
    pub(super) fn new(map: &Map, content: Option<&Content>) -> Self {
        let place = |(index, wall): (u16, &Wall)| {
            let material = content.zip(wall.material).map(|(content, id)| &content.materials[id]);
            PlacedWall {
                index,
                wall: wall.clone(),
                shape: WallShape::new(&wall.outline),
                area: SweptArea::of(wall),
                physics: material.map_or(MaterialPhysics::SOLID, |material| material.physics),
                sinks_at: 0.0,
            }
        };
        let walls: Vec<_> = (0..).zip(&map.walls).map(place).collect();
        let (movers, still): (Vec<_>, Vec<_>) =
            walls.iter().partition(|it| it.wall.motion.is_some());
        Self {
            half_size: map.size / 2.0,
            tree: WallTree::new(still.iter().map(|it| (it.index, it.shape)).collect()),
            movers: movers.iter().map(|it| it.index).collect(),
            discs: map.teleporters.iter().flat_map(TeleporterDisc::pair).collect(),
            zones: map.zones.iter().map(|&zone| (zone, WallShape::new(&zone.outline))).collect(),
            has_materials: map.walls.iter().any(|wall| wall.material.is_some()),
            has_bricks: walls.iter().any(|it| it.physics.breaks.is_some()),
            has_round_walls: walls.iter().any(|it| it.shape.is_round),
            walls,
        }
    }
}
