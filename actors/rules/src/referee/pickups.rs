//! What lies on a map's pickup spots, and who gets it.

use bankshot_content::{Boost, Id, Item, Offer, PickupSpot, Weapon, WeaponKind};
use fastrand::Rng;

use super::Ruling;
use crate::{Effect, Fact, Orb, Stage, Tick};

#[derive(Clone, Debug, Default)]
pub(super) struct Pickups {
    spots: Vec<Supply>,
}

#[derive(Clone, Debug)]
struct Supply {
    choices: Vec<Item>,
    /// When it fills again, if it is empty.
    returns: Tick,
}

impl Pickups {
    pub(super) fn new(stage: &Stage) -> Self {
        let mut choices: Vec<_> =
            stage.map().pickups.iter().map(|spot| offered(spot, stage)).collect();
        let content = &stage.content;

        let lying_about = choices.iter().flatten().filter_map(|item| match item {
            Item::Weapon(weapon) => Some(*weapon),
            Item::PowerUp(_) => None,
        });
        let can_wound = |weapon: Id<Weapon>| {
            let weapon = &content.weapons[weapon];
            weapon.kind != WeaponKind::Firearm || weapon.damage < content.tuning.orb.health
        };
        if !stage.settings.has_inventories(content)
            && stage.mode().waves.is_none()
            && !lying_about.chain(handed_out(stage)).any(can_wound)
        {
            let heals = |item: &Item| matches!(item, Item::PowerUp(id) if matches!(content.power_ups[*id].boost, Boost::Health { .. }));
            choices.iter_mut().for_each(|items| items.retain(|item| !heals(item)));
        }
        Self { spots: choices.into_iter().map(|choices| Supply { choices, returns: 0 }).collect() }
    }

    /// A spot that was emptied since `returns` were noted waits its whole time from `tick`.
    pub(super) fn resume(stage: &Stage, returns: &[Tick], tick: Tick) -> Self {
        let (mut pickups, latest) = (Self::new(stage), tick + return_ticks(stage));
        for (index, supply) in pickups.spots.iter_mut().enumerate() {
            supply.returns = returns
                .get(index)
                .copied()
                .filter(|due| (tick..latest).contains(due))
                .unwrap_or(latest);
        }
        pickups
    }

    pub(super) fn returns(&self) -> Vec<Tick> {
        self.spots.iter().map(|supply| supply.returns).collect()
    }

    /// An item for every spot.
    pub(super) fn stock(&self, rng: &mut Rng) -> Vec<Option<Item>> {
        self.spots.iter().map(|supply| supply.draw(rng)).collect()
    }

    pub(super) fn tick(
        &mut self,
        tick: Tick,
        items: &mut [Option<Item>],
        orbs: &mut [Orb],
        stage: &Stage,
        rng: &mut Rng,
        ruling: &mut Ruling,
    ) {
        let tuning = &stage.content.tuning;
        let reach = tuning.orb.radius + tuning.pickup_radius;
        for ((supply, slot), place) in self.spots.iter_mut().zip(items).zip(&stage.map().pickups) {
            let Some(item) = *slot else {
                if tick >= supply.returns {
                    *slot = supply.draw(rng);
                }
                continue;
            };
            let at = stage.spot(place.spot.at);
            let distance = |orb: &Orb| orb.position.distance(at);
            let taker = (orbs.iter_mut())
                .filter(|orb| {
                    orb.is_alive() && distance(orb) <= reach && orb.wants(item, &stage.content)
                })
                .min_by(|a, b| distance(a).total_cmp(&distance(b)));
            if let Some(orb) = taker {
                ruling.apply(orb, Effect::Give(item), stage);
                ruling.facts.push(Fact::PickedUp { player: orb.player, item });
                (*slot, supply.returns) = (None, tick + return_ticks(stage));
            }
        }
    }
}

impl Supply {
    fn draw(&self, rng: &mut Rng) -> Option<Item> {
        rng.choice(&self.choices).copied()
    }
}

fn return_ticks(stage: &Stage) -> Tick {
    stage.speed().stretch(stage.content.tuning.timing.pickup_return).into()
}

/// The weapons that players get without picking them up.
fn handed_out(stage: &Stage) -> Vec<Id<Weapon>> {
    match stage.rule.weapon_for(stage.mode(), 0) {
        Some(_) => stage.mode().ladder.clone(),
        None => vec![stage.settings.weapon],
    }
}

/// The items that a spot can hold under this match's mode and settings.
fn offered(spot: &PickupSpot, stage: &Stage) -> Vec<Item> {
    let (content, settings) = (&stage.content, &stage.settings);
    let items = spot.gives.iter().flat_map(|offer| match *offer {
        Offer::Only(item) => vec![item],
        Offer::AnyPowerUp => content.power_ups.ids().map(Item::PowerUp).collect(),
        Offer::AnyWeapon => {
            // Nobody wants to walk into a weapon that cannot kill, in place of the one they have.
            let is_prize =
                |&id: &Id<Weapon>| id != settings.weapon && content.weapons[id].damage > 0;
            content.weapons.ids().filter(is_prize).map(Item::Weapon).collect()
        }
    });
    let allows_weapons = settings.weapon_pickups
        && !settings.has_inventories(content)
        && stage.rule.weapon_for(stage.mode(), 0).is_none();
    let is_allowed = |item: &Item| match item {
        Item::PowerUp(_) => settings.power_ups,
        Item::Weapon(_) => allows_weapons,
    };
    items.filter(is_allowed).collect()
}
