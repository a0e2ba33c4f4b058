//! The mapping between the arena (meters, y up) and the window (logical pixels, y down).

use bankshot_content::{CameraMode, Map};
use bankshot_gfx::{Rect, Shape};
use glam::{Vec2, vec2};

use crate::LocalSpace;

/// The least of the arena that a following camera shows, in meters.
const FOLLOWED_SPAN: Vec2 = vec2(36.0, 20.0);
/// To keep several orbs in sight it leaves this many meters around them, and shows at most this many
/// times as much.
const GROUP_MARGIN: f32 = 6.0;
const MAX_ZOOM_OUT: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Camera {
    /// Where the arena's center is on screen.
    pub(crate) origin: Vec2,
    pub(crate) pixels_per_meter: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self { origin: Vec2::ZERO, pixels_per_meter: 1.0 }
    }
}

impl Camera {
    /// Shows all of an arena of `size`, as large as fits in `viewport`.
    pub(crate) fn fit(size: Vec2, viewport: Rect) -> Self {
        let pixels_per_meter = (viewport.size() / size).min_element().max(1e-3);
        Self { origin: viewport.center(), pixels_per_meter }
    }

    /// Shows `map` as its file asks: whole, or as near to `focus` as its edges allow.
    /// It backs off far enough to show a box of the size `spread` around that.
    pub(crate) fn frame(map: &Map, viewport: Rect, focus: Vec2, spread: Vec2) -> Self {
        if map.camera == CameraMode::Whole {
            return Self::fit(map.size, viewport);
        }
        let span = (spread + 2.0 * GROUP_MARGIN).clamp(FOLLOWED_SPAN, MAX_ZOOM_OUT * FOLLOWED_SPAN);
        let centered = Self::fit(map.size.min(span), viewport);
        let shown = viewport.size() / centered.pixels_per_meter;
        let slack = ((map.size - shown) / 2.0).max(Vec2::ZERO);
        let focus = focus.min(slack).max(-slack);
        centered.shifted(-flip(focus) * centered.pixels_per_meter)
    }

    /// The size of the part of `map` that a window of any width shows from top to bottom.
    pub(crate) fn shown_size(map: &Map) -> Vec2 {
        match map.camera {
            CameraMode::Whole => map.size,
            CameraMode::Follow => map.size.with_y(map.size.y.min(FOLLOWED_SPAN.y)),
        }
    }

    pub(crate) fn shifted(self, pixels: Vec2) -> Self {
        Self { origin: self.origin + pixels, ..self }
    }

    pub(crate) fn point(self, world: Vec2) -> Vec2 {
        self.origin + flip(world) * self.pixels_per_meter
    }

    /// The space of a figure at `position` that faces `direction`, and whose unit is `meters` long.
    pub(crate) fn space(self, position: Vec2, direction: Vec2, meters: f32) -> LocalSpace {
        let center = self.point(position);
        LocalSpace { center, facing: flip(direction), unit: self.length(meters) }
    }

    pub(crate) fn circle(self, center: Vec2, meters: f32) -> Shape {
        Shape::circle(self.point(center), self.length(meters))
    }

    pub(crate) fn world_point(self, pixel: Vec2) -> Vec2 {
        flip(pixel - self.origin) / self.pixels_per_meter
    }

    pub(crate) fn length(self, meters: f32) -> f32 {
        meters * self.pixels_per_meter
    }

    /// Where an arena of `size` is on screen.
    pub(crate) fn arena(self, size: Vec2) -> Rect {
        Rect::centered(self.origin, size * self.pixels_per_meter)
    }
}

/// Turns a direction in the arena into one on screen, or back.
pub(crate) fn flip(direction: Vec2) -> Vec2 {
    vec2(direction.x, -direction.y)
}

#[cfg(test)]
mod tests {
    use bankshot_content::Content;

    use super::*;

    fn viewport() -> Rect {
        Rect::new(20.0, 80.0, 1240.0, 590.0)
    }

    fn map(size: Vec2, camera: CameraMode) -> Map {
        let content = Content::shipped();
        Map { size, camera, ..Map::clone(&content.maps[content.tuning.defaults.map]) }
    }

    #[test]
    fn a_point_survives_the_round_trip() {
        for framing in [CameraMode::Whole, CameraMode::Follow] {
            let camera = Camera::frame(
                &map(vec2(90.0, 60.0), framing),
                viewport(),
                vec2(9.0, 4.0),
                Vec2::ZERO,
            );
            let point = vec2(-7.25, 3.5);
            assert!(camera.world_point(camera.point(point)).abs_diff_eq(point, 1e-4));
        }
    }

    #[test]
    fn north_is_up() {
        let camera = Camera::fit(vec2(30.0, 17.0), viewport());
        assert!(camera.point(vec2(0.0, 8.5)).abs_diff_eq(viewport().at(0.5, 0.0), 1e-3));
    }

    #[test]
    fn a_following_camera_centers_its_focus_but_stops_at_the_edges() {
        let map = map(vec2(200.0, 100.0), CameraMode::Follow);
        let focus = vec2(30.0, -10.0);
        let centered = Camera::frame(&map, viewport(), focus, Vec2::ZERO).point(focus);
        assert!(centered.abs_diff_eq(viewport().center(), 1e-2));

        let corner = vec2(100.0, 50.0);
        let cornered = Camera::frame(&map, viewport(), corner, Vec2::ZERO).point(corner);
        assert!(cornered.abs_diff_eq(viewport().at(1.0, 0.0), 1e-2));
    }
}
