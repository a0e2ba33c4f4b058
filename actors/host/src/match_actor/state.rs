//! What the `Match` holds, and how it starts.

use std::sync::Arc;

use bankshot_content::{Content, SourceFile};
use bankshot_rules::{
    Emote, Frame, PlayerId, Room, RoomDefaults, Settings, Stage, Tick, World, seed_after,
};
use bankshot_wire::{Checkpoint, EncodedContent};
use kameo::prelude::*;

use super::{broadcaster::Broadcaster, connections::Connections, players::Players};
use crate::{Pacing, RoomConfig, RoomReport, projectile_pool::ProjectilePool, swarm::Swarm};

pub(crate) struct Match {
    /// The tick in progress, or between ticks the next one.
    pub(super) tick: Tick,
    pub(super) seed: u64,
    pub(super) pacing: Pacing,
    /// A tick builds its world from this one's, and changes nothing in it.
    pub(crate) last_frame: Arc<Frame>,
    pub(super) room: Room,
    /// The room as the world, the stage and the seats were last brought in line with it.
    pub(super) applied_room: Arc<Room>,
    /// The room once the requests of the tick in progress were in it.
    pub(super) room_before_play: Option<Arc<Room>>,
    pub(super) stage: Arc<Stage>,
    /// Content that takes effect with the next tick.
    pub(super) reloaded: Option<Arc<Content>>,
    /// A new text for one of its maps, which takes effect between rounds.
    pub(super) edited_map: Option<SourceFile>,
    /// Those that go out with the tick in progress.
    pub(super) emotes: Vec<(PlayerId, Emote)>,
    /// How often the tick in progress has failed.
    pub(super) failures: u32,
    pub(super) connections: Connections,
    pub(super) broadcaster: Broadcaster,
    /// Only on the dedicated host itself, and not on a member's machine that stands in for it.
    pub(super) dedicated: Option<DedicatedState>,
    pub(crate) players: Players,
    /// Each of these is spawned from the world, by the first tick that needs it.
    pub(crate) pool: Option<ActorRef<ProjectilePool>>,
    pub(crate) swarm: Option<ActorRef<Swarm>>,
}

pub(super) struct DedicatedState {
    pub(super) defaults: RoomDefaults,
    pub(super) message_of_the_day: Option<String>,
    /// What takes effect in the next lobby.
    pub(super) reconfigured: Option<(RoomDefaults, EncodedContent)>,
    /// As of the last tick.
    pub(super) has_people: bool,
    /// The next lobby goes back to the defaults.
    pub(super) is_reset_due: bool,
    pub(super) reports: Vec<RoomReport>,
}

impl Match {
    pub(crate) fn new(config: RoomConfig, content: EncodedContent) -> Self {
        let settings = Settings { random_seed: seed_after(config.seed), ..config.settings };
        let empty_room = Arc::new(Room::new(settings, config.min_people));
        let mut room = Room::clone(&empty_room);
        room.seed = seed_after(!config.seed).into();
        room.is_offline = config.is_offline;
        room.apply_defaults(&config.defaults(), &config.content);
        if let Some(dedicated) = &config.dedicated {
            room.is_dedicated = true;
            room.opening_id = dedicated.opening_id;
        }
        let stage = Arc::new(Stage::new(config.content.clone(), room.settings));
        let world = World::new(config.seed);
        let frame = Frame { world, room: empty_room, stage, host_events: Vec::new() };
        let dedicated = DedicatedState::new(&config);
        Self { dedicated, ..Self::after(frame, content, 0, room, config.seed, config.pacing) }
    }

    /// Goes on from the tick after a checkpoint's.
    pub(crate) fn resume(checkpoint: Checkpoint, seed: u64, pacing: Pacing) -> Self {
        let tick = checkpoint.world.tick + 1;
        let connections = Connections::inherit(&checkpoint, tick);
        let Checkpoint { content, mut room, world, mut succession, successor, .. } = checkpoint;
        let encoded = EncodedContent::new(content.clone());
        let stage = Arc::new(Stage::new(content, room.settings))
            .with_bricks(&world.bricks)
            .at(&room, world.tick as f64);
        let old_room = Arc::new(room.clone());
        room.pass_to(successor.player, world.tick, &stage.content);
        let frame = Frame { world, room: old_room, stage, host_events: Vec::new() };
        let mut resumed =
            Self { connections, ..Self::after(frame, encoded, tick, room, seed, pacing) };
        succession.host.address = successor.address;
        resumed.broadcaster.next_succession = succession;
        resumed
    }

    fn after(
        frame: Frame,
        content: EncodedContent,
        tick: Tick,
        room: Room,
        seed: u64,
        pacing: Pacing,
    ) -> Self {
        let mut players = Players::new(seed);
        players.seat(&frame.room, &frame.world, tick);
        Self {
            tick,
            seed,
            pacing,
            room,
            applied_room: frame.room.clone(),
            room_before_play: None,
            stage: frame.stage.clone(),
            last_frame: Arc::new(frame),
            reloaded: None,
            edited_map: None,
            emotes: Vec::new(),
            failures: 0,
            connections: Connections::default(),
            broadcaster: Broadcaster::new(content),
            dedicated: None,
            players,
            pool: None,
            swarm: None,
        }
    }
}

/// Each match of a room has other waves.
pub(super) fn swarm_seed(seed: u64, room: &Room) -> u64 {
    seed ^ u64::from(room.resets)
}
