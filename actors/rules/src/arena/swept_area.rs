//! All the floor that a wall ever covers.

use std::f32::consts::PI;

use bankshot_content::{Motion, Wall};
use glam::Vec2;

use super::shape::WallShape;

/// Each narrows the search along a slide to two thirds.
const SEARCH_STEPS: u32 = 20;

#[derive(Clone, Copy, Debug)]
pub(crate) struct SweptArea {
    shape: WallShape,
    sweep: Sweep,
    /// Of the wall's fastest point, in meters a second.
    pub(crate) top_speed: f32,
}

#[derive(Clone, Copy, Debug)]
enum Sweep {
    Still,
    Slide(Vec2),
    Ring { pivot: Vec2, inner: f32, outer: f32 },
}

impl SweptArea {
    pub(crate) fn of(wall: &Wall) -> Self {
        let shape = WallShape::new(&wall.outline);
        let (sweep, top_speed) = match wall.motion {
            None => (Sweep::Still, 0.0),
            Some(Motion::Slide { offset, seconds }) => {
                (Sweep::Slide(offset), offset.length() * PI / seconds)
            }
            Some(Motion::Spin { degrees_per_second, pivot }) => {
                let pivot = pivot.unwrap_or(shape.center);
                let (inner, outer) = (shape.distance(pivot).0, shape.farthest_from(pivot));
                (Sweep::Ring { pivot, inner, outer }, degrees_per_second.abs().to_radians() * outer)
            }
        };
        Self { shape, sweep, top_speed }
    }

    pub(crate) fn still(shape: WallShape) -> Self {
        Self { shape, sweep: Sweep::Still, top_speed: 0.0 }
    }

    /// A center and a radius.
    pub(super) fn bounding_circle(&self) -> (Vec2, f32) {
        let (center, radius) = (self.shape.center, self.shape.farthest_from(self.shape.center));
        match self.sweep {
            Sweep::Still => (center, radius),
            Sweep::Slide(offset) => (center + offset / 2.0, radius + offset.length() / 2.0),
            Sweep::Ring { pivot, outer, .. } => (pivot, outer),
        }
    }

    /// The shortest distance to `other`, or any number above `enough` if it is more than that.
    pub(crate) fn gap_to(&self, other: &Self, enough: f32) -> f32 {
        let [(ours, our_radius), (theirs, their_radius)] = [self, other].map(Self::bounding_circle);
        let roughly = ours.distance(theirs) - our_radius - their_radius;
        if roughly > enough {
            return roughly;
        }
        match (self.sweep, other.sweep) {
            (Sweep::Ring { pivot, inner, outer }, _) => {
                let (nearest, farthest) = other.distances_from(pivot);
                (nearest - outer).max(inner - farthest)
            }
            (_, Sweep::Ring { .. }) => other.gap_to(self, enough),
            _ => self.least(|ours| other.least(|theirs| ours.gap_to(theirs))),
        }
    }

    /// The shortest distance to the outer walls, but for those that it only slides along.
    pub(crate) fn gap_to_outer_walls(&self, half_size: Vec2) -> f32 {
        let gaps = |center: Vec2, reach: Vec2| half_size - center.abs() - reach;
        let (center, reach) = (self.shape.center, self.shape.reach());
        match self.sweep {
            Sweep::Still => gaps(center, reach).min_element(),
            Sweep::Ring { pivot, outer, .. } => gaps(pivot, Vec2::splat(outer)).min_element(),
            Sweep::Slide(offset) => {
                let least = gaps(center, reach).min(gaps(center + offset, reach));
                Vec2::select(offset.cmpeq(Vec2::ZERO), Vec2::MAX, least).min_element()
            }
        }
    }

    /// The distances of its nearest and its farthest point.
    fn distances_from(&self, point: Vec2) -> (f32, f32) {
        let farthest = match self.sweep {
            Sweep::Still => self.shape.farthest_from(point),
            Sweep::Slide(offset) => {
                self.shape.farthest_from(point).max(self.shape.farthest_from(point - offset))
            }
            Sweep::Ring { pivot, inner, outer } => {
                let apart = pivot.distance(point);
                return ((apart - outer).max(inner - apart), apart + outer);
            }
        };
        (self.least(|shape| shape.distance(point).0), farthest)
    }

    /// The least of a distance along a slide. It has one dip, since the shape is convex.
    fn least(&self, distance: impl Fn(&WallShape) -> f32) -> f32 {
        let Sweep::Slide(offset) = self.sweep else { return distance(&self.shape) };
        let at = |share: f32| {
            distance(&WallShape { center: self.shape.center + offset * share, ..self.shape })
        };
        let (mut low, mut high) = (0.0, 1.0);
        for _ in 0..SEARCH_STEPS {
            let third = (high - low) / 3.0;
            if at(low + third) < at(high - third) {
                high -= third;
            } else {
                low += third;
            }
        }
        at(low).min(at(high))
    }
}

/// Whether neither wall can ever come nearer to the other: they move as one, or one is the round hub
/// about which the other spins.
pub(crate) fn keep_their_distance(one: &Wall, other: &Wall) -> bool {
    let spin = |wall: &Wall| match wall.motion {
        Some(Motion::Spin { degrees_per_second, pivot }) => {
            Some((degrees_per_second, pivot.unwrap_or(wall.outline.center)))
        }
        _ => None,
    };
    let is_hub_of = |hub: &Wall, spinner: &Wall| {
        let is_centered = spin(spinner).is_some_and(|(_, pivot)| pivot == hub.outline.center);
        is_centered && hub.outline.is_round && hub.motion.is_none()
    };
    let move_as_one = match (spin(one), spin(other)) {
        (None, None) => one.motion == other.motion,
        (ours, theirs) => ours == theirs,
    };
    move_as_one || is_hub_of(one, other) || is_hub_of(other, one)
}
