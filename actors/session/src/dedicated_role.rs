//! A dedicated host's part in host migration. It has no client, and never takes a room over.

use std::time::Duration;

use bankshot_host::{RoomHandle, RoomStopped};
use bankshot_rules::{Frame, Tick};

use crate::{
    command::{CommandQueue, LinkEvent, SessionCommand},
    executor::Transport,
    rival_search::RivalSearch,
};

const TICKS_PER_UPDATE: Tick = 4;

/// One for each room. If its players have gone on without it, it sends those who are left after them and
/// opens the room afresh. They all come back when their match is over.
#[derive(Debug, Default)]
pub struct DedicatedRole {
    search: RivalSearch,
    commands: CommandQueue,
}

impl DedicatedRole {
    pub fn handle_event(&mut self, event: LinkEvent, now: Duration) {
        if let (LinkEvent::Dialed(id, outcome), Some(probes)) = (event, &mut self.search.probes) {
            probes.handle_dialed(id, &mut outcome.ok(), now);
        }
    }

    /// Call it with each of the room's frames. It says whether the room has stepped down.
    pub async fn update(
        &mut self,
        room: &RoomHandle,
        frame: &Frame,
        now: Duration,
        transport: &mut impl Transport,
    ) -> Result<bool, RoomStopped> {
        if !frame.room.has_people() {
            self.search = RivalSearch::default();
            return Ok(false);
        }
        if !frame.tick.is_multiple_of(TICKS_PER_UPDATE) {
            return Ok(false);
        }
        let succession = room.succession().await?;
        let rival = self.search.update(&succession, &frame.room, now, &mut self.commands);
        while let Some(SessionCommand::Dial(id, target)) = self.commands.pop() {
            transport.dial(id, target);
        }
        let Some(rival) = rival else { return Ok(false) };
        rival.link.close("");
        room.step_down(rival.status).await?;
        Ok(true)
    }
}
