//! Words and numbers that float up from a place in the arena.

use bankshot_client::View;
use bankshot_gfx::{Canvas, Color, Rect, TextStyle};
use glam::Vec2;

use super::EffectTimer;
use crate::{Camera, hud::HudLayout};

const MAX_POPUPS: usize = 24;
/// The size of a heading, as a share of the text beneath it.
const HEADING_SIZE: f32 = 0.6;
/// Nearer to your orb than this, in meters, a popup begins to thin out.
const CLEARANCE: f32 = 0.7;

pub(crate) struct Popup {
    text: String,
    /// Smaller words above the text, or none.
    pub(crate) heading: String,
    at: Vec2,
    color: Color,
    /// In the HUD's units.
    size: f32,
    pub(crate) timer: EffectTimer,
}

impl Popup {
    pub(crate) fn new(text: String, at: Vec2, color: Color, size: f32, seconds: f32) -> Self {
        Self { text, heading: String::new(), at, color, size, timer: EffectTimer::new(seconds) }
    }

    fn draw(
        &self,
        canvas: &mut Canvas,
        camera: Camera,
        layout: &HudLayout,
        own_orbs: &[Vec2],
        others: &[Rect],
    ) -> Rect {
        let style = TextStyle::new(self.size * layout.scale).bold().centered().color(self.color);
        let style = style.zoom(1.0 + 0.6 * canvas.motion * self.timer.punch(0.2));
        let heading_style = TextStyle { size: style.size * HEADING_SIZE, ..style }.tracking(0.05);
        let heading_size = canvas.measure(&self.heading, heading_style);
        let half = canvas.measure(&self.text, style).max(heading_size) / 2.0;
        let heading_rise =
            if self.heading.is_empty() { 0.0 } else { 0.8 * style.size * style.zoom };

        // It stays clear of the HUD and the window's sides, however near a wall it began.
        let mut room = layout.viewport;
        room.min.y = room.min.y.max(layout.scores.max.y);
        room.max.y = room.max.y.min(layout.objective.min.y);
        let mut room = room.inset(half.x, half.y);
        room.cut_top(heading_rise);
        let rise = 1.7 + 0.9 * canvas.motion * self.timer.eased();
        let floating = camera.point(self.at + Vec2::Y * rise);
        let wanted = floating.min(room.max).max(room.min);
        let bounds =
            |anchor: Vec2| Rect { min: anchor - half - Vec2::Y * heading_rise, max: anchor + half };
        // It takes the nearest line that no earlier one has.
        let lines = [0.0, -1.0, 1.0, -2.0, 2.0, 3.0]
            .map(|step| wanted + Vec2::Y * step * bounds(wanted).height());
        let is_free = |at: &Vec2| {
            (room.min.y..=room.max.y).contains(&at.y)
                && !others.iter().any(|it| it.overlaps(bounds(*at)))
        };
        let anchor = lines.into_iter().find(is_free).unwrap_or(wanted);
        // It thins out as it nears your own orb, which nothing may hide.
        let taken = bounds(anchor);
        let gaps = own_orbs.iter().map(|&orb| orb.distance(orb.min(taken.max).max(taken.min)));
        let clearance = gaps.fold(f32::MAX, f32::min) / camera.length(CLEARANCE);
        canvas.faded(self.timer.fade_out(0.3) * clearance.clamp(0.3, 1.0), |canvas| {
            canvas.shadowed_text(&self.heading, anchor - Vec2::Y * heading_rise, heading_style);
            canvas.shadowed_text(&self.text, anchor, style);
        });
        taken
    }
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

    /// Unless the same words are showing nearby.
    pub(crate) fn add_once(&mut self, popup: Popup) {
        let is_same = |other: &Popup| other.text == popup.text && other.at.distance(popup.at) < 2.0;
        if !self.0.iter().any(is_same) {
            self.add(popup);
        }
    }

    pub(crate) fn advance(&mut self, seconds: f32) {
        self.0.retain_mut(|popup| popup.timer.advance(seconds));
    }

    /// Draws those that began in sight, and gives the room that they take.
    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        view: &View,
        camera: Camera,
        hud: &HudLayout,
    ) -> Vec<Rect> {
        let living = view.local_orbs().filter(|orb| orb.is_alive());
        let own_orbs: Vec<_> = living.map(|orb| camera.point(orb.position)).collect();
        let mut taken = Vec::new();
        for popup in &self.0 {
            if hud.viewport.contains(camera.point(popup.at)) {
                taken.push(popup.draw(canvas, camera, hud, &own_orbs, &taken));
            }
        }
        taken
    }
}
