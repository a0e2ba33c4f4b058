//! Several people on one connection: its owner, who holds the key, and up to three guests.

use std::ops::{Index, IndexMut};

use bankshot_content::Content;
use serde::{Deserialize, Serialize};

use super::{Member, Profile, Room, RoomFull};
use crate::{Input, PlayerId};

pub(crate) const COUCH_SLOTS: usize = 4;

/// A place on a couch. It means nothing beyond its own connection, so nobody can name another's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Slot(u8);

impl Slot {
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

impl TryFrom<u8> for Slot {
    type Error = CouchFull;

    fn try_from(index: u8) -> Result<Self, CouchFull> {
        Self::ALL.get(usize::from(index)).copied().ok_or(CouchFull)
    }
}

/// One `T` for each place on a couch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PerSlot<T>(pub [T; COUCH_SLOTS]);

impl<T> PerSlot<T> {
    pub fn from_fn(value: impl FnMut(Slot) -> T) -> Self {
        Self(Slot::ALL.map(value))
    }
}

impl<T> PerSlot<Option<T>> {
    /// The slots that are filled.
    pub fn filled(&self) -> impl Iterator<Item = (Slot, &T)> + Clone {
        Slot::ALL.into_iter().filter_map(|slot| Some((slot, self[slot].as_ref()?)))
    }

    pub fn slot_of(&self, wanted: &T) -> Option<Slot>
    where
        T: PartialEq,
    {
        self.filled().find(|&(_, value)| value == wanted).map(|(slot, _)| slot)
    }
}

impl<T> Index<Slot> for PerSlot<T> {
    type Output = T;

    fn index(&self, slot: Slot) -> &T {
        &self.0[usize::from(slot.0)]
    }
}

impl<T> IndexMut<Slot> for PerSlot<T> {
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        &mut self.0[usize::from(slot.0)]
    }
}

/// The input of someone who has no guests.
impl From<Input> for PerSlot<Input> {
    fn from(input: Input) -> Self {
        Self::from_fn(|slot| if slot == Slot::OWNER { input } else { Input::default() })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum GuestRefused {
    #[error("the room is locked")]
    Locked,
    #[error(transparent)]
    RoomFull(#[from] RoomFull),
    #[error(transparent)]
    CouchFull(#[from] CouchFull),
}

impl Member {
    /// Whose connection they use: their own, unless they are a guest.
    pub fn owner(&self) -> PlayerId {
        self.guest_of.map_or(self.id, |(owner, _)| owner)
    }

    pub fn slot(&self) -> Slot {
        self.guest_of.map_or(Slot::OWNER, |(_, slot)| slot)
    }

    /// Whether they are `id`, or a guest of theirs.
    pub(super) fn is_with(&self, id: PlayerId) -> bool {
        self.id == id || self.owner() == id
    }
}

impl Room {
    /// Who is on `owner`'s couch, the owner included.
    pub fn couch(&self, owner: PlayerId) -> PerSlot<Option<PlayerId>> {
        let mut couch = PerSlot::default();
        for member in self.members.iter().filter(|member| member.owner() == owner) {
            couch[member.slot()] = Some(member.id);
        }
        couch
    }

    pub fn owner_of(&self, id: PlayerId) -> PlayerId {
        self.anyone(id).map_or(id, Member::owner)
    }

    /// Lets a guest in as anyone else would be. If the slot's seat is being held, they take that.
    pub fn admit_guest(
        &mut self,
        owner: PlayerId,
        slot: u8,
        profile: &Profile,
        content: &Content,
    ) -> Result<(), GuestRefused> {
        let slot = Slot::try_from(slot)?;
        if let Some(held) = self.couch(owner)[slot].and_then(|id| self.member_mut(id)) {
            held.away_until = None;
        } else if self.is_locked && self.leader() != Some(owner) {
            return Err(GuestRefused::Locked);
        } else if let Some(&Member { fingerprint, .. }) = self.member(owner) {
            let guest = Member { fingerprint, guest_of: Some((owner, slot)), ..Member::default() };
            self.admit_person(guest, profile, content)?;
        }
        Ok(())
    }

    /// Whether each guest has a slot to themselves, on the couch of someone who is no guest.
    pub fn has_sound_couches(&self) -> bool {
        self.members.iter().filter(|member| member.guest_of.is_some()).all(|guest| {
            let couch = self.couch(guest.owner());
            guest.slot() != Slot::OWNER
                && couch[Slot::OWNER] == Some(guest.owner())
                && couch[guest.slot()] == Some(guest.id)
        })
    }
}
