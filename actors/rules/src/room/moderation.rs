//! Keeping a room playable: who may be sent away, and seats that are held by nobody.

use std::collections::BTreeSet;

use bankshot_content::Content;

use super::{MAX_SPECTATORS, Member, Phase, Room};
use crate::{PlayerId, Tick};

pub const MAX_CHAT_CHARS: usize = 200;

impl Room {
    /// Whether `by` may kick `target`. The leader may, any other person.
    pub fn may_expel(&self, by: PlayerId, target: PlayerId) -> bool {
        let is_person = self.member(target).is_some_and(|member| member.bot.is_none());
        is_person && self.leader() == Some(by) && target != by && Some(target) != self.host
    }

    /// A ban is on a key, so it sends away the whole couch that `target` is on.
    pub fn may_ban(&self, by: PlayerId, target: PlayerId) -> bool {
        self.may_expel(by, target) && self.may_expel(by, self.owner_of(target))
    }

    pub(super) fn has_place_to_watch(&self) -> bool {
        self.members.len() - self.seated().count() < MAX_SPECTATORS
    }

    /// Frees the seat of someone who keeps others waiting and never readies. They watch instead, or
    /// leave if there is no place for that.
    pub(super) fn free_idle_seats(&mut self, tick: Tick, content: &Content) {
        let is_kept_waiting = |person: &Member| {
            if person.is_seated { person.is_ready } else { !person.wants_to_watch }
        };
        let is_counting = self.phase == Phase::Lobby && self.present().any(is_kept_waiting);
        let deadline = tick + Tick::from(content.tuning.timing.unready);
        for member in &mut self.members {
            let is_unready = member.is_present() && member.is_seated && !member.is_ready;
            let is_idle = is_unready && Some(member.id) != self.host;
            member.unready_until =
                (is_counting && is_idle).then(|| member.unready_until.unwrap_or(deadline));
        }
        let has_place = self.has_place_to_watch();
        let is_due = |member: &&mut Member| member.unready_until.is_some_and(|due| due <= tick);
        if let Some(idle) = self.members.iter_mut().find(is_due) {
            idle.wants_to_watch = true;
            idle.unready_until = None;
            match (has_place, idle.id) {
                (true, _) => self.reseat(content),
                (false, id) => self.remove(id, content),
            }
        }
    }

    /// Makes this the room of a new host, who has only a client's word for what was in it.
    pub fn pass_to(&mut self, successor: PlayerId, rank: u32, content: &Content) {
        self.epoch = self.epoch.next(successor, rank);
        self.host = Some(successor);
        self.min_people = 1;
        let mut seen = BTreeSet::new();
        self.members.retain(|member| seen.insert(member.id));
        let ids =
            self.members.iter().chain(&self.departed).map(|member| member.id.0.wrapping_add(1));
        self.next_id = ids.fold(self.next_id, u32::max);
        self.reseat(content);
    }
}
