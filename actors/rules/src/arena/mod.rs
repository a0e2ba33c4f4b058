//! A map's walls, and how circles move among them.

mod block;
mod closing;
mod nav;
mod sinking;
mod tree;

use std::{f32::consts::TAU, sync::Arc};

use bankshot_content::Wall;
use glam::Vec2;

pub use self::{block::WallContact, closing::SinkingWall, nav::NavGrid};
pub(crate) use block::reach_circle;
use block::{SEAM, WallBox};
use tree::WallTree;

use crate::Tick;

/// How deep a circle may sit in a wall, in meters. Snapping a position stays within this.
const SLACK: f32 = 0.001;
const MAX_PUSHES: usize = 6;
const MAX_SLIDE_STEPS: f32 = 64.0;

/// The walls at one instant. A closing arena is its map scaled about the center, so the arenas of
/// all ticks share one tree, and a query is scaled in their place.
#[derive(Clone, Debug)]
pub struct Arena {
    /// At full size, like `walls` and `plan`.
    half_size: Vec2,
    walls: Arc<WallTree>,
    /// Each wall as the map gives it, and the scale below which it is gone.
    plan: Arc<[(Wall, f32)]>,
    scale: f32,
    closing: Option<ClosingSchedule>,
}

/// How fast the walls close in, and how far.
#[derive(Clone, Copy, Debug)]
struct ClosingSchedule {
    /// The tick at whose end the walls start. With none, they stand still for now.
    begins: Option<Tick>,
    /// The scale that each tick takes away.
    per_tick: f32,
    least: f32,
}

impl ClosingSchedule {
    fn scale_after(&self, ticks: f32) -> f32 {
        (1.0 - self.per_tick * ticks.max(0.0)).max(self.least)
    }
}

impl Arena {
    pub fn new(size: Vec2, walls: &[Wall]) -> Self {
        Self::from_plan(size, walls.iter().map(|&wall| (wall, 0.0)).collect())
    }

    fn from_plan(size: Vec2, plan: Arc<[(Wall, f32)]>) -> Self {
        let block = |&(wall, sinks_at): &(Wall, f32)| WallBox { sinks_at, ..WallBox::new(&wall) };
        let walls = Arc::new(WallTree::new(plan.iter().map(block).collect()));
        Self { half_size: size / 2.0, walls, plan, scale: 1.0, closing: None }
    }

    pub fn size(&self) -> Vec2 {
        self.half_size * 2.0 * self.scale
    }

    /// The first wall that a circle meets along the unit `direction`. The outer walls see to it
    /// that there always is one.
    pub fn cast(&self, from: Vec2, direction: Vec2, radius: f32) -> WallContact {
        self.cast_within(from, direction, radius, f32::MAX)
    }

    /// How far a circle can go along the unit `direction`, up to `limit`.
    pub fn room_ahead(&self, from: Vec2, direction: Vec2, radius: f32, limit: f32) -> f32 {
        self.cast_within(from, direction, radius, limit).distance.min(limit)
    }

    /// Whether a circle can go straight from one point to the other.
    pub fn is_clear(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        self.room_ahead(from, direction, radius, length) >= length
    }

    /// Whether no wall stands between two points.
    pub fn sees(&self, from: Vec2, to: Vec2) -> bool {
        self.is_clear(from, to, 4.0 * SLACK)
    }

    fn cast_within(&self, from: Vec2, direction: Vec2, radius: f32, limit: f32) -> WallContact {
        let (from, radius, limit) = (from / self.scale, radius / self.scale, limit / self.scale);
        let rank = |contact: &WallContact| contact.rank(direction);
        let mut first = self.cast_outer(from, direction, radius);
        self.walls.along((from, direction), radius, first.distance.min(limit), |block| {
            if block.sinks_at <= self.scale
                && let Some(contact) = block.cast(from, direction, radius)
                && rank(&contact) < rank(&first)
            {
                first = contact;
            }
            rank(&first).min(limit)
        });
        WallContact { distance: first.distance * self.scale, ..first }
    }

    fn cast_outer(&self, from: Vec2, direction: Vec2, radius: f32) -> WallContact {
        let sign = direction.signum();
        let gap = (self.half_size - radius - from * sign).max(Vec2::ZERO);
        let distance = Vec2::select(direction.cmpeq(Vec2::ZERO), Vec2::MAX, gap / direction.abs());
        let axis = distance.min_position();
        let normal = -sign * Vec2::AXES[axis];
        WallContact { distance: distance[axis], normal, is_corner: false, advance: 0.0 }
    }

    /// How deep a circle is in the wall that it overlaps most, and the way out of that wall.
    pub fn overlap(&self, center: Vec2, radius: f32) -> Option<(f32, Vec2)> {
        let (center, radius) = (center / self.scale, radius / self.scale);
        let beyond = center.abs() + radius - self.half_size;
        let axis = beyond.max_position();
        let mut deepest = (beyond[axis], -center.signum() * Vec2::AXES[axis]);
        self.walls.near(center, radius, |block| {
            let (distance, outward) = block.distance(center);
            if radius - distance > deepest.0 && block.sinks_at <= self.scale {
                deepest = (radius - distance, outward);
            }
        });
        (deepest.0 > 0.0).then_some((deepest.0 * self.scale, deepest.1))
    }

    pub fn fits(&self, center: Vec2, radius: f32) -> bool {
        self.overlap(center, radius - SLACK).is_none()
    }

    /// Pushes a circle out of the walls, deepest first, and tells `touch` each wall's normal.
    /// Gives `None` where there is no room for it.
    pub(crate) fn settle(
        &self,
        mut center: Vec2,
        radius: f32,
        mut touch: impl FnMut(Vec2),
    ) -> Option<Vec2> {
        for _ in 0..MAX_PUSHES {
            let Some((depth, normal)) = self.overlap(center, radius).filter(|o| o.0 > SEAM) else {
                return Some(center);
            };
            center += normal * depth;
            touch(normal);
        }
        self.overlap(center, radius).is_none_or(|(depth, _)| depth < SLACK / 4.0).then_some(center)
    }

    /// Moves a circle by `offset`, sliding along the walls that it meets. What `velocity` has of
    /// pushing into them is taken away.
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
        // Steps this short keep the center out of every wall, so the way out is the way back.
        let longest_step = radius * 0.4;
        let offset = offset.clamp_length_max(longest_step * MAX_SLIDE_STEPS);
        let steps = (offset.length() / longest_step).ceil();
        for _ in 0..steps as u32 {
            let stop_pushing = |normal: Vec2| {
                *velocity -= normal * velocity.dot(normal).min(0.0) * (1.0 + restitution);
            };
            let settled = self.settle(center + offset / steps, radius, stop_pushing);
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
