//! One wall: a turned box.

use bankshot_content::Wall;
use glam::Vec2;

/// Within this depth, a face goes before a corner. Two boxes that form one flat face meet at
/// corners, and rounding must not let those deflect anything.
pub(super) const SEAM: f32 = 0.0001;

/// Where a moving circle first touches a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WallContact {
    pub distance: f32,
    /// Points out of the wall, at the circle's center.
    pub normal: Vec2,
    pub is_corner: bool,
    /// How far the wall moves along `normal` while the circle goes a meter.
    pub advance: f32,
}

impl WallContact {
    /// Of two contacts, the one with the lower rank comes first.
    pub(super) fn rank(&self, direction: Vec2) -> f32 {
        match self.is_corner {
            true => self.distance + SEAM / -direction.dot(self.normal).min(-0.01),
            false => self.distance,
        }
    }

    /// The heading of a shot that bounces here: mirrored, but never so flat that a closing wall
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
pub(super) struct WallBox {
    pub(super) center: Vec2,
    pub(super) half: Vec2,
    /// The box's own x axis.
    pub(super) axis: Vec2,
    /// It is gone once the arena's scale is below this.
    pub(super) sinks_at: f32,
}

impl WallBox {
    pub(super) fn new(wall: &Wall) -> Self {
        let axis = Vec2::from_angle(wall.yaw_degrees.to_radians());
        // Quarter turns come out exact, so that such walls line up with their neighbors.
        let axis = if wall.yaw_degrees % 90.0 == 0.0 { axis.round() } else { axis };
        Self { center: wall.center, half: wall.size / 2.0, axis, sinks_at: 0.0 }
    }

    /// Half the size of the upright box around this one.
    pub(super) fn reach(&self) -> Vec2 {
        self.axis.abs() * self.half.x + self.axis.perp().abs() * self.half.y
    }

    pub(super) fn to_local(self, vector: Vec2) -> Vec2 {
        Vec2::new(vector.dot(self.axis), vector.dot(self.axis.perp()))
    }

    /// How far `point` is from the box (negative inside it), and the way out.
    pub(super) fn distance(&self, point: Vec2) -> (f32, Vec2) {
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
                let contact = WallContact { distance: 0.0, normal, is_corner, advance: 0.0 };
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
        let contact = WallContact { distance: distance.max(0.0), normal, is_corner, advance: 0.0 };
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
