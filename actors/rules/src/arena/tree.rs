//! A tree of bounding boxes, so that a query meets only the walls near it.

use std::ops::Range;

use glam::Vec2;

use super::{
    shape::{WallIndex, WallShape, cross_slabs},
    wall_group::{GROUP_WALLS, WallGroup},
};

/// Trying a group costs about as much as trying a node.
const LEAF_WALLS: usize = 4 * GROUP_WALLS;
/// In meters, so that rounding cannot hide a wall that a circle just touches.
const PADDING: f32 = 0.01;

#[derive(Debug)]
struct WallTreeNode {
    center: Vec2,
    half: Vec2,
    /// Empty unless this is a leaf.
    groups: Range<usize>,
    /// The first node that is not below this one.
    skip_to: usize,
}

#[derive(Debug, Default)]
pub(super) struct WallTree {
    groups: Vec<WallGroup>,
    /// In depth-first order, so a walk needs no stack.
    nodes: Vec<WallTreeNode>,
}

impl WallTree {
    pub(super) fn new(mut walls: Vec<(WallIndex, WallShape)>) -> Self {
        let mut tree = Self::default();
        if !walls.is_empty() {
            sort_by_place(&mut walls);
            tree.grow(&walls);
        }
        tree
    }

    fn grow(&mut self, walls: &[(WallIndex, WallShape)]) {
        let ((center, half), index) = (bounds(walls), self.nodes.len());
        self.nodes.push(WallTreeNode { center, half, groups: 0..0, skip_to: 0 });
        if walls.len() <= LEAF_WALLS {
            let first = self.groups.len();
            self.groups.extend(walls.chunks(GROUP_WALLS).map(WallGroup::new));
            self.nodes[index].groups = first..self.groups.len();
        } else {
            let (low, high) = walls.split_at(walls.len() / 2);
            self.grow(low);
            self.grow(high);
        }
        self.nodes[index].skip_to = self.nodes.len();
    }

    /// Visits every wall that may lie within `radius` of `point`.
    pub(super) fn near(&self, point: Vec2, radius: f32, mut visit: impl FnMut(WallIndex)) {
        let (radius, mut index) = (radius + PADDING, 0);
        while let Some(node) = self.nodes.get(index) {
            let is_near = (point - node.center).abs().cmple(node.half + radius).all();
            if is_near {
                for group in &self.groups[node.groups.clone()] {
                    group.near(point, radius).for_each(&mut visit);
                }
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
        mut visit: impl FnMut(WallIndex) -> f32,
    ) {
        let (radius, mut index) = (radius + PADDING, 0);
        while let Some(node) = self.nodes.get(index) {
            // The root is as large as the arena, so trying it would rule nothing out.
            let is_met = index == 0 || {
                let (start, half) = (from - node.center, node.half + radius);
                let (enter, exit) = cross_slabs(start, direction.recip(), half);
                enter.max_element().max(0.0) <= exit.min_element().min(reach)
            };
            if is_met {
                for group in &self.groups[node.groups.clone()] {
                    for wall in group.along((from, direction), radius, reach) {
                        reach = visit(wall);
                    }
                }
            }
            index = if is_met { index + 1 } else { node.skip_to };
        }
    }
}

/// Puts each half, and each half of that, together in space. This order decides which of two walls a
/// shot meets in a tie, so stored replays depend on it.
fn sort_by_place(walls: &mut [(WallIndex, WallShape)]) {
    if walls.len() > GROUP_WALLS {
        let axis = bounds(walls).1.max_position();
        walls.sort_by(|(_, a), (_, b)| a.center[axis].total_cmp(&b.center[axis]));
        let (low, high) = walls.split_at_mut(walls.len() / 2);
        sort_by_place(low);
        sort_by_place(high);
    }
}

/// The center and half the size of the upright box around them.
fn bounds(walls: &[(WallIndex, WallShape)]) -> (Vec2, Vec2) {
    let low = walls.iter().fold(Vec2::MAX, |low, (_, b)| low.min(b.center - b.reach()));
    let high = walls.iter().fold(Vec2::MIN, |high, (_, b)| high.max(b.center + b.reach()));
    (low.midpoint(high), (high - low) / 2.0)
}

#[cfg(test)]
mod tests {
    use bankshot_content::Outline;
    use fastrand::Rng;

    use super::*;

    #[test]
    fn no_wall_that_a_circle_touches_or_will_meet_is_passed_over() {
        let mut rng = Rng::with_seed(1);
        let point = |rng: &mut Rng| Vec2::new(rng.f32(), rng.f32()) * 40.0 - 20.0;
        let (mut touched, mut met) = (0, 0);
        for count in [1, 4, 5, 16, 17, 100] {
            let shape = |rng: &mut Rng| {
                let disc = WallShape::new(&Outline::disc(point(rng), 0.1 + rng.f32()));
                let (axis, half) = (Vec2::from_angle(rng.f32() * 7.0), point(rng).abs() / 5.0);
                if rng.bool() { disc } else { WallShape { axis, half, is_round: false, ..disc } }
            };
            let walls: Vec<_> = (0..count).map(|index| (index, shape(&mut rng))).collect();
            let tree = WallTree::new(walls.clone());
            for _ in 0..2000 {
                let (from, direction) = (point(&mut rng), Vec2::from_angle(rng.f32() * 7.0));
                let (radius, reach) = (rng.f32(), rng.f32() * 30.0);
                let (mut near, mut along) = (Vec::new(), Vec::new());
                tree.near(from, radius, |wall| near.push(wall));
                tree.along((from, direction), radius, reach, |wall| {
                    along.push(wall);
                    reach
                });
                for (index, shape) in &walls {
                    if shape.distance(from).0 <= radius {
                        touched += 1;
                        assert!(near.contains(index));
                    }
                    if shape.cast(from, direction, radius).is_some_and(|it| it.distance <= reach) {
                        met += 1;
                        assert!(along.contains(index));
                    }
                }
            }
        }
        assert!(touched > 1000 && met > 1000, "{touched}, {met}");
    }
}
