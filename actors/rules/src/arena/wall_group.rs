//! Four walls side by side, so that vector instructions can rule them out together.

use glam::{BVec4A, Vec2, Vec4};

use super::shape::{WallIndex, WallShape};

pub(super) const GROUP_WALLS: usize = 4;

/// Each wall is taken as its turned box, so the answers can only err towards "near".
#[derive(Debug)]
pub(super) struct WallGroup {
    indices: [WallIndex; GROUP_WALLS],
    /// The x of all four, and then the y, as in the next two.
    center: [Vec4; 2],
    axis: [Vec4; 2],
    half: [Vec4; 2],
}

impl WallGroup {
    /// Takes up to [`GROUP_WALLS`]. An empty place holds NaN, for which every comparison fails.
    pub(super) fn new(walls: &[(WallIndex, WallShape)]) -> Self {
        let columns = |part: fn(&WallShape) -> Vec2| {
            let of_place = |place: usize| walls.get(place).map_or(Vec2::NAN, |(_, it)| part(it));
            [0, 1].map(|axis| Vec4::from_array(std::array::from_fn(|place| of_place(place)[axis])))
        };
        Self {
            indices: std::array::from_fn(|place| walls.get(place).map_or(0, |&(index, _)| index)),
            center: columns(|shape| shape.center),
            axis: columns(|shape| shape.axis),
            half: columns(|shape| shape.half),
        }
    }

    /// Those that may lie within `radius` of `point`.
    pub(super) fn near(&self, point: Vec2, radius: f32) -> impl Iterator<Item = WallIndex> {
        let ([x, y], [axis_x, axis_y]) = (self.offsets_from(point), self.axis);
        let is_within_length = (x * axis_x + y * axis_y).abs().cmple(self.half[0] + radius);
        let is_within_width = (y * axis_x - x * axis_y).abs().cmple(self.half[1] + radius);
        self.chosen(is_within_length & is_within_width)
    }

    /// Those that a circle may meet within `reach`, on its way along the unit `direction`.
    pub(super) fn along(
        &self,
        (from, direction): (Vec2, Vec2),
        radius: f32,
        reach: f32,
    ) -> impl Iterator<Item = WallIndex> {
        let split = |[x, y]: [Vec4; 2]| {
            (x * direction.x + y * direction.y, y * direction.x - x * direction.y)
        };
        let (ahead, aside) = split(self.offsets_from(from));
        let (cosine, sine) = split(self.axis);
        // How far each box, grown by the circle, reaches from its center in those two directions.
        let reach_ahead = cosine.abs() * self.half[0] + sine.abs() * self.half[1] + radius;
        let reach_aside = sine.abs() * self.half[0] + cosine.abs() * self.half[1] + radius;
        let is_on_line = aside.abs().cmple(reach_aside);
        let is_within_reach = ahead.cmpge(-reach_ahead) & ahead.cmple(reach_ahead + reach);
        self.chosen(is_on_line & is_within_reach)
    }

    fn offsets_from(&self, point: Vec2) -> [Vec4; 2] {
        [self.center[0] - point.x, self.center[1] - point.y]
    }

    fn chosen(&self, mask: BVec4A) -> impl Iterator<Item = WallIndex> {
        let mut places = mask.bitmask();
        std::iter::from_fn(move || {
            let index = self.indices.get(places.trailing_zeros() as usize)?;
            places &= places - 1;
            Some(*index)
        })
    }
}
