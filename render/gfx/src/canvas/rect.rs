//! Axis-aligned rectangles, and the cuts that layouts are made of.

use glam::{Vec2, vec2};

/// A rectangle in logical pixels. `min` is its top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { min: vec2(x, y), max: vec2(x + width, y + height) }
    }

    pub fn centered(center: Vec2, size: Vec2) -> Self {
        Self { min: center - size / 2.0, max: center + size / 2.0 }
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn width(self) -> f32 {
        self.size().x
    }

    pub fn height(self) -> f32 {
        self.size().y
    }

    pub fn center(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    /// The point at these fractions of the width and height: `(0.0, 0.5)` is mid left.
    pub fn at(self, across: f32, down: f32) -> Vec2 {
        self.min + self.size() * vec2(across, down)
    }

    /// The two ends of each side, clockwise from the top.
    pub fn sides(self) -> [(Vec2, Vec2); 4] {
        let corners = [self.min, self.at(1.0, 0.0), self.max, self.at(0.0, 1.0)];
        std::array::from_fn(|index| (corners[index], corners[(index + 1) % 4]))
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    /// Whether the two share some area. Touching edges do not count.
    /// Nothing overlaps an empty `other`.
    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all()
            && other.min.cmplt(self.max).all()
            && other.min.cmplt(other.max).all()
    }

    /// The area in both, which is empty if they are apart.
    pub fn intersection(self, other: Self) -> Self {
        let min = self.min.max(other.min);
        Self { min, max: self.max.min(other.max).max(min) }
    }

    /// Moves every edge inward, at most to the center. Negative margins grow the rectangle.
    pub fn inset(self, x: f32, y: f32) -> Self {
        Self::centered(self.center(), (self.size() - 2.0 * vec2(x, y)).max(Vec2::ZERO))
    }

    pub fn translated(self, offset: Vec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// Removes a strip from the left and returns it. No cut takes more than there is.
    pub fn cut_left(&mut self, width: f32) -> Self {
        let min = self.min;
        self.min.x = (min.x + width).min(self.max.x);
        Self { min, max: vec2(self.min.x, self.max.y) }
    }

    /// Removes a strip from the right and returns it.
    pub fn cut_right(&mut self, width: f32) -> Self {
        let max = self.max;
        self.max.x = (max.x - width).max(self.min.x);
        Self { min: vec2(self.max.x, self.min.y), max }
    }

    /// Removes a strip from the top and returns it.
    pub fn cut_top(&mut self, height: f32) -> Self {
        let min = self.min;
        self.min.y = (min.y + height).min(self.max.y);
        Self { min, max: vec2(self.max.x, self.min.y) }
    }

    /// Removes a strip from the bottom and returns it.
    pub fn cut_bottom(&mut self, height: f32) -> Self {
        let max = self.max;
        self.max.y = (max.y - height).max(self.min.y);
        Self { min: vec2(self.min.x, self.max.y), max }
    }

    pub(crate) fn to_array(self) -> [f32; 4] {
        [self.min.x, self.min.y, self.max.x, self.max.y]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cuts_share_out_the_area_and_never_take_more_than_there_is() {
        let mut rest = Rect::new(0.0, 0.0, 100.0, 50.0);
        assert_eq!(rest.cut_left(30.0), Rect::new(0.0, 0.0, 30.0, 50.0));
        assert_eq!(rest.cut_top(10.0), Rect::new(30.0, 0.0, 70.0, 10.0));
        assert_eq!(rest.cut_bottom(10.0), Rect::new(30.0, 40.0, 70.0, 10.0));
        assert_eq!(rest.cut_right(500.0), Rect::new(30.0, 10.0, 70.0, 30.0));
        assert_eq!(rest.width(), 0.0);
    }
}
