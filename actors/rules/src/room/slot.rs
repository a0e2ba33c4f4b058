//! The places of the people who share one connection.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::Input;

pub(crate) const COUCH_SLOTS: usize = 4;

/// A place on a couch. It means nothing beyond its own connection, so nobody can name another's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct CouchSlot(u8);

impl CouchSlot {
    pub const OWNER: Self = Self(0);
    pub const GUESTS: [Self; COUCH_SLOTS - 1] = [Self(1), Self(2), Self(3)];
    pub const ALL: [Self; COUCH_SLOTS] = [Self(0), Self(1), Self(2), Self(3)];

    pub fn index(self) -> u8 {
        self.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("at most {COUCH_SLOTS} people can share a screen")]
pub struct CouchFull;

impl TryFrom<u8> for CouchSlot {
    type Error = CouchFull;

    fn try_from(index: u8) -> Result<Self, CouchFull> {
        Self::ALL.get(usize::from(index)).copied().ok_or(CouchFull)
    }
}

/// One `T` for each place on a couch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PerSlot<T>(pub [T; COUCH_SLOTS]);

impl<T> PerSlot<T> {
    pub fn from_fn(value: impl FnMut(CouchSlot) -> T) -> Self {
        Self(CouchSlot::ALL.map(value))
    }
}

impl<T> PerSlot<Option<T>> {
    /// The slots that are filled.
    pub fn filled(&self) -> impl Iterator<Item = (CouchSlot, &T)> + Clone {
        CouchSlot::ALL.into_iter().filter_map(|slot| Some((slot, self[slot].as_ref()?)))
    }

    pub fn slot_of(&self, wanted: &impl PartialEq<T>) -> Option<CouchSlot> {
        self.filled().find(|&(_, value)| wanted == value).map(|(slot, _)| slot)
    }
}

impl<T> Index<CouchSlot> for PerSlot<T> {
    type Output = T;

    fn index(&self, slot: CouchSlot) -> &T {
        &self.0[usize::from(slot.0)]
    }
}

impl<T> IndexMut<CouchSlot> for PerSlot<T> {
    fn index_mut(&mut self, slot: CouchSlot) -> &mut T {
        &mut self.0[usize::from(slot.0)]
    }
}

/// The input of someone who has no guests.
impl From<Input> for PerSlot<Input> {
    fn from(input: Input) -> Self {
        Self::from_fn(|slot| if slot == CouchSlot::OWNER { input } else { Input::default() })
    }
}
