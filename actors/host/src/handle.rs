//! A room, from the outside.

use std::sync::Arc;

use bankshot_content::Content;
use bankshot_rules::{Frame, Tick};
use bankshot_wire::Checkpoint;
use kameo::actor::{ActorRef, Spawn};

use crate::{
    IncomingClient, Pacing, RoomConfig,
    match_actor::{
        CloseRoom, ConnectClient, HandOverRoom, HasDelivered, Match, ReloadContent, RunTick,
    },
    supervision::ask_with_retries,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the room has stopped")]
pub struct RoomStopped;

/// A room's actors stop when its last handle is dropped.
#[derive(Clone, Debug)]
pub struct RoomHandle(pub(crate) ActorRef<Match>);

impl RoomHandle {
    /// Spawns a room's actors on the current tokio runtime.
    pub fn open(config: RoomConfig) -> Self {
        Self(Match::spawn(Match::new(config)))
    }

    /// Spawns the actors of a room that another host ran until this checkpoint.
    pub fn resume(checkpoint: Checkpoint, seed: u64, pacing: Pacing) -> Self {
        Self(Match::spawn(Match::resume(checkpoint, seed, pacing)))
    }

    /// Runs one tick.
    pub async fn tick(&self) -> Result<Arc<Frame>, RoomStopped> {
        ask_with_retries(&self.0, RunTick).await.ok_or(RoomStopped)
    }

    pub async fn connect(&self, guest: IncomingClient) -> Result<(), RoomStopped> {
        self.0.ask(ConnectClient(guest)).await.map_err(|_| RoomStopped)
    }

    /// Replaces the content, from the next tick. A match in progress starts again, unless only
    /// looks, sounds or bot skills have changed.
    pub async fn reload(&self, content: Arc<Content>) -> Result<(), RoomStopped> {
        self.0.ask(ReloadContent(content)).await.map_err(|_| RoomStopped)
    }

    /// Whether everyone connected has acknowledged `tick`.
    pub async fn has_delivered(&self, tick: Tick) -> Result<bool, RoomStopped> {
        self.0.ask(HasDelivered(tick)).await.map_err(|_| RoomStopped)
    }

    /// Stops, and leaves the room to the best-connected player. Gives the last frame.
    pub async fn hand_on(&self) -> Result<Arc<Frame>, RoomStopped> {
        self.0.ask(HandOverRoom).await.map_err(|_| RoomStopped)
    }

    /// Tells everyone, so that nobody tries to reconnect, and stops.
    pub async fn close(&self) {
        // A room that has stopped already is closed enough.
        self.0.ask(CloseRoom).await.ok();
    }
}
