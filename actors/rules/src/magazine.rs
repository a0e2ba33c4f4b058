//! Rounds that come back by themselves.

use bankshot_content::Weapon;
use serde::{Deserialize, Serialize};

use crate::{TimeScale, Timer};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Magazine {
    pub rounds: u8,
    /// Until the next round returns. It runs for as long as any is missing.
    pub reload: Timer,
    /// Until the weapon can fire again.
    pub cooldown: Timer,
}

impl Magazine {
    pub fn full(weapon: &Weapon) -> Self {
        Self { rounds: weapon.rounds, ..Self::default() }
    }

    /// A weapon that has no rounds never runs out.
    pub fn is_empty(&self, weapon: &Weapon) -> bool {
        self.rounds == 0 && weapon.rounds > 0
    }

    pub fn can_fire(&self, weapon: &Weapon) -> bool {
        !self.is_empty(weapon) && !self.cooldown.is_running()
    }

    /// Lets one tick pass.
    pub fn advance(&mut self, weapon: &Weapon, scale: TimeScale) {
        self.cooldown.advance(scale);
        self.reload.advance(scale);
        if self.rounds < weapon.rounds && !self.reload.is_running() {
            self.rounds += 1;
            self.keep_reloading(weapon);
        }
    }

    pub(crate) fn spend(&mut self, weapon: &Weapon) {
        self.rounds = self.rounds.saturating_sub(1);
        self.cooldown = Timer::ticks(weapon.between_shots_ticks);
        self.keep_reloading(weapon);
    }

    fn keep_reloading(&mut self, weapon: &Weapon) {
        if self.rounds < weapon.rounds && !self.reload.is_running() {
            self.reload = Timer::ticks(weapon.reload_ticks);
        }
    }

    /// How far along the returning round is, from 0 to 1; 0 when none is missing.
    pub fn reload_progress(&self, weapon: &Weapon) -> f32 {
        if self.reload.is_running() { 1.0 - self.reload.share_of(weapon.reload_ticks) } else { 0.0 }
    }
}
