//! What lies on a map's pickup spots, and who gets it.

use bankshot_content::{Id, Item, PickupOffer, PickupSpot, PowerUpEffect, Weapon, WeaponKind};

use crate::{ModeContext, Orb, Referee, Stage};

impl Referee<'_> {
    /// Puts an item on every spot.
    pub(super) fn stock_pickups(&mut self) {
        let ModeContext { stage, rng, .. } = &mut self.context;
        *self.pickups = choices(stage).iter().map(|items| rng.choice(items).copied()).collect();
        self.state.pickups_return = vec![0; self.pickups.len()];
    }

    /// Gives each item to the nearest orb that touches and wants it, and refills the spots that are due.
    pub(super) fn run_pickups(&mut self) {
        let ModeContext { stage, orbs, .. } = self.context;
        let tuning = &stage.content.tuning;
        let reach = tuning.orb.radius + tuning.pickup_radius;
        let mut taken = Vec::new();
        let spots = self.pickups.iter_mut().zip(&mut self.state.pickups_return);
        for (index, ((slot, due), place)) in spots.zip(&stage.map().pickups).enumerate() {
            let Some(item) = *slot else {
                if self.tick >= *due {
                    *slot = self.context.rng.choice(&choices(stage)[index]).copied();
                    *due = self.tick + stage.pickup_return_ticks();
                }
                continue;
            };
            let at = stage.spot(place.spot.at);
            let distance = |orb: &Orb| orb.position.distance(at);
            let takes = |orb: &&Orb| {
                let wants =
                    || orb.wants(item, &stage.content) && !taken.contains(&(orb.player, item));
                orb.is_alive() && distance(orb) <= reach && wants()
            };
            let taker =
                orbs.iter().filter(takes).min_by(|a, b| distance(a).total_cmp(&distance(b)));
            if let Some(orb) = taker {
                self.context.give(orb.player, item);
                taken.push((orb.player, item));
                *slot = None;
                *due = self.tick + stage.pickup_return_ticks();
            }
        }
    }
}

/// The items that each spot can hold. There is no health where every hit kills, or none does.
fn choices(stage: &Stage) -> Vec<Vec<Item>> {
    let content = &stage.content;
    let mut choices: Vec<_> = stage.map().pickups.iter().map(|spot| offered(spot, stage)).collect();
    let lying_about = choices.iter().flatten().filter_map(|item| match item {
        Item::Weapon(weapon) => Some(*weapon),
        Item::PowerUp(_) => None,
    });
    let can_wound = |weapon: Id<Weapon>| {
        let weapon = &content.weapons[weapon];
        let damage = f32::from(weapon.damage) * stage.mode().damage;
        weapon.kind != WeaponKind::Firearm
            || weapon.blast().is_some()
            || damage < f32::from(content.tuning.orb.health)
    };
    let weapons_wound = stage.settings.has_inventories(content)
        || lying_about.chain(handed_out(stage)).any(can_wound);
    if stage.mode().waves.is_none() && !(weapons_wound && stage.mode().damage > 0.0) {
        let heals = |item: &Item| match *item {
            Item::PowerUp(id) => {
                matches!(content.power_ups[id].boost, PowerUpEffect::Health { .. })
            }
            Item::Weapon(_) => false,
        };
        for items in &mut choices {
            items.retain(|item| !heals(item));
        }
    }
    choices
}

/// The weapons that players get without picking them up.
fn handed_out(stage: &Stage) -> Vec<Id<Weapon>> {
    match stage.rule().weapon_for(stage.mode(), 0) {
        Some(_) => stage.mode().ladder.clone(),
        None => vec![stage.settings.weapon],
    }
}

/// The items that a spot can hold under this match's mode and settings.
fn offered(spot: &PickupSpot, stage: &Stage) -> Vec<Item> {
    let (content, settings) = (&stage.content, &stage.settings);
    let items = spot.gives.iter().flat_map(|offer| match *offer {
        PickupOffer::Only(item) => vec![item],
        PickupOffer::AnyPowerUp => content.power_ups.ids().map(Item::PowerUp).collect(),
        PickupOffer::AnyWeapon => {
            // Nobody wants to walk into a weapon that cannot kill, in place of the one they have.
            let is_prize =
                |&id: &Id<Weapon>| id != settings.weapon && content.weapons[id].damage > 0;
            content.weapons.ids().filter(is_prize).map(Item::Weapon).collect()
        }
    });
    let allows_weapons = settings.weapon_pickups
        && !settings.has_inventories(content)
        && stage.rule().weapon_for(stage.mode(), 0).is_none();
    let is_allowed = |item: &Item| match item {
        Item::PowerUp(_) => settings.power_ups,
        Item::Weapon(_) => allows_weapons,
    };
    items.filter(is_allowed).collect()
}
