//! The weapons of a kit that are not in the orb's hand.

use bankshot_content::{Content, Id, Kit, MAX_INVENTORY, Weapon};
use serde::{Deserialize, Serialize};

use crate::{Magazine, ModifierSource, Orb, TimeScale, Timer};

/// The magazines that were put away partly spent. They go on reloading, and a full one is forgotten.
/// So neither Swap nor a change of kit refills anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stowed(pub [Option<(Id<Weapon>, Magazine)>; MAX_INVENTORY]);

impl Stowed {
    pub(crate) fn advance(&mut self, scale: TimeScale, content: &Content) {
        for place in &mut self.0 {
            place.take_if(|(weapon, magazine)| {
                let weapon = &content.weapons[*weapon];
                magazine.advance(weapon, scale);
                *magazine == Magazine::full(weapon)
            });
        }
    }

    /// With no free place, the fullest magazine gives way.
    fn put(&mut self, weapon: Id<Weapon>, magazine: Magazine) {
        let fullness = |place: &&mut Option<(_, Magazine)>| place.map_or(u8::MAX, |it| it.1.rounds);
        if let Some(place) = self.0.iter_mut().rev().max_by_key(fullness) {
            *place = Some((weapon, magazine));
        }
    }
}

impl Orb {
    /// Every weapon that it carries, in the order of Swap.
    pub fn inventory<'a>(&'a self, content: &'a Content) -> &'a [Id<Weapon>] {
        self.kit().map_or(std::slice::from_ref(&self.weapon), |kit| &content.kits[kit].weapons)
    }

    pub fn magazine_of(&self, weapon: Id<Weapon>, content: &Content) -> Magazine {
        let known = [(self.weapon, self.magazine)].into_iter();
        (known.chain(self.stowed.0.into_iter().flatten()).find(|it| it.0 == weapon))
            .map_or_else(|| Magazine::full(&content.weapons[weapon]), |it| it.1)
    }

    /// What Swap would bring out, if it carries anything else.
    pub fn next_weapon(&self, content: &Content) -> Option<Id<Weapon>> {
        let inventory = self.inventory(content);
        let mut onward = inventory.iter().skip_while(|&&weapon| weapon != self.weapon).skip(1);
        onward.next().or(inventory.first()).copied().filter(|&next| next != self.weapon)
    }

    /// Puts the weapon in hand away, and takes out `weapon`.
    pub(crate) fn draw_weapon(&mut self, weapon: Id<Weapon>, content: &Content) {
        let magazine = self.magazine_of(weapon, content);
        for place in &mut self.stowed.0 {
            place.take_if(|it| it.0 == weapon);
        }
        if self.magazine != Magazine::full(&content.weapons[self.weapon]) {
            self.stowed.put(self.weapon, self.magazine);
        }
        (self.weapon, self.magazine, self.action) = (weapon, magazine, None);
    }

    /// Changes to `kit`. The weapon in hand stays if the kit has it too.
    pub(crate) fn equip(&mut self, kit: Id<Kit>, content: &Content) {
        if self.kit() != Some(kit) {
            self.modifiers.add(ModifierSource::Kit(kit), Timer::STOPPED, content);
        }
        let weapons = &content.kits[kit].weapons;
        if let Some(&first) = weapons.first().filter(|_| !weapons.contains(&self.weapon)) {
            self.draw_weapon(first, content);
        }
    }
}
