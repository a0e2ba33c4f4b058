//! Sending someone away: by the leader, by a vote, or by whoever runs a dedicated host.

use bankshot_content::TICKS_PER_SECOND;
use bankshot_link::PeerKey;
use bankshot_rules::{PlayerId, Tick};
use bankshot_wire::{CloseReason, Refusal, ToClient};

use super::Match;
use crate::RoomReport;

/// How long a vote keeps someone out. With no wait, they would be back at once.
const VOTED_OUT_TICKS: Tick = 10 * 60 * TICKS_PER_SECOND as Tick;

impl Match {
    pub(super) async fn kick(&mut self, target: PlayerId, by: Option<PlayerId>) {
        let owner = self.room.owner_of(target);
        if owner != target
            && Some(owner) != by
            && let Some(connection) = self.connections.of(owner)
        {
            let name = self.room.name_of(target).to_owned();
            connection.send(ToClient::Refusal(Refusal::GuestKicked(name))).await;
        }
        self.send_away(target, CloseReason::Kicked).await;
    }

    /// The leader's ban.
    pub(super) async fn ban_member(&mut self, target: PlayerId) {
        let owner = self.room.owner_of(target);
        let Some(key) = self.connections.key_of(owner) else { return };
        self.report(RoomReport::Banned { key, name: self.room.name_of(owner).to_owned() });
        self.room.note_ban(owner);
        self.ban(key, None).await;
    }

    pub(super) async fn count_kick_votes(&mut self, target: PlayerId) {
        if self.room.kick_votes(target) >= self.room.kick_votes_needed()
            && self.room.host != Some(target)
            && let Some(key) = self.connections.key_of(target)
        {
            self.ban(key, Some(self.tick + VOTED_OUT_TICKS)).await;
        }
    }

    pub(super) async fn ban(&mut self, key: PeerKey, until: Option<Tick>) {
        self.connections.bans.add(key, until);
        self.connections.missing.remove(key);
        self.connections.has_changed = true;
        if let Some(&id) = self.connections.members.get(&key) {
            self.room.expulsions = self.room.expulsions.wrapping_add(1);
            let reason = if until.is_some() { CloseReason::VotedOut } else { CloseReason::Banned };
            self.send_away(id, reason).await;
        }
    }

    /// The leader can lift only the bans that the room lists, and so never an operator's.
    pub(super) fn lift_recent_ban(&mut self, fingerprint: [u8; 8]) {
        if self.room.recent_bans.iter().any(|ban| ban.fingerprint == fingerprint)
            && let Some(key) = self.connections.bans.find(fingerprint)
        {
            self.report(RoomReport::Unbanned(key));
            self.unban(key);
        }
    }

    pub(super) fn unban(&mut self, key: PeerKey) {
        self.connections.bans.lift(key);
        self.connections.has_changed = true;
        self.room.recent_bans.retain(|ban| !key.as_bytes().starts_with(&ban.fingerprint));
    }

    async fn send_away(&mut self, id: PlayerId, reason: CloseReason) {
        self.connections.dismiss_where(|c| c.member == Some(id), reason).await;
        if let Some(key) = self.connections.key_of(id) {
            self.connections.missing.remove(key);
            self.connections.has_changed = true;
        }
        self.room.remove(id, &self.stage.content);
    }
}
