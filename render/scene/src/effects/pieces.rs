//! The effects of the arena's pieces.

use bankshot_client::{PieceEvent, View};
use bankshot_content::{BurstEffect, Id, Material};
use bankshot_gfx::Color;
use glam::Vec2;

use super::ActiveEffects;
use crate::teleporter_color;

impl ActiveEffects {
    pub(super) fn piece(&mut self, event: PieceEvent, at: Vec2, view: &View) {
        let (content, map) = (view.content(), view.stage.map());
        let looks = &content.effects;
        let color_of = |material: Id<Material>| {
            Color::from(content.materials[material].color.unwrap_or(map.colors.wall))
        };
        match event {
            PieceEvent::Teleported { player, from } => {
                let discs = view.stage.arena.discs().enumerate();
                let nearest = discs
                    .min_by(|a, b| a.1.center.distance(at).total_cmp(&b.1.center.distance(at)));
                let color = teleporter_color(nearest.map_or(0, |(disc, _)| disc / 2));
                let burst = if player.is_some() { looks.pickup } else { looks.fizzle };
                for end in [from, at] {
                    self.burst(burst, end, color);
                }
            }
            PieceEvent::Touched { player, material: Some(material) }
                if content.materials[material].physics.fling > 0.0 =>
            {
                self.burst(looks.hit, at, color_of(material));
                self.impact(looks.bounce, f32::from(view.is_local(player)), content);
            }
            PieceEvent::Broke(material) => {
                let rubble = BurstEffect { shards: looks.kill.shards, ..looks.hit };
                self.burst(rubble, at, color_of(material));
            }
            PieceEvent::Returned(material) => self.burst(looks.fizzle, at, color_of(material)),
            PieceEvent::Touched { .. } | PieceEvent::Entered { .. } => {}
        }
    }
}
