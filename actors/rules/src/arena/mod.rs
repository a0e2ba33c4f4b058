//! A map's pieces at one instant, and how circles move among them.

mod brick_damage;
mod bricks;
mod casting;
mod closing;
mod course;
mod layout;
mod motion;
mod movers;
mod nav;
mod shape;
mod sinking;
mod swept_area;
mod teleporter_disc;
mod teleporters;
mod tree;
mod wall_group;

use std::sync::Arc;

use bankshot_content::{Content, FloorZone, Id, Map, Material, TICKS_PER_SECOND, Wall};
use glam::Vec2;

use self::layout::{ArenaLayout, ClosingSchedule, PlacedWall};
pub use self::{
    brick_damage::{BrickDamage, BrickRecord, MAX_BRICK_RECORDS},
    closing::SinkingWall,
    motion::WallOverlap,
    nav::NavGrid,
    shape::{WallContact, WallIndex},
    teleporter_disc::TeleporterDisc,
};
pub(crate) use self::{
    course::{Obstacle, ShotCourse},
    shape::{WallShape, reach_circle},
    swept_area::{SweptArea, keep_their_distance},
};
use crate::Tick;

/// The walls at one instant. A closing arena is its map scaled about the center, so the arenas of
/// all ticks share one layout, and a query is scaled in their place.
#[derive(Clone, Debug)]
pub struct Arena {
    layout: Arc<ArenaLayout>,
    closing: Option<ClosingSchedule>,
    /// The seconds of the game's time that a tick takes.
    tick_seconds: f64,
    /// The tick at whose end play began. With none, nothing moves for now.
    began: Option<Tick>,
    /// The ticks of play so far.
    played: f64,
    scale: f32,
    bricks: Arc<BrickDamage>,
    /// It leaves out the walls that move or can break.
    is_permanent: bool,
}

impl Arena {
    /// `map` as play begins.
    pub fn new(map: &Map, content: &Content) -> Self {
        Self::from_layout(ArenaLayout::new(map, Some(content)), 1.0)
    }

    /// The outer walls, and these, all solid.
    pub fn solid(size: Vec2, walls: &[Wall]) -> Self {
        let map = Map { size, walls: walls.to_vec(), ..Map::default() };
        Self::from_layout(ArenaLayout::new(&map, None), 1.0)
    }

    /// One whose walls move `speed` times as fast as the map says.
    pub(crate) fn at_speed(map: &Map, content: &Content, speed: f32) -> Self {
        Self::from_layout(ArenaLayout::new(map, Some(content)), speed)
    }

    fn from_layout(layout: ArenaLayout, speed: f32) -> Self {
        Self {
            layout: Arc::new(layout),
            closing: None,
            tick_seconds: f64::from(speed) / f64::from(TICKS_PER_SECOND),
            began: None,
            played: 0.0,
            scale: 1.0,
            bricks: Arc::default(),
            is_permanent: false,
        }
    }

    /// The same arena after `ticks` of play. If play goes on, it `began` at the end of that tick.
    pub fn after(&self, ticks: f64, began: Option<Tick>) -> Self {
        Self { played: ticks, began, scale: self.scale_after(ticks), ..self.clone() }
    }

    /// The same arena in `tick`, if play goes on.
    pub(crate) fn in_tick(&self, tick: Tick) -> Option<Self> {
        let began = self.began?;
        Some(self.after(tick.saturating_sub(began) as f64, Some(began)))
    }

    /// The same arena with these bricks broken.
    pub fn with_bricks(&self, bricks: Arc<BrickDamage>) -> Self {
        Self { bricks, ..self.clone() }
    }

    /// The walls that are always there, at the map's full size.
    pub(crate) fn permanent(&self) -> Self {
        Self { is_permanent: true, ..self.after(0.0, None) }
    }

    /// The same instant at the map's full size.
    pub(crate) fn unscaled(&self) -> Self {
        Self { scale: 1.0, ..self.clone() }
    }

    pub fn size(&self) -> Vec2 {
        self.layout.half_size * 2.0 * self.scale
    }

    /// The ticks of play so far.
    pub fn played(&self) -> f64 {
        self.played
    }

    pub fn bricks(&self) -> &Arc<BrickDamage> {
        &self.bricks
    }

    /// Whether a wall can come to where an orb is.
    pub fn changes(&self) -> bool {
        self.closes() || self.has_passing_walls()
    }

    /// Whether any wall moves or can break.
    fn has_passing_walls(&self) -> bool {
        !self.layout.movers.is_empty() || self.has_bricks()
    }

    pub fn has_bricks(&self) -> bool {
        self.layout.has_bricks
    }

    /// Whether every wall is solid and stands still.
    pub fn is_plain(&self) -> bool {
        self.layout.movers.is_empty() && !self.layout.has_materials
    }

    /// Whether a wall spins or slides.
    pub fn moves(&self, wall: Option<WallIndex>) -> bool {
        wall.is_some_and(|index| self.placed(index).wall.motion.is_some())
    }

    /// Whether a shot can meet anything but flat walls that stand still.
    pub(crate) fn bends_shots(&self) -> bool {
        let ArenaLayout { movers, discs, has_round_walls, .. } = &*self.layout;
        *has_round_walls || !movers.is_empty() || !discs.is_empty()
    }

    /// The walls that stand, where they are now.
    pub fn walls(&self) -> impl Iterator<Item = (WallIndex, Wall)> {
        let walls = (0..).zip(&self.layout.walls);
        walls.filter(|&(index, _)| self.stands(index)).map(|(index, _)| (index, self.wall(index)))
    }

    /// One wall where it is now, whether it stands or not.
    pub fn wall(&self, index: WallIndex) -> Wall {
        let wall = &self.placed(index).wall;
        let outline = wall.outline_after(self.played * self.tick_seconds).scaled(self.scale);
        Wall { outline, ..wall.clone() }
    }

    /// What a wall is made of, unless it is plainly solid.
    pub fn material(&self, wall: Option<WallIndex>) -> Option<Id<Material>> {
        self.placed(wall?).wall.material
    }

    /// Whether it is neither sunk nor broken.
    pub fn stands(&self, index: WallIndex) -> bool {
        self.stands_at(self.placed(index), self.played, self.scale)
    }

    fn stands_at(&self, wall: &PlacedWall, played: f64, scale: f32) -> bool {
        if wall.is_fixed() {
            return wall.sinks_at <= scale;
        }
        wall.sinks_at <= scale && !self.is_permanent && !self.bricks.is_gone(wall.index, played)
    }

    fn placed(&self, index: WallIndex) -> &PlacedWall {
        &self.layout.walls[usize::from(index)]
    }

    /// The zone that is under `point`.
    pub fn zone_at(&self, point: Vec2) -> Option<&FloorZone> {
        let mut zones = self.layout.zones.iter().rev();
        zones.find(|(_, shape)| shape.distance(point / self.scale).0 < 0.0).map(|(zone, _)| zone)
    }
}
