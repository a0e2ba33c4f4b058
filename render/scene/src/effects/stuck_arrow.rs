//! A spent arrow in a wall.

use bankshot_gfx::{Canvas, Color};
use glam::Vec2;

use super::EffectTimer;
use crate::{Camera, draw_arrow};

pub(super) struct StuckArrow {
    pub(super) at: Vec2,
    pub(super) direction: Vec2,
    pub(super) color: Color,
    pub(super) timer: EffectTimer,
}

impl StuckArrow {
    pub(super) fn draw(&self, canvas: &mut Canvas, camera: Camera) {
        let quiver = 0.25 * canvas.motion * self.timer.punch(0.3);
        let turn = Vec2::from_angle(-quiver * (60.0 * self.timer.seconds_left()).sin());
        let space = camera.space(self.at, turn.rotate(self.direction), 1.0);
        draw_arrow(canvas, space, self.color.alpha(0.7 * self.timer.fade_out(0.3)));
    }
}
