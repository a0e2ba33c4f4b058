//! What a change of host does to a room.

use std::collections::BTreeSet;

use bankshot_content::{Content, MAX_SEATS};

use super::{HostEpoch, Room};
use crate::{PlayerId, Tick};

impl Room {
    /// Makes this the room of a new host, who goes on from `tick` and has only another machine's word
    /// for what was in it.
    pub fn pass_to(&mut self, successor: PlayerId, tick: Tick, content: &Content) {
        let generation = self.epoch.generation.saturating_add(1);
        self.epoch = HostEpoch { generation, inherited_tick: tick, successor };

        let mut seen = BTreeSet::new();
        self.members.retain(|member| seen.insert(member.id));
        self.departed.retain(|member| seen.insert(member.id));
        self.next_id = seen.iter().map(|id| id.0.wrapping_add(1)).fold(self.next_id, u32::max);
        self.benched_bots.truncate(MAX_SEATS);
        self.waiting_since = self.waiting_since.min(Some(tick));

        if let Some(old_host) = self.host.replace(successor) {
            self.mark_away(old_host, tick, content);
        }
        self.mark_back(successor, content);
    }
}
