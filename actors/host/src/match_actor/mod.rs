//! One room: its phase, clock, seats and scores. It runs the tick, and owns the other actors.

mod door;
mod drones;
mod heirs;
mod herald;
mod recovery;
mod seats;

use std::sync::Arc;

use bankshot_content::Content;
use bankshot_rules::{
    Attacks, Clashes, Fact, Frame, Orb, Phase, Pool, Referee, Room, Ruling, Stage, Swept, Tick,
    separate,
};
use bankshot_wire::Checkpoint;
use kameo::prelude::*;

use self::{door::Door, drones::Drones, herald::Herald, seats::Seats};
pub(crate) use self::{drones::Muster, recovery::Crash};
use crate::{
    Guest, Pacing, RoomConfig,
    crash::Tripwire,
    projectile_pool::{Flown, ProjectilePool, Refill, Sweep},
};

pub(crate) struct Match {
    /// The tick in progress, or between ticks the next one.
    tick: Tick,
    room: Room,
    /// The room that the seats, the stage and the peers were last brought in line with.
    settled: Option<Arc<Room>>,
    stage: Arc<Stage>,
    referee: Referee,
    seats: Seats,
    door: Door,
    herald: Herald,
    pool: ActorRef<ProjectilePool>,
    /// The pool's last answer.
    live: Pool,
    drones: Drones,
    pacing: Pacing,
    reloaded: Option<Arc<Content>>,
    /// What it goes back to after a panic.
    last_frame: Option<Arc<Frame>>,
    tripwire: Tripwire,
}

impl Match {
    pub(crate) fn new(config: RoomConfig) -> Self {
        let RoomConfig { content, settings, bots, min_people, has_leader, rotation, seed, pacing } =
            config;
        let mut room = Room::new(settings, min_people);
        (room.has_leader, room.rotation) = (has_leader, rotation);
        for skill in bots {
            room.add_bot(skill, &content);
        }
        Self {
            tick: 0,
            room,
            settled: None,
            stage: Arc::new(Stage::new(content, settings)),
            referee: Referee::new(seed),
            seats: Seats::new(seed),
            door: Door::default(),
            herald: Herald::default(),
            pool: ProjectilePool::spawn_default(),
            live: Pool::default(),
            drones: Drones::new(seed, Vec::new()),
            pacing,
            reloaded: None,
            last_frame: None,
            tripwire: Tripwire::default(),
        }
    }

    /// Goes on from the tick after a checkpoint's. The shots that were in flight are gone.
    pub(crate) fn resume(checkpoint: Checkpoint, seed: u64, pacing: Pacing) -> Self {
        let Checkpoint { content, mut room, snapshot, drones, estate, heir, rank } = checkpoint;
        let blank =
            Self::new(RoomConfig { pacing, ..RoomConfig::new(content, room.settings, seed) });
        let (tick, settled) = (snapshot.tick + 1, Some(Arc::new(room.clone())));
        let stage = &blank.stage.at(&room, snapshot.tick as f64);
        room.pass_to(heir, rank, &stage.content);
        Self {
            tick,
            room,
            settled,
            door: Door::inherit(&estate, tick),
            referee: Referee::resume(snapshot.board, estate.notebook, snapshot.tick, stage, seed),
            seats: Seats::resume(snapshot.orbs.iter().map(|orb| orb.resumed(stage)), tick, seed),
            drones: Drones::new(seed, drones),
            ..blank
        }
    }

    async fn run_tick(&mut self) -> Arc<Frame> {
        let tick = self.tick;
        if let Some(content) = self.reloaded.take() {
            if !content.plays_like(&self.stage.content) {
                self.room.carry_over(&self.stage.content, &content);
                self.room.restart(tick, &content);
            }
            self.stage = Arc::new(Stage::new(content, self.room.settings));
        }
        self.door.listen(tick, &mut self.room, &self.stage.content).await;
        self.settle().await;

        self.stage = self.stage.at(&self.room, tick as f64);
        let is_live = self.room.is_live(tick);
        self.seats.move_all(tick, is_live, &self.stage).await;
        let mut facts = if is_live { self.play().await } else { Vec::new() };
        self.tripwire.cross();

        self.room.advance(tick, &self.referee, &self.stage);
        let room = self.settle().await;
        self.stage = self.stage.at(&room, tick as f64);
        if room.phase == Phase::Countdown {
            let ruling = self.referee.line_up(&mut self.seats.orbs, &room, &self.stage);
            facts.extend(self.enforce(ruling).await);
        }

        let frame = Arc::new(Frame {
            tick,
            room,
            stage: self.stage.clone(),
            orbs: self.seats.orbs.clone(),
            board: self.referee.board().clone(),
            shots: self.live.shots().to_vec(),
            bombs: self.live.bombs().to_vec(),
            drones: self.drones.seen.clone(),
            facts,
        });
        (self.tick, self.last_frame) = (tick + 1, Some(frame.clone()));
        self.herald.publish(&frame, &mut self.door, &self.referee).await;
        self.seats.show_bots(&frame, self.pacing).await;
        frame
    }

    /// The phases of a tick of play that follow the move.
    async fn play(&mut self) -> Vec<Fact> {
        let (tick, stage) = (self.tick, self.stage.clone());
        separate(&mut self.seats.orbs, &stage);
        let launches = self.seats.act_all(tick, &stage).await;

        let shots = self.shots_at_drones(&launches);
        let orbs = self.seats.orbs.clone();
        let sweep = Sweep { tick, launches: launches.clone(), orbs, stage: stage.clone() };
        let mut clashes = Clashes::default();
        match self.pool.ask(sweep).await {
            Ok(flown) => Flown { clashes, live: self.live } = flown,
            Err(_) => {
                launches.iter().for_each(|&launch| self.live.add(launch, &stage));
                self.refill_pool().await;
            }
        }

        let swept =
            Swept { tick, launches: &launches, clashes: &clashes, shots: self.live.shots() };
        let ruling = self.referee.resolve(&mut self.seats.orbs, swept, &self.room, &stage);
        let mut facts = self.enforce(ruling).await;
        if let Some(shots) = shots {
            let Clashes { blades, blasts, .. } = clashes;
            facts.extend(self.hunt(Attacks { shots, blades, blasts }).await);
        }
        facts
    }

    async fn enforce(&mut self, ruling: Ruling) -> Vec<Fact> {
        self.seats.apply(ruling.effects, &self.stage).await;
        ruling.facts
    }

    async fn refill_pool(&mut self) {
        self.pool.tell(Refill(self.live.clone())).await.ok();
    }

    /// Brings everything that depends on the room in line with it, and gives it for the frame.
    async fn settle(&mut self) -> Arc<Room> {
        if let Some(settled) = self.settled.as_ref().filter(|settled| ***settled == self.room) {
            self.door.assign(&self.seats, &self.room, false).await;
            return settled.clone();
        }
        let room = Arc::new(self.room.clone());
        let is_new_round =
            self.settled.replace(room.clone()).is_none_or(|old| old.round != room.round);
        if room.settings != self.stage.settings {
            self.stage = Arc::new(Stage::new(self.stage.content.clone(), room.settings));
        }
        let clears_arena = is_new_round || room.phase == Phase::Lobby;
        if clears_arena {
            self.referee.reset();
            self.drones.clear();
        }
        if clears_arena || room.phase != Phase::Play {
            self.live.clear();
            self.refill_pool().await;
        }
        self.seats.arrange(&room, clears_arena, self.tick).await;
        self.referee.seat(&self.seats.orbs, &self.stage);
        self.door.assign(&self.seats, &room, true).await;
        room
    }
}

/// Runs one tick.
#[derive(Clone, Copy)]
pub(crate) struct Advance;

impl Message<Advance> for Match {
    type Reply = Arc<Frame>;

    async fn handle(&mut self, _: Advance, _: &mut Context<Self, Self::Reply>) -> Arc<Frame> {
        self.run_tick().await
    }
}

pub(crate) struct Connect(pub(crate) Guest);

impl Message<Connect> for Match {
    type Reply = ();

    async fn handle(&mut self, Connect(guest): Connect, _: &mut Context<Self, ()>) {
        self.door.open_to(guest, self.tick, self.room.epoch);
    }
}

pub(crate) struct Reload(pub(crate) Arc<Content>);

impl Message<Reload> for Match {
    type Reply = ();

    async fn handle(&mut self, Reload(content): Reload, _: &mut Context<Self, ()>) {
        self.reloaded = Some(content);
    }
}

pub(crate) struct Replace(pub(crate) Orb);

impl Message<Replace> for Match {
    type Reply = ();

    async fn handle(&mut self, Replace(orb): Replace, _: &mut Context<Self, ()>) {
        self.seats.replace(orb).await;
    }
}

pub(crate) struct Delivered(pub(crate) Tick);

impl Message<Delivered> for Match {
    type Reply = bool;

    async fn handle(&mut self, Delivered(tick): Delivered, _: &mut Context<Self, bool>) -> bool {
        self.door.has_delivered(tick)
    }
}

/// Runs one last tick, hands the room on to the heirs if there are any, and stops.
pub(crate) struct HandOn;

impl Message<HandOn> for Match {
    type Reply = Arc<Frame>;

    async fn handle(&mut self, _: HandOn, context: &mut Context<Self, Self::Reply>) -> Arc<Frame> {
        const REASON: &str = "the host left";
        self.door.dismiss_where(|connection| connection.is_host, REASON).await;
        if let Some(host) = self.room.host {
            self.room.remove(host, &self.stage.content);
        }
        // A new `Arc` makes the last frame a keyframe, which is sure to arrive.
        self.settled = self.settled.as_deref().cloned().map(Arc::new);
        self.herald.is_leaving = true;
        let frame = self.run_tick().await;
        self.door.dismiss_where(|_| true, REASON).await;
        context.stop();
        frame
    }
}

pub(crate) struct Close(pub(crate) String);

impl Message<Close> for Match {
    type Reply = ();

    async fn handle(&mut self, Close(reason): Close, context: &mut Context<Self, ()>) {
        self.door.dismiss_where(|_| true, &reason).await;
        context.stop();
    }
}
