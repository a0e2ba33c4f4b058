//! A room, from the outside.

use std::sync::Arc;

use bankshot_content::{Content, Id, Map, Skill};
use bankshot_link::{Key, Link};
use bankshot_rules::{Drone, Frame, Orb, Settings, Tick};
use bankshot_wire::Checkpoint;
use kameo::actor::{ActorRef, Spawn};

use crate::{
    crash::{Part, insist},
    match_actor::{
        Advance, Close, Connect, Crash, Delivered, HandOn, Match, Muster, Reload, Replace,
    },
};

#[derive(Clone, Debug)]
pub struct RoomConfig {
    pub content: Arc<Content>,
    pub settings: Settings,
    /// One bot for each, as far as there are seats.
    pub bots: Vec<Id<Skill>>,
    /// How many people the lobby waits for. With 0, the bots start by themselves.
    pub min_people: u8,
    /// Whether the longest-present person has the host's controls.
    pub has_leader: bool,
    /// The maps that follow each other unless a vote says otherwise.
    pub rotation: Vec<Id<Map>>,
    /// The same seed and the same inputs give the same match.
    pub seed: u64,
    pub pacing: Pacing,
}

impl RoomConfig {
    /// A room with no bots, which waits for one person and is ticked by hand.
    pub fn new(content: Arc<Content>, settings: Settings, seed: u64) -> Self {
        let (bots, rotation) = (Vec::new(), Vec::new());
        Self {
            content,
            settings,
            bots,
            min_people: 1,
            has_leader: true,
            rotation,
            seed,
            pacing: Pacing::Stepped,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pacing {
    /// Bots think between ticks, and one that is late repeats its last input.
    RealTime,
    /// Each tick waits for the bots, so that a run can be repeated exactly.
    Stepped,
}

/// Someone at the door.
#[derive(Debug)]
pub struct Guest {
    /// Who they are. The same key gets the same seat back.
    pub key: Key,
    pub link: Link,
    /// The host's own player, who is never timed out: their window may be held or hidden.
    pub is_host: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the room has stopped")]
pub struct RoomStopped;

/// A room's actors stop when its last handle is dropped.
#[derive(Clone, Debug)]
pub struct RoomHandle(ActorRef<Match>);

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
        insist(&self.0, Advance).await.ok_or(RoomStopped)
    }

    pub async fn connect(&self, guest: Guest) -> Result<(), RoomStopped> {
        self.0.ask(Connect(guest)).await.map_err(|_| RoomStopped)
    }

    /// Replaces the content, from the next tick. A match in progress starts again, unless only
    /// looks, sounds or bot skills have changed.
    pub async fn reload(&self, content: Arc<Content>) -> Result<(), RoomStopped> {
        self.0.ask(Reload(content)).await.map_err(|_| RoomStopped)
    }

    /// Replaces a player's orb, to set a scene in a test. No message from a client leads here.
    pub async fn replace_orb(&self, orb: Orb) -> Result<(), RoomStopped> {
        self.0.ask(Replace(orb)).await.map_err(|_| RoomStopped)
    }

    /// Likewise the drones, which must be in order of their ids.
    pub async fn replace_drones(&self, drones: Vec<Drone>) -> Result<(), RoomStopped> {
        self.0.ask(Muster(drones)).await.map_err(|_| RoomStopped)
    }

    /// Makes an actor panic in the next tick, for a test. Gives whether the room has such a one.
    pub async fn crash(&self, part: Part) -> Result<bool, RoomStopped> {
        self.0.ask(Crash(part)).await.map_err(|_| RoomStopped)
    }

    /// Whether everyone connected has acknowledged `tick`.
    pub async fn has_delivered(&self, tick: Tick) -> Result<bool, RoomStopped> {
        self.0.ask(Delivered(tick)).await.map_err(|_| RoomStopped)
    }

    /// Stops, and leaves the room to the best-connected player. Gives the last frame.
    pub async fn hand_on(&self) -> Result<Arc<Frame>, RoomStopped> {
        self.0.ask(HandOn).await.map_err(|_| RoomStopped)
    }

    /// Tells everyone why, so that nobody tries to reconnect, and stops.
    pub async fn close(&self, reason: &str) {
        // A room that has stopped already is closed enough.
        self.0.ask(Close(reason.to_owned())).await.ok();
    }
}
