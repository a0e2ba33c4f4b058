//! Ammo that comes back by itself.

use bankshot_content::{CardStack, Content, Id, MAX_INVENTORY, Weapon, WeaponStats};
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
    pub fn full(weapon: &WeaponStats) -> Self {
        Self { rounds: weapon.rounds, ..Self::default() }
    }

    /// A weapon that has no rounds never runs out.
    pub fn is_empty(&self, weapon: &WeaponStats) -> bool {
        self.rounds == 0 && weapon.rounds > 0
    }

    pub fn can_fire(&self, weapon: &WeaponStats) -> bool {
        !self.is_empty(weapon) && !self.cooldown.is_running()
    }

    /// Lets one tick pass.
    pub fn advance(&mut self, weapon: &WeaponStats, scale: TimeScale) {
        self.cooldown.advance(scale);
        self.reload.advance(scale);
        if self.rounds < weapon.rounds && !self.reload.is_running() {
            self.rounds += 1;
            self.keep_reloading(weapon);
        }
    }

    pub(crate) fn spend(&mut self, weapon: &WeaponStats) {
        self.rounds = self.rounds.saturating_sub(1);
        self.cooldown = Timer::ticks(weapon.between_shots_ticks);
        self.keep_reloading(weapon);
    }

    pub(crate) fn refill(&mut self, ammo: u8, weapon: &WeaponStats) {
        self.rounds = self.rounds.saturating_add(ammo).min(weapon.rounds);
        if self.rounds == weapon.rounds {
            self.reload = Timer::STOPPED;
        }
    }

    fn keep_reloading(&mut self, weapon: &WeaponStats) {
        if self.rounds < weapon.rounds && !self.reload.is_running() {
            self.reload = Timer::ticks(weapon.reload_ticks);
        }
    }

    /// How far along the returning round is, from 0 to 1; 0 when none is missing.
    pub fn reload_progress(&self, weapon: &WeaponStats) -> f32 {
        if self.reload.is_running() { 1.0 - self.reload.share_of(weapon.reload_ticks) } else { 0.0 }
    }
}

/// The magazines that were put away partly spent. They go on reloading, and a full one is forgotten.
/// So neither Swap nor a change of kit refills anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StowedMagazines(pub [Option<(Id<Weapon>, Magazine)>; MAX_INVENTORY]);

impl StowedMagazines {
    pub(crate) fn advance(&mut self, scale: TimeScale, cards: CardStack, content: &Content) {
        for place in &mut self.0 {
            place.take_if(|(weapon, magazine)| {
                let weapon = &content.weapon_with(*weapon, cards.into());
                magazine.advance(weapon, scale);
                *magazine == Magazine::full(weapon)
            });
        }
    }

    /// With no free place, the fullest magazine gives way.
    pub(crate) fn put(&mut self, weapon: Id<Weapon>, magazine: Magazine) {
        let fullness = |place: &&mut Option<(_, Magazine)>| place.map_or(u8::MAX, |it| it.1.rounds);
        if let Some(place) = self.0.iter_mut().rev().max_by_key(fullness) {
            *place = Some((weapon, magazine));
        }
    }
}
