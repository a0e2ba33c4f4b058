//! What changes an orb's stats: its kit or shade, its timed power-ups, and its cards.

use bankshot_content::{CardStack, Content, Id, Kit, PowerUp, PowerUpEffect, Stat};
use serde::{Deserialize, Serialize};

use crate::{TimeScale, Timer};

/// A kit, and a power-up for each stat.
pub const MAX_MODIFIERS: usize = 1 + Stat::ALL.len();

/// However many cards change a stat, it stays within this factor.
const MAX_CARD_FACTOR: f32 = 2.0;

/// The definition in the content that says what a modifier does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ModifierSource {
    Kit(Id<Kit>),
    PowerUp(Id<PowerUp>),
}

impl ModifierSource {
    /// By how much it changes `stat`, if it has a say in that.
    pub fn amount(self, stat: Stat, content: &Content) -> Option<f32> {
        match self {
            Self::Kit(kit) => Some(content.kits[kit].stats[stat]),
            Self::PowerUp(power_up) => match content.power_ups[power_up].boost {
                PowerUpEffect::Timed { stat: boosted, amount, .. } if boosted == stat => {
                    Some(amount)
                }
                _ => None,
            },
        }
    }

    /// A kit replaces a kit, and a power-up replaces one that changes the same stat.
    fn replaces(self, old: Self, content: &Content) -> bool {
        match (self, old) {
            (Self::Kit(_), Self::Kit(_)) => true,
            (Self::PowerUp(_), Self::PowerUp(_)) => Stat::ALL.into_iter().any(|stat| {
                self.amount(stat, content).is_some() && old.amount(stat, content).is_some()
            }),
            _ => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StatModifier {
    pub source: ModifierSource,
    /// If it is stopped, the modifier has no end and outlasts a death.
    pub left: Timer,
}

/// The modifiers on one orb.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StatModifiers {
    /// Its kit, and then the others, oldest first.
    list: [Option<StatModifier>; MAX_MODIFIERS],
    pub cards: CardStack,
}

impl StatModifiers {
    /// All but the cards.
    pub fn iter(&self) -> impl Iterator<Item = StatModifier> + use<> {
        self.list.into_iter().map_while(|modifier| modifier)
    }

    /// `base`, as all of them together change it.
    pub fn apply(&self, stat: Stat, base: f32, content: &Content) -> f32 {
        apply_all(self.iter().map(|modifier| modifier.source), self.cards, stat, base, content)
    }

    pub fn kit(&self) -> Option<Id<Kit>> {
        self.iter().find_map(|modifier| match modifier.source {
            ModifierSource::Kit(kit) => Some(kit),
            ModifierSource::PowerUp(_) => None,
        })
    }

    pub fn add(&mut self, source: ModifierSource, left: Timer, content: &Content) {
        let kept = self.iter().filter(|old| !source.replaces(old.source, content));
        let mut modifiers: Vec<_> = kept.chain([StatModifier { source, left }]).collect();
        modifiers.sort_by_key(|modifier| !matches!(modifier.source, ModifierSource::Kit(_)));
        self.list = Self::from_iter(modifiers).list;
    }

    /// Lets this much of the orb's own time pass.
    pub fn age(&mut self, passed: Timer) {
        if self.list[0].is_none() {
            return;
        }
        let remains = |StatModifier { source, left }| {
            let after = Timer(left.0.saturating_sub(passed.0));
            (after.is_running() || !left.is_running())
                .then_some(StatModifier { source, left: after })
        };
        self.list = Self::from_iter(self.iter().filter_map(remains)).list;
    }

    pub(crate) fn advance(&mut self, pace: TimeScale) {
        self.age(Timer(pace.0.into()));
    }

    pub(crate) fn without_timed(self) -> Self {
        let lasting = self.iter().filter(|modifier| !modifier.left.is_running());
        Self { cards: self.cards, ..lasting.collect() }
    }

    /// Those that a launch has to name.
    pub(crate) fn for_launch(&self, content: &Content) -> LaunchModifiers {
        let changes_shots = |source: &ModifierSource| {
            let mut stats = Stat::ALL.into_iter().filter(|&stat| stat != Stat::Speed);
            stats.any(|stat| source.amount(stat, content).is_some())
        };
        let sources = self.iter().map(|modifier| modifier.source).filter(changes_shots);
        LaunchModifiers { cards: self.cards, ..sources.collect() }
    }
}

/// Takes the first [`MAX_MODIFIERS`].
impl FromIterator<StatModifier> for StatModifiers {
    fn from_iter<I: IntoIterator<Item = StatModifier>>(modifiers: I) -> Self {
        let mut modifiers = modifiers.into_iter().fuse();
        Self { list: std::array::from_fn(|_| modifiers.next()), cards: CardStack::default() }
    }
}

/// The modifiers that a shot left with. It keeps them, whatever becomes of its shooter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LaunchModifiers {
    list: [Option<ModifierSource>; MAX_MODIFIERS],
    pub cards: CardStack,
}

impl LaunchModifiers {
    /// All but the cards.
    pub fn iter(&self) -> impl Iterator<Item = ModifierSource> + use<> {
        self.list.into_iter().map_while(|source| source)
    }

    /// `base`, as all of them together change it.
    pub fn apply(&self, stat: Stat, base: f32, content: &Content) -> f32 {
        apply_all(self.iter(), self.cards, stat, base, content)
    }
}

/// Takes the first [`MAX_MODIFIERS`].
impl FromIterator<ModifierSource> for LaunchModifiers {
    fn from_iter<I: IntoIterator<Item = ModifierSource>>(sources: I) -> Self {
        let mut sources = sources.into_iter().fuse();
        Self { list: std::array::from_fn(|_| sources.next()), cards: CardStack::default() }
    }
}

fn apply_all(
    sources: impl Iterator<Item = ModifierSource>,
    cards: CardStack,
    stat: Stat,
    base: f32,
    content: &Content,
) -> f32 {
    let amounts = sources.filter_map(|source| source.amount(stat, content));
    let value = amounts.fold(base, |value, amount| stat.modify(value, amount));
    if cards.is_empty() {
        return value;
    }
    let factor: f32 = cards.iter().map(|card| content.cards[card].stats[stat]).product();
    match stat {
        // Cards add their bounces to the weapon.
        Stat::Bounces => value,
        _ => value * factor.clamp(MAX_CARD_FACTOR.recip(), MAX_CARD_FACTOR),
    }
}
