//! Which part of the map is in sight: between its meters, with y up, and the page's units.

use bankshot_content::Map;
use bankshot_gfx::Rect;
use glam::{Vec2, vec2};

/// Round a whole map, for the handles of the walls at its edges.
const MARGIN: f32 = 16.0;
const LEAST_ZOOM: f32 = 0.25;
const MOST_UNITS_PER_METER: f32 = 240.0;
const FLIP: Vec2 = vec2(1.0, -1.0);

#[derive(Clone, Copy, Debug)]
pub(super) struct Viewport {
    pub(super) area: Rect,
    /// The point of the map in the middle of the area.
    pub(super) focus: Vec2,
    /// At 1, the whole map just fits.
    zoom: f32,
    /// The page's units in a meter at that zoom.
    fit: f32,
}

impl Default for Viewport {
    fn default() -> Self {
        Self { area: Rect::default(), focus: Vec2::ZERO, zoom: 1.0, fit: 1.0 }
    }
}

impl Viewport {
    /// Call it each frame, as the window and the map may have changed size.
    pub(super) fn lay_out(&mut self, area: Rect, map_size: Vec2) {
        self.area = area;
        self.fit = (area.inset(MARGIN, MARGIN).size() / map_size).min_element().max(0.01);
    }

    pub(super) fn scale(&self) -> f32 {
        self.fit * self.zoom
    }

    pub(super) fn point(&self, on_map: Vec2) -> Vec2 {
        self.area.center() + (on_map - self.focus) * FLIP * self.scale()
    }

    pub(super) fn on_map(&self, point: Vec2) -> Vec2 {
        self.focus + (point - self.area.center()) * FLIP / self.scale()
    }

    pub(super) fn show_all(&mut self) {
        self.focus = Vec2::ZERO;
        self.zoom = 1.0;
    }

    /// Slides the map until `on_map` is at `point`.
    pub(super) fn hold(&mut self, on_map: Vec2, point: Vec2) {
        let farthest = Vec2::splat(*Map::SIDES.end());
        self.focus = (self.focus + on_map - self.on_map(point)).clamp(-farthest, farthest);
    }

    /// What is at `point` stays there.
    pub(super) fn magnify(&mut self, factor: f32, point: Vec2) {
        let on_map = self.on_map(point);
        self.zoom = (self.zoom * factor).min(MOST_UNITS_PER_METER / self.fit).max(LEAST_ZOOM);
        self.hold(on_map, point);
    }

    /// Slides no farther than it takes to bring `on_map` into sight.
    pub(super) fn reveal(&mut self, on_map: Vec2) {
        let inner = self.area.inset(MARGIN, MARGIN);
        self.hold(on_map, self.point(on_map).clamp(inner.min, inner.max));
    }
}
