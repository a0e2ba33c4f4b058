//! One seat: its orb and its inputs. It outlives its connection.

use std::{ops::ControlFlow, sync::Arc};

use bankshot_rules::{
    HitResult, Input, InputQueue, Launch, MoveStick, Orb, OrbEffect, Stage, Tick,
};
use glam::Vec2;
use kameo::{error::Infallible, prelude::*};

use crate::{supervision::carry_on, trace::trace_message};

pub(crate) struct Player {
    pub(crate) orb: Orb,
    queue: InputQueue,
    /// The newest tick that it has been asked about.
    tick: Tick,
    /// As it was before that tick, in case the tick has to be run again.
    orb_before: Orb,
    /// That tick's input, once it is taken from the queue.
    input: Option<Input>,
}

impl Player {
    pub(crate) fn new(orb: Orb, tick: Tick) -> Self {
        Self { orb, queue: InputQueue::starting_at(tick), tick, orb_before: orb, input: None }
    }

    fn enter_tick(&mut self, tick: Tick) {
        debug_assert!(tick >= self.tick, "time only goes forward");
        if tick > self.tick {
            self.tick = tick;
            self.orb_before = self.orb;
            self.input = None;
        }
    }

    /// Other screens predict the orb from these, and the sooner they learn of a change the better.
    fn announce_upcoming(&mut self, stage: &Stage) {
        let orb = &mut self.orb;
        orb.announced_turn = self.queue.upcoming_turn();
        if stage.settings.deflect && orb.deflect.is_ready() {
            orb.announced_deflect = self.queue.upcoming_deflect().unwrap_or(orb.announced_deflect);
        }
    }
}

impl Actor for Player {
    type Args = Self;
    type Error = Infallible;

    async fn on_start(player: Self, _: ActorRef<Self>) -> Result<Self, Infallible> {
        Ok(player)
    }

    /// It lives on, to keep its inputs. The `Match` sees its ask fail, and has it [`UndoTick`] the tick.
    async fn on_panic(
        &mut self,
        _: WeakActorRef<Self>,
        error: PanicError,
    ) -> Result<ControlFlow<ActorStopReason>, Infallible> {
        Ok(carry_on::<Self>(&error))
    }
}

/// Inputs from a `Peer` or a `BotBrain`. The player cannot tell which.
pub(crate) struct QueueInputs(pub(crate) Vec<(Tick, Input)>);

impl Message<QueueInputs> for Player {
    type Reply = ();

    async fn handle(&mut self, QueueInputs(inputs): QueueInputs, _: &mut Context<Self, ()>) {
        for (tick, input) in inputs {
            self.queue.offer(tick, input);
        }
    }
}

/// Movement that a client has fixed ahead of its other input.
pub(crate) struct QueueMoves(pub(crate) Vec<(Tick, MoveStick)>);

impl Message<QueueMoves> for Player {
    type Reply = ();

    async fn handle(&mut self, QueueMoves(moves): QueueMoves, _: &mut Context<Self, ()>) {
        for (tick, movement) in moves {
            self.queue.offer_move(tick, movement);
        }
    }
}

/// What a `Player` publishes after each step.
#[derive(Reply)]
pub(crate) struct OrbUpdate {
    pub(crate) orb: Orb,
    pub(crate) launch: Option<Launch>,
    pub(crate) hit: Option<HitResult>,
}

impl OrbUpdate {
    fn of(orb: Orb) -> Self {
        Self { orb, launch: None, hit: None }
    }
}

/// The move phase. Outside play an orb only turns its barrel.
pub(crate) struct MoveOrb {
    pub(crate) tick: Tick,
    pub(crate) is_live: bool,
    pub(crate) stage: Arc<Stage>,
}

impl Message<MoveOrb> for Player {
    type Reply = OrbUpdate;

    async fn handle(&mut self, message: MoveOrb, _: &mut Context<Self, OrbUpdate>) -> OrbUpdate {
        self.enter_tick(message.tick);
        let input = *self.input.get_or_insert_with(|| self.queue.take(message.tick));
        if message.is_live {
            self.orb.walk(input, &message.stage);
        } else if self.queue.is_fresh() {
            self.orb.aim = input.aim;
        }
        let Orb { player, position, health, .. } = self.orb;
        trace_message!(Match -> Player(player), "MoveOrb: at {position:.2}, health {health}");
        OrbUpdate::of(self.orb)
    }
}

/// The act phase, from where separating the orbs has left this one.
pub(crate) struct UseWeapon {
    pub(crate) position: Vec2,
    pub(crate) stage: Arc<Stage>,
}

impl Message<UseWeapon> for Player {
    type Reply = OrbUpdate;

    async fn handle(&mut self, message: UseWeapon, _: &mut Context<Self, OrbUpdate>) -> OrbUpdate {
        debug_assert!(self.input.is_some(), "an orb moves before it acts");
        self.orb.position = message.position;
        let launch = self.orb.act(self.input.unwrap_or_default(), &message.stage, self.tick);
        if self.orb.is_alive() {
            self.announce_upcoming(&message.stage);
        }
        let fired = launch.map(|launch| launch.number);
        trace_message!(Match -> Player(self.orb.player), "UseWeapon: launched {fired:?}");
        OrbUpdate { launch, ..OrbUpdate::of(self.orb) }
    }
}

/// A decision of the `Match`'s. Nobody else applies it, so the frame has the orb from this reply.
pub(crate) struct ApplyEffect {
    pub(crate) tick: Tick,
    pub(crate) effect: OrbEffect,
    pub(crate) stage: Arc<Stage>,
}

impl Message<ApplyEffect> for Player {
    type Reply = OrbUpdate;

    async fn handle(&mut self, apply: ApplyEffect, _: &mut Context<Self, OrbUpdate>) -> OrbUpdate {
        let ApplyEffect { tick, effect, stage } = apply;
        self.enter_tick(tick);
        let hit = self.orb.apply(effect, &stage.content);
        trace_message!(Match -> Player(self.orb.player), "ApplyEffect: {effect:?} gave {hit:?}");
        OrbUpdate { hit, ..OrbUpdate::of(self.orb) }
    }
}

/// Takes back whatever it has done in this tick, which has failed.
pub(crate) struct UndoTick(pub(crate) Tick);

impl Message<UndoTick> for Player {
    type Reply = ();

    async fn handle(&mut self, UndoTick(tick): UndoTick, _: &mut Context<Self, ()>) {
        self.enter_tick(tick);
        self.orb = self.orb_before;
        trace_message!(Match -> Player(self.orb.player), "UndoTick");
    }
}
