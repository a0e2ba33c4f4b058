//! The shape of one wall: a turned box, or a disc.

use bankshot_content::Outline;
use glam::Vec2;

/// Within this depth, a face goes before a corner. Two boxes that form one flat face meet at
/// corners, and rounding must not let those deflect anything.
pub(super) const SEAM: f32 = 0.0001;

/// Where a wall is in its map's list.
pub type WallIndex = u16;

/// Where a moving circle first touches a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WallContact {
    pub distance: f32,
    /// Points out of the wall, at the circle's center.
    pub normal: Vec2,
    pub is_corner: bool,
    /// How far the wall moves along `normal` while the circle goes a meter.
    pub advance: f32,
    /// Its index in the map. An outer wall has none.
    pub wall: Option<WallIndex>,
}

impl WallContact {
    /// With the face of an outer wall that stands still, right here.
    pub(super) const STILL: Self =
        Self { distance: 0.0, normal: Vec2::X, is_corner: false, advance: 0.0, wall: None };

    /// Of two contacts, the one with the lower rank comes first.
    pub(super) fn rank(&self, direction: Vec2) -> f32 {
        match self.is_corner {
            true => self.distance + SEAM / -direction.dot(self.normal).min(-0.01),
            false => self.distance,
        }
    }

    /// The heading of a shot that bounces here: mirrored, but never so flat that a moving wall
    /// catches up with it.
    pub(crate) fn rebound(&self, direction: Vec2) -> Vec2 {
        let (mirrored, least) = (direction.reflect(self.normal).normalize(), 2.0 * self.advance);
        if self.advance <= 0.0 || mirrored.dot(self.normal) >= least {
            return mirrored;
        }
        let (along, lift) = (mirrored.reject_from_normalized(self.normal), least.min(1.0));
        (along.normalize_or_zero() * (1.0 - lift * lift).sqrt() + self.normal * lift).normalize()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct WallShape {
    pub(super) center: Vec2,
    /// A disc has its radius in both.
    pub(super) half: Vec2,
    /// The box's own x axis.
    pub(super) axis: Vec2,
    pub(super) is_round: bool,
}

impl WallShape {
    pub(crate) fn new(outline: &Outline) -> Self {
        let Outline { center, size, is_round, .. } = *outline;
        let axis = if is_round { Vec2::X } else { outline.axis() };
        Self { center, half: size / 2.0, axis, is_round }
    }

    /// Half the size of the upright box around it.
    pub(super) fn reach(&self) -> Vec2 {
        self.axis.abs() * self.half.x + self.axis.perp().abs() * self.half.y
    }

    fn corners(&self) -> [Vec2; 4] {
        [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]
            .map(|signs| self.center + self.axis.rotate(self.half * Vec2::from(signs)))
    }

    /// How far its farthest point is from `point`.
    pub(super) fn farthest_from(&self, point: Vec2) -> f32 {
        if self.is_round {
            return self.center.distance(point) + self.half.x;
        }
        self.corners().into_iter().map(|corner| corner.distance(point)).fold(0.0, f32::max)
    }

    /// The shortest distance to `other`, which is zero or less if they overlap.
    pub(crate) fn gap_to(&self, other: &Self) -> f32 {
        match (self.is_round, other.is_round) {
            (true, _) => other.distance(self.center).0 - self.half.x,
            (_, true) => self.distance(other.center).0 - other.half.x,
            _ => self.gap_from_edges(other).min(other.gap_from_edges(self)),
        }
    }

    fn gap_from_edges(&self, other: &Self) -> f32 {
        let corners = self.corners();
        let from_edge = |edge: usize| {
            let (direction, length) =
                (corners[(edge + 1) % 4] - corners[edge]).normalize_and_length();
            match other.cast(corners[edge], direction, 0.0) {
                Some(crossing) if crossing.distance < length => 0.0,
                _ => other.distance(corners[edge]).0,
            }
        };
        (0..4).map(from_edge).fold(f32::MAX, f32::min)
    }

    pub(super) fn to_local(self, vector: Vec2) -> Vec2 {
        Vec2::new(vector.dot(self.axis), vector.dot(self.axis.perp()))
    }

    /// How far `point` is from it (negative inside it), and the way out.
    pub(super) fn distance(&self, point: Vec2) -> (f32, Vec2) {
        if self.is_round {
            let offset = point - self.center;
            return (offset.length() - self.half.x, offset.normalize_or(Vec2::X));
        }
        let local = self.to_local(point - self.center);
        let beyond = local.abs() - self.half;
        let (distance, outward) = if beyond.min_element() > 0.0 {
            (beyond.length(), beyond.normalize_or(Vec2::X))
        } else if beyond.x > beyond.y {
            (beyond.x, Vec2::X)
        } else {
            (beyond.y, Vec2::Y)
        };
        (distance, self.axis.rotate(outward * local.signum()))
    }

    /// Sweeps a circle from `from` along the unit `direction`.
    pub(super) fn cast(&self, from: Vec2, direction: Vec2, radius: f32) -> Option<WallContact> {
        if self.is_round {
            let to_center = self.center - from;
            let distance = reach_circle(to_center, direction, self.half.x + radius)?.max(0.0);
            let normal = (direction * distance - to_center).normalize_or(-direction);
            let contact = WallContact { distance, normal, ..WallContact::STILL };
            return (direction.dot(normal) < 0.0).then_some(contact);
        }
        let (start, heading) = (self.to_local(from - self.center), self.to_local(direction));
        let (enter, exit) = cross_slabs(start, heading.recip(), self.half + radius);
        let distance = enter.max_element();
        if distance > exit.min_element() || exit.min_element() < 0.0 {
            return None;
        }
        let entry = start + heading * distance.max(0.0);
        let is_corner = entry.abs().cmpgt(self.half).all();
        if distance <= 0.0 {
            let (gap, normal) = self.distance(from);
            if gap <= radius {
                // Touching already. The box is convex, so a circle that is leaving stays clear.
                let contact =
                    WallContact { distance: 0.0, normal, is_corner, ..WallContact::STILL };
                return (direction.dot(normal) < 0.0).then_some(contact);
            }
        }
        let (distance, normal) = if is_corner {
            let to_corner = self.half * entry.signum() - start;
            let distance = reach_circle(to_corner, heading, radius)?;
            (distance, (heading * distance - to_corner).normalize_or(-heading))
        } else if (entry.abs() - self.half).max_position() == 0 {
            (distance, Vec2::X * entry.x.signum())
        } else {
            (distance, Vec2::Y * entry.y.signum())
        };
        let normal = self.axis.rotate(normal);
        let contact =
            WallContact { distance: distance.max(0.0), normal, is_corner, ..WallContact::STILL };
        (direction.dot(normal) < 0.0).then_some(contact)
    }
}

/// On each axis, the distances at which a ray enters and leaves a box of `half` size at the origin.
pub(super) fn cross_slabs(start: Vec2, inverse_heading: Vec2, half: Vec2) -> (Vec2, Vec2) {
    // Kept finite, since zero times infinity would be NaN for a ray that runs along an edge.
    let inverse = inverse_heading.clamp(Vec2::splat(-1e30), Vec2::splat(1e30));
    let (low, high) = ((-half - start) * inverse, (half - start) * inverse);
    (low.min(high), low.max(high))
}

/// How far a ray from the origin goes before it is within `radius` of `center`, if it is heading
/// that way. The result is negative if it is there already.
pub(crate) fn reach_circle(center: Vec2, direction: Vec2, radius: f32) -> Option<f32> {
    let (along, aside) = (center.dot(direction), center.perp_dot(direction));
    (along > 0.0 && aside.abs() < radius).then(|| along - (radius * radius - aside * aside).sqrt())
}

/// How far a point goes from `start` along `heading` until it enters a circle about the origin. The
/// circle has a radius, and loses some of that for each unit.
pub(super) fn reach_shrinking_circle(
    start: Vec2,
    heading: Vec2,
    (radius, shrink): (f32, f32),
) -> Option<f32> {
    // The last two terms nearly cancel for a distant circle.
    let dot = |a: Vec2, b: Vec2| f64::from(a.x) * f64::from(b.x) + f64::from(a.y) * f64::from(b.y);
    let (radius, shrink) = (f64::from(radius), f64::from(shrink));
    let quadratic = dot(heading, heading) - shrink * shrink;
    let approach = -dot(start, heading) - radius * shrink;
    let outside = dot(start, start) - radius * radius;
    let discriminant = approach * approach - quadratic * outside;
    (approach > 0.0 && discriminant > 0.0)
        .then(|| (outside / (approach + discriminant.sqrt())).max(0.0) as f32)
}
