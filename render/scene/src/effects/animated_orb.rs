//! An orb, as far as its animations need to know it.

use bankshot_client::View;
use bankshot_content::{Animations, Content};
use bankshot_gfx::{Canvas, Color};
use bankshot_rules::PlayerId;
use glam::Vec2;

use crate::{
    OrbLook,
    camera::flip,
    figures::{draw_orb_halo, draw_orb_wake},
    local_space::LocalSpace,
    players,
};

/// Knockback can throw an orb far faster than it can run, but stretches it only this much more.
const MAX_PACE: f32 = 1.6;

#[derive(Clone, Copy)]
pub(crate) struct AnimatedOrb<'a> {
    pub(crate) content: &'a Content,
    pub(crate) player: PlayerId,
    pub(crate) look: OrbLook,
    pub(crate) color: Color,
}

impl<'a> AnimatedOrb<'a> {
    pub(crate) fn of(view: &'a View, player: PlayerId) -> Self {
        let look = view.room.anyone(player).map(OrbLook::of).unwrap_or_default();
        Self { content: view.content(), player, look, color: players::color_of(view, player) }
    }

    pub(crate) fn animations(self) -> Animations {
        self.look.animations(self.content)
    }

    /// Its velocity on screen, as a share of the top speed.
    pub(super) fn pace(self, velocity: Vec2) -> Vec2 {
        flip(velocity / self.content.tuning.orb.top_speed).clamp_length_max(MAX_PACE)
    }

    /// Draws its halo and its wake, and lights and pulls the floor around it.
    pub(crate) fn draw_glow(
        self,
        canvas: &mut Canvas,
        space: LocalSpace,
        velocity: Vec2,
        light_radii: f32,
    ) {
        let meter = space.unit / self.content.tuning.orb.radius;
        canvas.light(space.center, light_radii * space.unit, self.color.alpha(0.5));
        canvas.wave(
            space.center,
            0.0,
            4.5 * space.unit,
            -self.content.effects.floor.orb_pull * meter,
        );
        draw_orb_halo(canvas, space, self.color);
        let pace = self.pace(velocity);
        let wake = -pace * pace.length() * self.animations().motion.wake * meter;
        draw_orb_wake(canvas, space, space.center + wake, self.color);
    }
}
