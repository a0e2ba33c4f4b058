//! Words and numbers that float up from a place in the arena.

use glam::Vec2;

use super::Timer;
use crate::{Canvas, Color, TextStyle, camera::Camera};

const MAX_POPUPS: usize = 24;

pub(crate) struct Popup {
    pub(crate) text: String,
    pub(crate) at: Vec2,
    pub(crate) color: Color,
    /// In the HUD's units.
    pub(crate) size: f32,
    pub(crate) timer: Timer,
}

#[derive(Default)]
pub(crate) struct Popups(Vec<Popup>);

impl Popups {
    pub(crate) fn add(&mut self, popup: Popup) {
        if self.0.len() == MAX_POPUPS {
            self.0.remove(0);
        }
        self.0.push(popup);
    }

    pub(crate) fn advance(&mut self, seconds: f32) {
        self.0.retain_mut(|popup| popup.timer.advance(seconds));
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, camera: Camera, scale: f32) {
        for Popup { text, at, color, size, timer } in &self.0 {
            let rise = camera.length(1.0 + 1.0 * timer.eased());
            let style = TextStyle::new(size * scale).bold().centered().color(*color);
            let style = style.zoom(1.0 + 0.7 * timer.punch(0.2));
            canvas.faded(timer.fade_out(0.3), |canvas| {
                canvas.shadowed_text(text, camera.point(*at) - Vec2::Y * rise, style);
            });
        }
    }
}
