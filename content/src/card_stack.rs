//! The cards that one player holds.

use serde::{Deserialize, Serialize};

use crate::{Card, Id, MAX_CARDS};

/// The most that content can have. Every shot names its shooter's, so each is one byte.
pub const MAX_CARD_KINDS: usize = u8::MAX as usize;

/// In the order in which they were taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Id<Card>>", into = "Vec<Id<Card>>")]
pub struct CardStack {
    count: u8,
    indices: [u8; MAX_CARDS],
}

impl CardStack {
    pub fn count(&self) -> usize {
        self.count.into()
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Id<Card>> + Clone + use<> {
        self.indices.into_iter().take(self.count()).map(|index| Id::new(index.into()))
    }

    pub fn count_of(&self, card: Id<Card>) -> usize {
        self.iter().filter(|&held| held == card).count()
    }

    /// A stack that is full stays as it is.
    pub fn with(mut self, card: Id<Card>) -> Self {
        let place = self.indices.get_mut(usize::from(self.count));
        if let Some((place, index)) = place.zip(u8::try_from(card.index()).ok()) {
            *place = index;
            self.count += 1;
        }
        self
    }
}

impl FromIterator<Id<Card>> for CardStack {
    fn from_iter<I: IntoIterator<Item = Id<Card>>>(cards: I) -> Self {
        cards.into_iter().take(MAX_CARDS).fold(Self::default(), Self::with)
    }
}

impl From<Vec<Id<Card>>> for CardStack {
    fn from(cards: Vec<Id<Card>>) -> Self {
        cards.into_iter().collect()
    }
}

impl From<CardStack> for Vec<Id<Card>> {
    fn from(cards: CardStack) -> Self {
        cards.iter().collect()
    }
}
