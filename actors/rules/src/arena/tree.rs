//! A tree of bounding boxes, so that a query meets only the walls near it.

use std::ops::Range;

use glam::Vec2;

use super::shape::{WallShape, cross_slabs};

const LEAF_WALLS: usize = 4;

#[derive(Debug)]
struct WallTreeNode {
    center: Vec2,
    half: Vec2,
    /// Empty unless this is a leaf.
    walls: Range<usize>,
    /// The first node that is not below this one.
    skip_to: usize,
}

#[derive(Debug)]
pub(super) struct WallTree {
    /// Each wall with its index.
    walls: Vec<(u16, WallShape)>,
    /// In depth-first order, so a walk needs no stack.
    nodes: Vec<WallTreeNode>,
}

impl WallTree {
    pub(super) fn new(walls: Vec<(u16, WallShape)>) -> Self {
        let mut tree = Self { walls, nodes: Vec::new() };
        if !tree.walls.is_empty() {
            tree.grow(0..tree.walls.len());
        }
        tree
    }

    fn grow(&mut self, range: Range<usize>) {
        let walls = &mut self.walls[range.clone()];
        let low = walls.iter().fold(Vec2::MAX, |low, (_, b)| low.min(b.center - b.reach()));
        let high = walls.iter().fold(Vec2::MIN, |high, (_, b)| high.max(b.center + b.reach()));
        let (center, half, index) = (low.midpoint(high), (high - low) / 2.0, self.nodes.len());
        // Padded, so that rounding cannot hide a wall that a circle just touches.
        self.nodes.push(WallTreeNode { center, half: half + 0.01, walls: 0..0, skip_to: 0 });
        if walls.len() <= LEAF_WALLS {
            self.nodes[index].walls = range;
        } else {
            let axis = half.max_position();
            walls.sort_by(|(_, a), (_, b)| a.center[axis].total_cmp(&b.center[axis]));
            let middle = range.start + walls.len() / 2;
            self.grow(range.start..middle);
            self.grow(middle..range.end);
        }
        self.nodes[index].skip_to = self.nodes.len();
    }

    /// Visits every wall that may lie within `radius` of `point`.
    pub(super) fn near(&self, point: Vec2, radius: f32, mut visit: impl FnMut(u16)) {
        let mut index = 0;
        while let Some(node) = self.nodes.get(index) {
            let is_near = (point - node.center).abs().cmple(node.half + radius).all();
            if is_near {
                self.walls[node.walls.clone()].iter().for_each(|&(wall, _)| visit(wall));
            }
            index = if is_near { index + 1 } else { node.skip_to };
        }
    }

    /// Visits every wall that a swept circle may meet within `reach`. Each visit gives the reach
    /// that is still of interest.
    pub(super) fn along(
        &self,
        (from, direction): (Vec2, Vec2),
        radius: f32,
        mut reach: f32,
        mut visit: impl FnMut(u16) -> f32,
    ) {
        let (inverse, mut index) = (direction.recip(), 0);
        while let Some(node) = self.nodes.get(index) {
            let (enter, exit) = cross_slabs(from - node.center, inverse, node.half + radius);
            let is_met = enter.max_element().max(0.0) <= exit.min_element().min(reach);
            if is_met {
                for &(wall, _) in &self.walls[node.walls.clone()] {
                    reach = visit(wall);
                }
            }
            index = if is_met { index + 1 } else { node.skip_to };
        }
    }
}
