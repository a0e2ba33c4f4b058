//! What a player has just said with one press, in a bubble by their orb.

use std::collections::BTreeMap;

use bankshot_client::View;
use bankshot_gfx::{Canvas, Color, Rect, Shape, TextStyle};
use bankshot_rules::{Emote, PlayerId};
use glam::{Vec2, vec2};

use super::EffectTimer;
use crate::{Camera, emote_text, hud::HudLayout, players};

#[derive(Default)]
pub(crate) struct EmoteBubbles(BTreeMap<PlayerId, (Emote, EffectTimer)>);

impl EmoteBubbles {
    pub(super) fn add(&mut self, player: PlayerId, emote: Emote, seconds: f32) {
        self.0.insert(player, (emote, EffectTimer::new(seconds)));
    }

    pub(super) fn advance(&mut self, seconds: f32) {
        self.0.retain(|_, (_, timer)| timer.advance(seconds));
    }

    /// Adds the room that they take to `taken`.
    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        view: &View,
        camera: Camera,
        hud: &HudLayout,
        taken: &mut Vec<Rect>,
    ) {
        for (&player, &(emote, timer)) in &self.0 {
            let Some(orb) = view.orb(player) else { continue };
            let (text, style) =
                (emote_text(emote), TextStyle::new(14.0 * hud.scale).bold().centered());
            let size = canvas.measure(&text, style) + vec2(16.0, 6.0) * hud.scale;
            let room = hud.viewport.inset(size.x / 2.0, size.y / 2.0);
            let beside = camera.point(orb.position + Vec2::splat(0.9)) + vec2(0.5, -0.5) * size;
            let bubble = Rect::centered(beside.min(room.max).max(room.min), size);
            canvas.faded(timer.fade_out(0.2), |canvas| {
                let plate = Shape::rect(bubble).rounded(size.y / 2.0);
                canvas.draw(plate.fill(players::color_of(view, player).pale(0.55)));
                canvas.text(&text, bubble.center(), style.color(Color::BACKGROUND));
            });
            taken.push(bubble);
        }
    }
}
