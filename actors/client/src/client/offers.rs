//! Bringing a map, a mode or a weapon into a room. Each travels as the bytes of its share code.

use bankshot_wire::ToHost;

use super::Client;

impl Client {
    /// Shows it to everyone in the room, whose leader may accept it.
    pub fn offer(&mut self, bundle: Vec<u8>) {
        self.tell_host(&ToHost::Offer(bundle));
    }

    /// From the leader, in the lobby: adds it to the room's content, and chooses it.
    pub fn add_content(&mut self, bundle: Vec<u8>) {
        self.tell_host(&ToHost::AddContent(bundle));
    }
}
