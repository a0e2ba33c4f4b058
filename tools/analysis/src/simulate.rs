//! Bots only, through the real actors, as fast as they go.

use std::{ops::ControlFlow, sync::Arc};

use bankshot_content::{BotSkill, Content, Id};
use bankshot_host::{RoomConfig, RoomHandle, RoomStopped};
use bankshot_rules::{Frame, Party, Phase, Settings};

/// A match between bots, which can be played any number of times.
#[derive(Clone, Debug)]
pub struct Simulation {
    pub content: Arc<Content>,
    pub settings: Settings,
    /// At least two, or one in a team mode or a run; otherwise no match would start.
    pub bots: Vec<Id<BotSkill>>,
}

impl Simulation {
    /// Plays one match or party in a room of its own, and shows `watch` every frame up to the results.
    pub async fn play(
        &self,
        seed: u64,
        mut watch: impl FnMut(&Frame),
    ) -> Result<Arc<Frame>, RoomStopped> {
        let to_the_end = async |frame: &Frame| {
            watch(frame);
            ControlFlow::Continue(())
        };
        self.play_until(seed, to_the_end).await?.ok_or(RoomStopped)
    }

    /// The same, but it gives no results if `watch` breaks the match off.
    pub async fn play_until(
        &self,
        seed: u64,
        mut watch: impl AsyncFnMut(&Frame) -> ControlFlow<()>,
    ) -> Result<Option<Arc<Frame>>, RoomStopped> {
        let Self { content, settings, bots } = self.clone();
        let usual = RoomConfig::new(content, settings, seed);
        let room = RoomHandle::open(RoomConfig { bots, min_people: 0, ..usual });
        loop {
            let frame = room.tick().await?;
            if watch(&frame).await.is_break() {
                return Ok(None);
            }
            match frame.room.phase {
                Phase::Results if frame.room.party.as_ref().is_none_or(Party::is_over) => {
                    return Ok(Some(frame));
                }
                Phase::Lobby if frame.tick > 0 => return Err(RoomStopped),
                _ => {}
            }
        }
    }
}
