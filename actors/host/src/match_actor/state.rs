//! What the `Match` holds, and how it starts.

use std::sync::Arc;

use bankshot_content::Content;
use bankshot_rules::{Frame, Room, Stage, Tick, World};
use bankshot_wire::Checkpoint;
use kameo::prelude::*;

use super::{broadcaster::Broadcaster, connections::Connections, players::Players};
use crate::{Pacing, RoomConfig, projectile_pool::ProjectilePool, swarm::Swarm};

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
    /// How often the tick in progress has failed.
    pub(super) failures: u32,
    pub(super) connections: Connections,
    pub(super) broadcaster: Broadcaster,
    pub(crate) players: Players,
    /// Each of these is spawned from the world, by the first tick that needs it.
    pub(crate) pool: Option<ActorRef<ProjectilePool>>,
    pub(crate) swarm: Option<ActorRef<Swarm>>,
}

impl Match {
    pub(crate) fn new(config: RoomConfig) -> Self {
        let RoomConfig { content, settings, bots, min_people, has_leader, rotation, seed, pacing } =
            config;
        let empty_room = Arc::new(Room::new(settings, min_people));
        let mut room = Room::clone(&empty_room);
        room.has_leader = has_leader;
        room.rotation = rotation;
        for skill in bots {
            room.add_bot(skill, &content);
        }
        let stage = Arc::new(Stage::new(content, settings));
        let frame =
            Frame { world: World::new(seed), room: empty_room, stage, host_events: Vec::new() };
        Self::after(frame, 0, room, seed, pacing)
    }

    /// Goes on from the tick after a checkpoint's. The shots that were in flight are gone.
    pub(crate) fn resume(checkpoint: Checkpoint, seed: u64, pacing: Pacing) -> Self {
        let Checkpoint { content, mut room, mut world, migration, successor, rank } = checkpoint;
        let stage = Arc::new(Stage::new(content, room.settings)).at(&room, world.tick as f64);
        world.rng.seed(seed);
        world.calm(swarm_seed(seed, &room), &stage);
        let tick = world.tick + 1;
        let old_room = Arc::new(room.clone());
        room.pass_to(successor, rank, &stage.content);
        let frame = Frame { world, room: old_room, stage, host_events: Vec::new() };
        let connections = Connections::inherit(&migration, tick);
        Self { connections, ..Self::after(frame, tick, room, seed, pacing) }
    }

    fn after(frame: Frame, tick: Tick, room: Room, seed: u64, pacing: Pacing) -> Self {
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
            failures: 0,
            connections: Connections::default(),
            broadcaster: Broadcaster::default(),
            players,
            pool: None,
            swarm: None,
        }
    }
}

/// Each match of a room has other waves.
pub(super) fn swarm_seed(seed: u64, room: &Room) -> u64 {
    seed ^ u64::from(room.round)
}
