//! What a stack of cards makes of a weapon and of a deflect.
//!
//! However they combine, the result stays within limits that keep a match readable, and its
//! snapshots small. No limit takes away what the weapon has by itself.

use std::borrow::Cow;

use crate::{
    Card, CardStack, Content, DeflectTuning, GunChanges, Id, MAX_CARDS, ShotChanges,
    TICKS_PER_SECOND, Weapon, WeaponStats,
};

/// The most that one pull ends up as.
pub const MAX_SHOTS_WITH_CARDS: u32 = 24;
/// Likewise if they home, since each turn of each has to be sent.
const MAX_HOMING_SHOTS: u32 = 6;
const MAX_AMMO: u8 = 10;
const MIN_RELOAD_TICKS: u32 = TICKS_PER_SECOND / 3;
const MAX_LIFE_TICKS: u32 = 8 * TICKS_PER_SECOND;
const MIN_LIFE_TICKS: u32 = TICKS_PER_SECOND / 2;
/// In meters a second.
const SHOT_SPEEDS: (f32, f32) = (7.0, 55.0);
/// A shot starts at its shooter's center, so it must fit wherever an orb does.
const MAX_RADIUS: f32 = 0.44;
const MAX_SPREAD_DEGREES: f32 = 90.0;
const MAX_WINDOW_TICKS: u32 = TICKS_PER_SECOND * 3 / 4;
const MAX_REACH: f32 = 2.0;
const MAX_DASH: f32 = 30.0;

/// The cards that a shot left with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ShotCards {
    pub cards: CardStack,
    /// Some cards change only the shots that their holder sends back.
    pub is_deflected: bool,
}

impl From<CardStack> for ShotCards {
    fn from(cards: CardStack) -> Self {
        Self { cards, is_deflected: false }
    }
}

impl Content {
    /// A weapon's numbers, as these cards change them.
    pub fn weapon_with(&self, weapon: Id<Weapon>, held: ShotCards) -> Cow<'_, WeaponStats> {
        let plain = &self.weapons[weapon].stats;
        if held.cards.is_empty() {
            return Cow::Borrowed(plain);
        }
        let mut stats = self.without_limits(plain, held);
        stats.limit(plain);
        Cow::Owned(stats)
    }

    /// The longest that any shot can last, with cards or without.
    pub fn longest_shot_ticks(&self) -> u32 {
        let own = self.weapons.iter().map(|(_, weapon)| weapon.longest_life_ticks());
        let mines = self.cards.iter().filter_map(|(_, card)| card.shot?.behaviors.mine);
        let wait = mines.map(|mine| mine.wait_ticks).max().unwrap_or(0);
        own.fold(MAX_LIFE_TICKS, u32::max) + wait
    }

    /// Whether someone who holds `cards` and `weapon` would get all that `card` promises.
    pub fn has_room_for(&self, card: Id<Card>, cards: CardStack, weapon: Id<Weapon>) -> bool {
        let plain = &self.weapons[weapon].stats;
        let stats = self.without_limits(plain, cards.with(card).into());
        cards.count() < MAX_CARDS
            && cards.count_of(card) < self.cards[card].stacks.into()
            && stats.uncapped_shot_count() <= stats.most_shots(plain)
    }

    pub fn deflect_with(&self, cards: CardStack) -> DeflectTuning {
        let plain = self.tuning.deflect;
        let mut deflect = plain;
        for changes in cards.iter().filter_map(|card| self.cards[card].deflect) {
            deflect.window_ticks = scaled(deflect.window_ticks, changes.window)
                .clamp(1, MAX_WINDOW_TICKS.max(plain.window_ticks));
            // There is always a moment at which it can be hit.
            deflect.recharge_ticks = scaled(deflect.recharge_ticks, changes.recharge)
                .clamp(2 * deflect.window_ticks, u16::MAX.into());
            deflect.reach = (deflect.reach + changes.reach).min(MAX_REACH.max(plain.reach));
            deflect.fan = (deflect.fan + changes.fan).min(DeflectTuning::MAX_FAN);
            deflect.dash = (deflect.dash + changes.dash).min(MAX_DASH.max(plain.dash));
            deflect.ammo = deflect.ammo.saturating_add(changes.ammo);
            deflect.shield = deflect.shield.max(changes.shield);
        }
        deflect
    }

    fn without_limits(&self, plain: &WeaponStats, held: ShotCards) -> WeaponStats {
        let mut stats = *plain;
        // Summed first, so that the order of the cards makes no difference.
        let (mut ammo, mut bounces) = (i32::from(plain.rounds), i32::from(plain.bounces));
        for card in held.cards.iter().map(|card| &self.cards[card]) {
            ammo += i32::from(card.gun.ammo);
            stats.reload_ticks = scaled(stats.reload_ticks, card.gun.reload);
            if plain.kind.flies() {
                stats.change_gun(card.gun);
                let sent_back = if held.is_deflected { card.deflect } else { None };
                for changes in card.shot.into_iter().chain(sent_back.and_then(|it| it.shot)) {
                    bounces += i32::from(changes.bounces);
                    stats.change_shot(changes);
                }
            }
        }
        if plain.rounds > 0 {
            stats.rounds = ammo.clamp(1, MAX_AMMO.max(plain.rounds).into()) as u8;
        }
        // No price takes the last bounce away.
        stats.bounces = bounces.clamp(plain.bounces.min(1).into(), 200) as u8;
        if let Some(split) = &mut stats.behaviors.split {
            split.times = split.times.min(stats.bounces);
        }
        stats
    }
}

impl WeaponStats {
    fn change_gun(&mut self, changes: GunChanges) {
        self.pellets = self.pellets.saturating_add(changes.pellets);
        self.barrels = self.barrels.saturating_add(changes.barrels);
        self.spread_degrees += changes.spread_degrees;
        self.recoil += changes.recoil;
    }

    fn change_shot(&mut self, changes: ShotChanges) {
        self.speed *= changes.speed;
        self.radius *= changes.radius;
        self.life_ticks = scaled(self.life_ticks, changes.life);
        self.behaviors = self.behaviors.combined(changes.behaviors);
    }

    fn most_shots(&self, plain: &Self) -> u32 {
        let homes = self.behaviors.homing.is_some();
        plain.uncapped_shot_count().max(if homes { MAX_HOMING_SHOTS } else { MAX_SHOTS_WITH_CARDS })
    }

    fn limit(&mut self, plain: &Self) {
        self.reload_ticks = self.reload_ticks.max(MIN_RELOAD_TICKS.min(plain.reload_ticks));
        self.speed =
            self.speed.clamp(SHOT_SPEEDS.0.min(plain.speed), SHOT_SPEEDS.1.max(plain.speed));
        self.life_ticks = self
            .life_ticks
            .clamp(MIN_LIFE_TICKS.min(plain.life_ticks), MAX_LIFE_TICKS.max(plain.life_ticks));
        self.radius = self.radius.clamp(plain.radius / 2.0, MAX_RADIUS);
        self.spread_degrees = self.spread_degrees.min(MAX_SPREAD_DEGREES.max(plain.spread_degrees));
        while self.uncapped_shot_count() > self.most_shots(plain) {
            match &mut self.behaviors.split {
                Some(split) if split.times > 1 => split.times -= 1,
                _ if self.barrels > 1 => self.barrels -= 1,
                _ if self.pellets > 1 => self.pellets -= 1,
                split => *split = None,
            }
        }
    }
}

fn scaled(ticks: u32, factor: f32) -> u32 {
    (ticks as f32 * factor).round() as u32
}
