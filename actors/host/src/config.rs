//! What a room is opened with, and who comes to it.

use std::sync::Arc;

use bankshot_content::{BotSkill, Content, Id};
use bankshot_link::{Link, PeerKey};
use bankshot_rules::{MapChoice, RoomDefaults, Settings};

#[derive(Clone, Debug)]
pub struct RoomConfig {
    pub content: Arc<Content>,
    pub settings: Settings,
    /// One bot for each, as far as there are seats.
    pub bots: Vec<Id<BotSkill>>,
    /// How many people the lobby waits for. With 0, the bots start by themselves.
    pub min_people: u8,
    /// Whether the longest-present person has the host's controls.
    pub has_leader: bool,
    /// The maps that follow each other unless a vote says otherwise.
    pub rotation: Vec<MapChoice>,
    /// The same seed and the same inputs give the same match.
    pub seed: u64,
    pub pacing: Pacing,
    /// Nobody else can join, so its results wait for its players.
    pub is_offline: bool,
    /// Only for a room that has no player of its own, and outlasts its visitors.
    pub dedicated: Option<DedicatedConfig>,
}

#[derive(Clone, Debug, Default)]
pub struct DedicatedConfig {
    /// It must differ each time that the host starts, so that players can tell that it has.
    pub opening_id: u64,
    /// Said to each person who comes.
    pub message_of_the_day: Option<String>,
}

impl RoomConfig {
    /// A room with no bots, which waits for one person and is ticked by hand.
    pub fn new(content: Arc<Content>, settings: Settings, seed: u64) -> Self {
        Self {
            content,
            settings,
            bots: Vec::new(),
            min_people: 1,
            has_leader: true,
            rotation: Vec::new(),
            seed,
            pacing: Pacing::Stepped,
            is_offline: false,
            dedicated: None,
        }
    }

    pub(crate) fn defaults(&self) -> RoomDefaults {
        RoomDefaults {
            settings: self.settings,
            bots: self.bots.clone(),
            min_people: self.min_people,
            has_leader: self.has_leader,
            rotation: self.rotation.clone(),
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
pub struct IncomingClient {
    /// Who they are. The same key gets the same seat back.
    pub key: PeerKey,
    pub link: Link,
    /// The host's own player, who is never timed out: their window may be held or hidden.
    pub is_host: bool,
}

impl IncomingClient {
    /// Someone on another machine, who has only just connected.
    pub fn remote(key: PeerKey, link: Link) -> Self {
        Self { key, link, is_host: false }
    }
}
