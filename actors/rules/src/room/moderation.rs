//! Keeping a room playable: who has the host's controls, and who may be sent away.

use super::{Member, RecentBan, Room};
use crate::PlayerId;

pub const MAX_CHAT_CHARS: usize = 200;
pub const MAX_RECENT_BANS: usize = 16;

impl Room {
    /// Who has the host's controls: whoever was passed them, or else the host, or in a dedicated room
    /// the longest-present player.
    pub fn leader(&self) -> Option<PlayerId> {
        if !self.has_leader {
            return self.own_host();
        }
        let is_present = |&id: &PlayerId| self.member(id).is_some_and(Member::is_present);
        (self.passed_controls.filter(is_present))
            .or(self.own_host())
            .or_else(|| self.longest_present_player())
            .or_else(|| self.present_owners().next().map(|watcher| watcher.id))
    }

    /// The host, unless they only stand in for a dedicated one.
    pub(super) fn own_host(&self) -> Option<PlayerId> {
        if self.is_dedicated { None } else { self.host }
    }

    pub(super) fn longest_present_player(&self) -> Option<PlayerId> {
        self.present().find(|person| person.is_seated).map(Member::owner)
    }

    /// The leader may pass the controls to anyone with a connection, and a host may take them back.
    pub fn may_pass_controls(&self, by: PlayerId, to: PlayerId) -> bool {
        self.has_leader
            && (self.leader() == Some(by) || self.own_host() == Some(by))
            && self.leader() != Some(to)
            && self.present_owners().any(|person| person.id == to)
    }

    /// Whether `by` may kick `target`. The leader may, any other person but the host.
    pub fn may_expel(&self, by: PlayerId, target: PlayerId) -> bool {
        self.leader() == Some(by) && target != by && self.can_be_expelled(target)
    }

    fn can_be_expelled(&self, target: PlayerId) -> bool {
        self.member(target).is_some_and(|member| member.bot.is_none()) && Some(target) != self.host
    }

    /// A ban is on a key, so it sends away the whole couch that `target` is on.
    pub fn may_ban(&self, by: PlayerId, target: PlayerId) -> bool {
        self.may_expel(by, target) && self.may_expel(by, self.owner_of(target))
    }

    /// Each connection has one vote, against another connection.
    pub fn may_vote_out(&self, by: PlayerId, target: PlayerId) -> bool {
        let is_owner = |id| self.owner_of(id) == id;
        by != target && is_owner(by) && is_owner(target) && self.can_be_expelled(target)
    }

    pub fn kick_votes(&self, target: PlayerId) -> usize {
        self.present().filter(|person| person.kick_vote == Some(target)).count()
    }

    /// Most of the other connections, and never one alone.
    pub fn kick_votes_needed(&self) -> usize {
        let is_owner = |member: &&Member| member.bot.is_none() && member.guest_of.is_none();
        let others = self.members.iter().filter(is_owner).count().saturating_sub(1);
        (others / 2 + 1).max(2)
    }

    /// Lists a ban of this member, for the leader to lift.
    pub fn note_ban(&mut self, id: PlayerId) {
        let Some(Member { fingerprint, name, .. }) = self.anyone(id).cloned() else { return };
        self.recent_bans.push(RecentBan { fingerprint, name });
        self.recent_bans.drain(..self.recent_bans.len().saturating_sub(MAX_RECENT_BANS));
    }
}
