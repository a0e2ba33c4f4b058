//! The others who play on this screen. The room says who they are, so nothing is kept here.

use bankshot_rules::{CouchSlot, PlayerProfile, RoomRequest};
use bankshot_wire::ToHost;

use super::Client;

impl Client {
    /// Asks for a seat for a guest, or for the one that is held for this slot.
    pub fn add_guest(&mut self, slot: CouchSlot, profile: PlayerProfile) {
        self.tell_host(&ToHost::AddGuest { slot: slot.index(), profile });
    }

    /// As [`request`](Self::request), for whoever is in `slot`.
    pub fn request_for(&mut self, slot: CouchSlot, request: RoomRequest) {
        match slot {
            CouchSlot::OWNER => self.request(request),
            _ => self.tell_host(&ToHost::GuestRequest(slot, request)),
        }
    }
}
