//! Which bricks stand, and what reaches them.

use glam::Vec2;

use super::{Arena, BrickRecord, WallIndex};

impl Arena {
    /// The records of the bricks that are damaged or gone now. Any that names no brick is left out,
    /// since they may come from another machine.
    pub fn damaged_bricks(&self) -> impl Iterator<Item = BrickRecord> {
        let records = self.bricks.records.iter().copied();
        records.filter(|record| self.is_brick(record.wall) && !record.is_over(self.played))
    }

    pub fn is_brick(&self, wall: WallIndex) -> bool {
        let wall = self.layout.walls.get(usize::from(wall));
        wall.is_some_and(|wall| wall.physics.breaks.is_some() && wall.sinks_at <= self.scale)
    }

    /// The standing bricks that a blast reaches.
    pub(crate) fn bricks_within(
        &self,
        center: Vec2,
        radius: f32,
    ) -> impl Iterator<Item = WallIndex> {
        let bricks = self.layout.walls.iter().filter(|wall| wall.physics.breaks.is_some());
        bricks.map(|wall| wall.index).filter(move |&index| {
            let (distance, outward) = self.distance_to(index, center);
            let face = center - outward * (distance - 0.05).max(0.0);
            distance < radius && self.stands(index) && self.sees(center, face)
        })
    }

    /// How far `point` is from a wall, standing or not, and the way from the wall to the point.
    pub(crate) fn distance_to(&self, wall: WallIndex, point: Vec2) -> (f32, Vec2) {
        self.shape_at(self.placed(wall), self.played, self.scale).distance(point)
    }
}
