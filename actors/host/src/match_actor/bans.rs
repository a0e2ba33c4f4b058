//! The keys that a room keeps out.

use bankshot_link::PeerKey;
use bankshot_rules::Tick;
use bankshot_wire::{Ban, CloseReason, MAX_BANS};

/// Oldest first. The oldest gives way when the list is full.
#[derive(Default)]
pub(super) struct BanList(pub(super) Vec<Ban>);

impl BanList {
    pub(super) fn add(&mut self, key: PeerKey, until: Option<Tick>) {
        self.lift(key);
        self.0.push(Ban { key: *key.as_bytes(), until });
        if self.0.len() > MAX_BANS {
            self.0.remove(self.0.iter().position(|ban| ban.until.is_some()).unwrap_or(0));
        }
    }

    pub(super) fn lift(&mut self, key: PeerKey) {
        self.0.retain(|ban| ban.key != *key.as_bytes());
    }

    /// Lifts those that came of a vote.
    pub(super) fn lift_temporary(&mut self) {
        self.0.retain(|ban| ban.until.is_none());
    }

    pub(super) fn find(&self, fingerprint: [u8; 8]) -> Option<PeerKey> {
        let ban = self.0.iter().rfind(|ban| ban.key.starts_with(&fingerprint))?;
        Some(PeerKey::from_bytes(ban.key))
    }

    /// Why this key is kept out, if it is.
    pub(super) fn refusal(&self, key: PeerKey, tick: Tick) -> Option<CloseReason> {
        match self.0.iter().find(|ban| ban.key == *key.as_bytes())?.until {
            None => Some(CloseReason::StillBanned),
            Some(until) => (tick < until).then_some(CloseReason::VotedOut),
        }
    }
}
