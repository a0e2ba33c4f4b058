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

    pub fn can_fire(&self) -> bool {
        self.rounds > 0 && !self.cooldown.is_running()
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

    /// Spends a round, if the weapon can fire.
    pub fn fire(&mut self, weapon: &Weapon) -> bool {
        let fires = self.can_fire();
        if fires {
            self.rounds -= 1;
            self.cooldown = Timer::ticks(weapon.between_shots_ticks);
            self.keep_reloading(weapon);
        }
        fires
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
