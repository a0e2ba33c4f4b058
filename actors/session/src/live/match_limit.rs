//! Ends a room after a number of matches.

use bankshot_host::{RoomHandle, RoomStopped};
use bankshot_rules::{Frame, Tick};

/// How long a room that is done waits for the slowest to acknowledge the last result.
const LINGER_TICKS: Tick = 5 * bankshot_content::TICKS_PER_SECOND as Tick;

/// How many matches a room is to play, if there is an end to them.
pub struct MatchLimit {
    matches: Option<u32>,
    last_result: Option<Tick>,
}

impl MatchLimit {
    pub fn new(matches: Option<u32>) -> Self {
        Self { matches, last_result: None }
    }

    /// Whether the last match has been played, and everyone has its result.
    pub async fn is_reached(
        &mut self,
        room: &RoomHandle,
        frame: &Frame,
    ) -> Result<bool, RoomStopped> {
        if self.matches.is_none_or(|matches| frame.room.matches_played < matches) {
            return Ok(false);
        }
        let result_tick = *self.last_result.get_or_insert(frame.tick);
        Ok(frame.tick >= result_tick + LINGER_TICKS || room.has_delivered(result_tick).await?)
    }
}
