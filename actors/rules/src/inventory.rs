//! The weapons that an orb carries, as its cards make them.

use std::borrow::Cow;

use bankshot_content::{Content, Id, Kit, Weapon, WeaponStats};

use crate::{Magazine, ModifierSource, Orb, Timer};

impl Orb {
    /// Every weapon that it carries, in the order of Swap.
    pub fn inventory<'a>(&'a self, content: &'a Content) -> &'a [Id<Weapon>] {
        self.kit().map_or(std::slice::from_ref(&self.weapon), |kit| &content.kits[kit].weapons)
    }

    /// Those of the weapon in its hand.
    pub fn weapon_stats<'a>(&self, content: &'a Content) -> Cow<'a, WeaponStats> {
        self.stats_of(self.weapon, content)
    }

    pub fn stats_of<'a>(&self, weapon: Id<Weapon>, content: &'a Content) -> Cow<'a, WeaponStats> {
        content.weapon_with(weapon, self.modifiers.cards.into())
    }

    pub fn magazine_of(&self, weapon: Id<Weapon>, content: &Content) -> Magazine {
        let known = [(self.weapon, self.magazine)].into_iter();
        (known.chain(self.stowed.0.into_iter().flatten()).find(|it| it.0 == weapon))
            .map_or_else(|| Magazine::full(&self.stats_of(weapon, content)), |it| it.1)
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
        if self.magazine != Magazine::full(&self.weapon_stats(content)) {
            self.stowed.put(self.weapon, self.magazine);
        }
        self.weapon = weapon;
        self.magazine = magazine;
        self.action = None;
    }

    /// Changes to `kit`. The weapon in hand stays if the kit has it too.
    pub(crate) fn equip(&mut self, kit: Id<Kit>, content: &Content) {
        if self.kit() != Some(kit) {
            self.modifiers.add(ModifierSource::Kit(kit), Timer::STOPPED, content);
        }
        let weapons = &content.kits[kit].weapons;
        if !weapons.contains(&self.weapon)
            && let Some(&first) = weapons.first()
        {
            self.draw_weapon(first, content);
        }
    }
}
