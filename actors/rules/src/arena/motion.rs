//! How orbs and other solid circles fit and move among the walls.

use std::f32::consts::TAU;

use glam::Vec2;

use super::{Arena, WallIndex, layout::Body, shape::SEAM};

/// How deep a circle may sit in a wall, in meters. Snapping a position stays within this.
const SLACK: f32 = 0.001;
const MAX_PUSHES: usize = 6;
const MAX_SLIDE_STEPS: f32 = 64.0;

/// A circle in a wall.
#[derive(Clone, Copy, Debug)]
pub struct WallOverlap {
    pub depth: f32,
    /// The way out.
    pub normal: Vec2,
    /// An outer wall has none.
    pub wall: Option<WallIndex>,
}

impl Arena {
    /// The wall that an orb overlaps most.
    pub fn overlap(&self, center: Vec2, radius: f32) -> Option<WallOverlap> {
        self.overlap_of(Body::Orb, center, radius)
    }

    /// Likewise a shot.
    pub fn shot_overlap(&self, center: Vec2, radius: f32) -> Option<WallOverlap> {
        self.overlap_of(Body::Shot, center, radius)
    }

    fn overlap_of(&self, body: Body, center: Vec2, radius: f32) -> Option<WallOverlap> {
        let (on_map, reach) = (center / self.scale, radius / self.scale);
        let beyond = on_map.abs() + reach - self.layout.half_size;
        let axis = beyond.max_position();
        let normal = -on_map.signum() * Vec2::AXES[axis];
        let mut deepest = WallOverlap { depth: beyond[axis], normal, wall: None };
        self.layout.tree.near(on_map, reach, |index| {
            let wall = self.placed(index);
            let (distance, normal) = wall.shape.distance(on_map);
            if reach - distance > deepest.depth && wall.stops(body) && self.stands(index) {
                deepest = WallOverlap { depth: reach - distance, normal, wall: Some(index) };
            }
        });
        deepest.depth *= self.scale;
        for (index, shape) in self.movers_near(body, center, radius) {
            let (distance, normal) = shape.distance(center);
            if radius - distance > deepest.depth {
                deepest = WallOverlap { depth: radius - distance, normal, wall: Some(index) };
            }
        }
        (deepest.depth > 0.0).then_some(deepest)
    }

    pub fn fits(&self, center: Vec2, radius: f32) -> bool {
        self.overlap(center, radius - SLACK).is_none()
    }

    pub fn fits_shot(&self, center: Vec2, radius: f32) -> bool {
        self.shot_overlap(center, radius - SLACK).is_none()
    }

    /// Pushes a circle out of the walls, deepest first, and tells `touch` of each. Gives `None` where
    /// there is no room for it.
    pub(crate) fn settle(
        &self,
        mut center: Vec2,
        radius: f32,
        mut touch: impl FnMut(WallOverlap),
    ) -> Option<Vec2> {
        for _ in 0..MAX_PUSHES {
            let Some(overlap) = self.overlap(center, radius).filter(|it| it.depth > SEAM) else {
                return Some(center);
            };
            center += overlap.normal * overlap.depth;
            touch(overlap);
        }
        self.overlap(center, radius).is_none_or(|it| it.depth < SLACK / 4.0).then_some(center)
    }

    /// The nearest place where a circle fits, once the walls have moved in on it.
    pub fn shove(&self, center: Vec2, radius: f32) -> Vec2 {
        // In a narrow wedge the two walls only push it to and fro, and the way out is along them.
        let ring = |ring| {
            let reach = radius / 64.0 * 1.5_f32.powi(ring);
            (0..24).map(move |step| center + Vec2::from_angle(TAU * step as f32 / 24.0) * reach)
        };
        let aside = || {
            // A brick may have come back right on top of it.
            let lasting = Self { is_permanent: !self.fits(center, radius / 8.0), ..self.clone() };
            let mut spots = (0..16).flat_map(ring).filter_map(|at| self.settle(at, radius, |_| ()));
            spots.find(|&spot| lasting.is_clear(center, spot, radius / 8.0))
        };
        (self.settle(center, radius, |_| ()).or_else(aside))
            .or_else(|| self.open_spots_near(center, radius).next())
            .unwrap_or(center)
    }

    /// Moves a circle by `offset`, sliding along the walls that it meets. What `velocity` has of
    /// pushing into them is taken away, and a wall that flings adds its own.
    pub fn slide(&self, center: Vec2, offset: Vec2, radius: f32, velocity: &mut Vec2) -> Vec2 {
        self.move_circle(center, offset, radius, velocity, 0.0)
    }

    /// The same, but `velocity` is reflected, as a shot's is.
    pub fn bounce(&self, center: Vec2, offset: Vec2, radius: f32, velocity: &mut Vec2) -> Vec2 {
        self.move_circle(center, offset, radius, velocity, 1.0)
    }

    fn move_circle(
        &self,
        mut center: Vec2,
        offset: Vec2,
        radius: f32,
        velocity: &mut Vec2,
        restitution: f32,
    ) -> Vec2 {
        let rebound = |WallOverlap { normal, wall, .. }, velocity: &mut Vec2| {
            let outward = velocity.dot(normal);
            let leaving = (-outward * restitution).max(self.physics(wall).fling);
            *velocity += normal * (leaving - outward).max(0.0);
        };
        if self.changes() {
            // A wall's step and the circle's together could carry its center past the wall's middle.
            let settled = self.settle(center, radius, |overlap| rebound(overlap, velocity));
            center = settled.unwrap_or_else(|| self.shove(center, radius));
        }
        // Steps this short keep the center out of every wall, so the way out is the way back.
        let longest_step = radius * 0.4;
        let offset = offset.clamp_length_max(longest_step * MAX_SLIDE_STEPS);
        let steps = (offset.length() / longest_step).ceil();
        for _ in 0..steps as u32 {
            let settled =
                self.settle(center + offset / steps, radius, |overlap| rebound(overlap, velocity));
            let Some(next) = settled.filter(|next| next.distance(center) < radius) else {
                *velocity = Vec2::ZERO;
                break;
            };
            center = next;
        }
        center
    }

    /// Points in widening rings around `center`, starting with itself, at which a circle fits.
    pub fn open_spots_near(&self, center: Vec2, radius: f32) -> impl Iterator<Item = Vec2> {
        const RINGS: u32 = 40;
        let ring = move |ring: u32| {
            let count = (ring * 8).max(1);
            (0..count).map(move |index| {
                center + Vec2::from_angle(TAU * index as f32 / count as f32) * ring as f32 * radius
            })
        };
        (0..RINGS).flat_map(ring).filter(move |&spot| self.fits(spot, radius))
    }
}
