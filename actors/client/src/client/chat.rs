//! Talking, and not listening.

use bankshot_rules::PlayerId;
use bankshot_wire::ToHost;

use super::Client;

impl Client {
    /// With no teams, a line for the team is for everyone.
    pub fn chat(&mut self, text: &str, is_for_team: bool) {
        self.tell_host(&ToHost::Chat { text: text.to_owned(), is_for_team });
    }

    /// Hides or shows someone's chat, on this screen only. It goes by their key, so it holds when
    /// they leave and come back.
    pub fn set_muted(&mut self, player: PlayerId, is_muted: bool) {
        match self.fingerprint(player) {
            Some(fingerprint) if is_muted => self.muted.insert(fingerprint),
            Some(fingerprint) => self.muted.remove(&fingerprint),
            None => false,
        };
    }

    pub fn is_muted(&self, player: PlayerId) -> bool {
        self.fingerprint(player).is_some_and(|fingerprint| self.muted.contains(&fingerprint))
    }

    fn fingerprint(&self, player: PlayerId) -> Option<[u8; 8]> {
        Some(self.replica.as_ref()?.room_context.room.anyone(player)?.fingerprint)
    }
}
