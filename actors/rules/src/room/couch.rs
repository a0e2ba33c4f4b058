//! Several people on one connection: its owner, who holds the key, and up to three guests.

use bankshot_content::Content;
use serde::{Deserialize, Serialize};

use super::{CouchFull, CouchSlot, Member, PerSlot, PlayerProfile, Room, RoomFull};
use crate::PlayerId;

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

    pub fn slot(&self) -> CouchSlot {
        self.guest_of.map_or(CouchSlot::OWNER, |(_, slot)| slot)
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
        profile: &PlayerProfile,
        content: &Content,
    ) -> Result<(), GuestRefused> {
        let slot = CouchSlot::try_from(slot)?;
        if let Some(held) = self.couch(owner)[slot].and_then(|id| self.member_mut(id)) {
            held.away_until = None;
        } else if self.is_locked && self.leader() != Some(owner) {
            return Err(GuestRefused::Locked);
        } else if let Some(&Member { fingerprint, .. }) = self.member(owner) {
            let guest = Member { fingerprint, guest_of: Some((owner, slot)), ..Member::default() };
            let earlier = self.departed.iter().rfind(|it| it.guest_of == guest.guest_of);
            self.admit_person(guest, earlier.map(|it| it.id), profile, content)?;
        }
        Ok(())
    }

    /// Whether each guest has a slot to themselves, on the couch of someone who is no guest.
    pub fn has_sound_couches(&self) -> bool {
        self.members.iter().filter(|member| member.guest_of.is_some()).all(|guest| {
            let couch = self.couch(guest.owner());
            guest.slot() != CouchSlot::OWNER
                && couch[CouchSlot::OWNER] == Some(guest.owner())
                && couch[guest.slot()] == Some(guest.id)
        })
    }
}
