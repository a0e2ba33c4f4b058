//! What an orb does to deflect, and what it gains by meeting a shot.

use bankshot_content::{Content, DeflectTuning};
use glam::Vec2;

use crate::{Deflect, Input, Orb, Stage, Timer};

impl Orb {
    /// With what its cards make of them.
    pub fn deflect_stats(&self, content: &Content) -> DeflectTuning {
        content.deflect_with(self.modifiers.cards)
    }

    /// Opens the window, if that is asked for and possible. It breaks off whatever the orb was doing.
    pub(crate) fn begin_deflect(&mut self, input: Input, stage: &Stage) {
        if !(input.deflect_pressed && stage.settings.deflect && self.deflect.is_ready()) {
            return;
        }
        let stats = self.deflect_stats(&stage.content);
        self.deflect = Deflect {
            window: Timer::ticks(stats.window_ticks),
            recharge: Timer::ticks(stats.recharge_ticks),
            stagger: Timer::ticks(stats.window_ticks + stats.stagger_ticks),
        };
        self.action = None;
        self.protection = Timer::STOPPED;
        // The shots that it sends back are all of one launch number. Fire is locked meanwhile.
        self.launches = self.launches.wrapping_add(1);
    }

    pub(crate) fn reward_deflect(&mut self, content: &Content) {
        if !self.is_alive() {
            return;
        }
        let stats = self.deflect_stats(content);
        self.deflect.stagger = Timer::STOPPED;
        self.deflect.recharge = self.deflect.recharge.min(Timer::ticks(stats.rally_recharge_ticks));
        self.magazine.refill(stats.ammo, &self.weapon_stats(content));
        self.shield = self.shield.max(stats.shield);
    }

    /// The velocity that a card's dash dictates.
    pub(crate) fn deflect_dash(&self, content: &Content) -> Option<Vec2> {
        if !self.deflect.is_open() {
            return None;
        }
        let dash = self.movement.direction() * self.deflect_stats(content).dash;
        (dash != Vec2::ZERO).then_some(dash)
    }
}
