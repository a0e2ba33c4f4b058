//! The first seconds of a resumed room, in which its members are still on their way to the new host.

use bankshot_rules::{Frame, HostEvent, PlayerId, Room, Tick};

use crate::peer::SILENCE_TICKS;

pub(super) struct RollCall {
    /// When those who have not come count as away.
    pub(super) due: Tick,
    awaited: Vec<PlayerId>,
    /// Play goes on meanwhile. A snapshot holds the scores, but not who killed whom.
    kills: Vec<(Tick, HostEvent)>,
}

impl RollCall {
    pub(super) fn new(room: &Room, tick: Tick) -> Self {
        let awaited = room.present_owners().map(|member| member.id).collect();
        Self { due: tick + SILENCE_TICKS, awaited, kills: Vec::new() }
    }

    pub(super) fn note_kills(&mut self, frame: &Frame) {
        let kills = frame.host_events.iter().filter(|it| it.kill(frame.tick).is_some());
        self.kills.extend(kills.map(|&kill| (frame.tick, kill)));
    }

    /// The kills that this member has missed, if this is their first arrival.
    pub(super) fn arrive(&mut self, member: PlayerId) -> Vec<(Tick, HostEvent)> {
        let Some(index) = self.awaited.iter().position(|&id| id == member) else {
            return Vec::new();
        };
        self.awaited.swap_remove(index);
        self.kills.clone()
    }
}
