//! A client's picture of the room: the host's last word, carried forward to the present.

use std::{sync::Arc, time::Duration};

use bankshot_rules::{
    CouchSlot, DroneContactResult, Frame, Hit, HitOutcome, HostEvent, Input, InputQueue, Launch,
    MatchResult, Orb, PerSlot, Phase, PlayerId, Projectiles, RoomNotice, ShotId, Stage,
    ThrowDistance, Tick, World, notices,
};
use bankshot_wire::{PlayerPing, SnapshotUpdate};

use crate::{
    ClientStats, ConfirmedTick, Event, View,
    changes::{ChangeDetector, run_events},
    clock::TickClock,
    counted_second,
    drones::PredictedDrones,
    prediction::{MAX_PREDICTED_TICKS, Prediction, RoomContext},
    shots::{PredictedShots, ShotContext},
};

/// A round that returns again within this many ticks is the same one, replayed.
const REPLAY_TICKS: Tick = 2;
/// How often the confirmed shots that are over are cleared away.
const TICKS_PER_SHOT_SWEEP: Tick = 64;

#[derive(Debug)]
pub(crate) struct RoomReplica {
    pub(crate) room_context: RoomContext,
    pub(crate) clock: TickClock,
    pub(crate) prediction: Prediction,
    pub(crate) pings: Arc<[PlayerPing]>,
    shots: PredictedShots,
    changes: ChangeDetector,
    pub(crate) drones: PredictedDrones,
    /// The shots and bombs of the newest snapshot, which are flown there only when a checkpoint needs them.
    confirmed_projectiles: Projectiles,
    /// The newest inputs, with any press that no tick has taken yet.
    held: PerSlot<Input>,
    watching: Option<PlayerId>,
    last_second: Option<(Phase, u32)>,
    last_reload: PerSlot<Tick>,
}

impl RoomReplica {
    pub(crate) fn new(room_context: RoomContext, clock: TickClock, live: &[(Launch, u8)]) -> Self {
        let shots = PredictedShots::adopt(live, clock.time(), &room_context.stage);
        let mut prediction = Prediction::default();
        prediction.restart_at(clock.time() as Tick);
        Self {
            confirmed_projectiles: Projectiles::from_launches(live, &room_context.stage),
            room_context,
            clock,
            prediction,
            pings: Arc::default(),
            shots,
            changes: ChangeDetector::default(),
            drones: PredictedDrones::default(),
            held: PerSlot::default(),
            watching: None,
            last_second: None,
            last_reload: PerSlot::default(),
        }
    }

    /// The instant that is drawn. It stops where prediction does.
    fn time(&self) -> f64 {
        self.clock.time().min(self.prediction.world.tick as f64 + 1.0)
    }

    /// Takes in a snapshot, with the room that it belongs to if that is new.
    pub(crate) fn apply(
        &mut self,
        update: SnapshotUpdate,
        room_context: Option<RoomContext>,
        now: Duration,
        stats: &mut ClientStats,
        events: &mut Vec<Event>,
    ) {
        let SnapshotUpdate { snapshot, host_events, drones, echo, .. } = update;
        self.clock.check_against(snapshot.tick, now);
        if let Some(echo) = echo {
            self.clock.hear(echo, snapshot.tick, now);
            self.prediction.received = echo.input;
            self.prediction.movement_delay.adapt_to(self.clock.round_trip());
        }
        let old_room = room_context.map(|new| std::mem::replace(&mut self.room_context, new).room);
        self.take_in_bricks(&snapshot);
        for (tick, host_event) in host_events {
            self.confirmed_projectiles.follow(tick, host_event, &self.room_context.stage);
            self.announce(tick, host_event, &snapshot, events);
        }
        let RoomContext { me, room, stage, .. } = &self.room_context;
        if snapshot.tick / TICKS_PER_SHOT_SWEEP
            != self.prediction.confirmed.tick / TICKS_PER_SHOT_SWEEP
        {
            self.confirmed_projectiles.catch_up(snapshot.tick, stage);
        }
        let since = old_room.is_none().then_some(self.prediction.confirmed.tick);
        if self.prediction.confirmed.tick > 0 {
            events.extend(run_events(&self.prediction.confirmed, &snapshot, room, stage));
        }
        if let Some(old_room) = old_room {
            if !room.keeps_shots_of(&old_room) {
                self.shots.clear();
                self.confirmed_projectiles = Projectiles::default();
            }
            events.extend(notices(Some(&old_room), room).into_iter().map(Event::Room));
        }

        let (time, before) = (self.time(), self.prediction.world.orb(*me).copied());
        let reached = self.prediction.world.tick;
        let launches = self.prediction.correct(&snapshot, time, self.held, &self.room_context);
        self.shots.repredict(&launches, &mut ShotContext { time, stage, events });
        self.shots.settle_touches(snapshot.tick);
        let told = (drones, &snapshot, since);
        events.extend(self.drones.correct(told, &self.prediction.world, &self.room_context));

        let is_comparable = |orb: &Orb| orb.is_alive() && reached == self.prediction.world.tick;
        let after = self.prediction.world.orb(*me).copied().filter(is_comparable);
        let moved =
            before.filter(Orb::is_alive).zip(after).map(|(a, b)| a.position.distance(b.position));
        stats.last_correction = moved.unwrap_or(0.0);
        stats.meters_corrected += f64::from(stats.last_correction);
        stats.corrections += u64::from(stats.last_correction > 0.0);
        stats.withdrawn_shots += std::mem::take(&mut self.shots.withdrawn);
        stats.confirmed_tick = snapshot.tick;
    }

    fn take_in_bricks(&mut self, snapshot: &World) {
        let (time, stage) = (self.time(), &mut self.room_context.stage);
        *stage = stage.with_bricks(&snapshot.bricks);
        if !snapshot.bricks.breaks_like(&self.prediction.confirmed.bricks) {
            self.shots.reroute(time, stage);
        }
    }

    fn announce(
        &mut self,
        tick: Tick,
        host_event: HostEvent,
        confirmed: &World,
        events: &mut Vec<Event>,
    ) {
        let place = |world: &World, player| world.orb(player).map(|orb| orb.position);
        let on_host = |player| place(confirmed, player).unwrap_or_default();
        // An effect belongs where the orb is on this screen, if it has been drawn yet.
        let seen = |player| place(&self.prediction.world, player).unwrap_or(on_host(player));
        let (time, stage) = (self.time(), &self.room_context.stage);
        let context = &mut ShotContext { time, stage, events };
        match host_event {
            HostEvent::Launched(launch) => self.shots.show(launch, false, context),
            HostEvent::Parried(parry) => {
                self.prediction.forget_shot_effect(parry.shot);
                self.shots.parry(parry, context);
            }
            HostEvent::Emoted { player, emote } => events.push(Event::Emoted { player, emote }),
            HostEvent::Blocked(shot) => {
                self.prediction.forget_shot_effect(shot);
                let at = self.shots.stop(shot, tick, context);
                events.extend(at.map(|at| Event::Blocked { shot, at }));
            }
            HostEvent::Cancelled(shot) => _ = self.shots.remove(shot, time),
            HostEvent::Steered(order) => self.shots.steer(order, time, stage),
            HostEvent::Object(event) => events.push(Event::Object { tick, event }),
            HostEvent::Spawned { player } => {
                events.push(Event::Spawned { player, at: on_host(player) })
            }
            HostEvent::PickedUp { player, item } => {
                events.push(Event::PickedUp { player, item, at: seen(player) })
            }
            HostEvent::Drone(strike) => {
                let at = self.drones.strike(&strike).unwrap_or_else(|| seen(strike.player));
                events.push(Event::Drone { strike, at });
                if let DroneContactResult::Blocked { number, pellet } = strike.struck {
                    let shot = ShotId { shooter: strike.player, number, pellet };
                    self.shots.remove(shot, time);
                }
            }
            HostEvent::Hit(Hit { shot, victim, outcome }) => {
                let at = seen(victim);
                self.prediction.forget_shot_effect(shot);
                let path = self.shots.hit(shot, victim, tick, context).unwrap_or_default();
                events.extend(match outcome {
                    HitOutcome::Wasted => None,
                    HitOutcome::Shielded => Some(Event::Shielded { shot, victim, at }),
                    HitOutcome::Hurt { damage } => Some(Event::Hurt { shot, victim, at, damage }),
                    HitOutcome::Killed { .. } => {
                        host_event.kill(tick).map(|kill| Event::Killed { shot, kill, at, path })
                    }
                });
                if host_event.kill(tick).is_some()
                    && (self.watching == Some(victim) || self.room_context.is_local(victim))
                {
                    self.watching = Some(shot.shooter);
                }
            }
        }
    }

    /// Moves on to `now`, taking `inputs` for the ticks that have come. Tells whether it took a press.
    pub(crate) fn advance(
        &mut self,
        now: Duration,
        inputs: PerSlot<Input>,
        events: &mut Vec<Event>,
    ) -> bool {
        let elapsed = self.clock.advance(now) as f32;
        self.prediction.fade_offsets(elapsed);
        self.shots.fade_offsets(elapsed);
        self.drones.fade_offsets(elapsed);
        self.held = PerSlot::from_fn(|slot| {
            let merged = inputs[slot].keeping_presses_of(self.held[slot]);
            // The reach changes with every move of a mouse, so it is sent only where it counts.
            let reach =
                if self.holds_throwable(slot) { merged.reach } else { ThrowDistance::default() };
            self.room_context.couch[slot].map_or(Input::default(), |_| Input { reach, ..merged })
        });
        self.update_watching(inputs.0.iter().any(|input| input.fire_pressed));

        // A tick that will be over before the next frame has had all the input that it can get.
        let due = (self.clock.time() + f64::from(elapsed.min(1.0))) as Tick;
        let taken = self.prediction.taken;
        if taken > due + InputQueue::COAST_TICKS || due > taken + MAX_PREDICTED_TICKS {
            self.prediction.restart_at(due.saturating_sub(1));
        }
        // After a slow frame the older ticks are too late for the host, so a press waits for the newest.
        let pressed = self.held;
        self.held = PerSlot(pressed.0.map(Input::before_presses));
        while self.prediction.taken + 1 < due {
            self.take_tick(events);
        }
        self.held = pressed;
        let mut took_press = false;
        // A press takes the next tick at once, so its shot shows on this very frame.
        while self.prediction.taken < due + Tick::from(self.has_press()) {
            took_press |= self.has_press();
            self.take_tick(events);
        }
        self.shots.announce(self.time(), &self.room_context.stage, events);
        self.count_seconds(events);
        took_press
    }

    fn local_orb(&self, slot: CouchSlot) -> Option<&Orb> {
        self.prediction.world.orb(self.room_context.couch[slot]?)
    }

    fn holds_throwable(&self, slot: CouchSlot) -> bool {
        let weapons = &self.room_context.stage.content.weapons;
        self.local_orb(slot).is_some_and(|orb| weapons[orb.weapon].kind.throwable().is_some())
    }

    /// Letting go of a drawn bow counts as a press.
    fn has_press(&self) -> bool {
        CouchSlot::ALL.into_iter().any(|slot| {
            let (input, content) = (self.held[slot], &self.room_context.stage.content);
            let is_drawn = || self.local_orb(slot).is_some_and(|orb| orb.charge(content).is_some());
            input.has_press() || (!input.fire_held && !input.is_repeated && is_drawn())
        })
    }

    fn take_tick(&mut self, events: &mut Vec<Event>) {
        let RoomContext { room, stage, .. } = &self.room_context;
        let inputs = self.held;
        let before = PerSlot::from_fn(|slot| self.local_orb(slot).copied());
        self.held = PerSlot(inputs.0.map(Input::without_presses));
        let launches = self.prediction.take(inputs, &self.room_context);
        self.clock.note_taken(self.prediction.taken);

        let (tick, time) = (self.prediction.world.tick, self.time());
        for &launch in &launches {
            self.shots.fire(launch, &mut ShotContext { time, stage, events });
        }
        let effects = self.shots.fly(&self.prediction.world, stage, events);
        self.prediction.add_shot_effects(effects, stage);
        self.changes.watch(&self.prediction.world, &stage.at(room, tick as f64), events);
        self.drones.fly_to(&self.prediction.world, &self.room_context);
        self.drones.mark_touched(|| self.shots.in_flight(), stage);
        if !room.is_live(tick) {
            return;
        }
        for (slot, before @ &Orb { player, .. }) in before.filled() {
            let has_rounds = stage.content.weapons[before.weapon].rounds > 0;
            let has_magazine =
                |orb: &&Orb| orb.is_alive() && orb.weapon == before.weapon && has_rounds;
            let Some(after) = self.prediction.world.orb(player).filter(has_magazine) else {
                continue;
            };
            let fired = launches.iter().filter(|launch| launch.shooter == player).count();
            let rounds = after.magazine.rounds.saturating_add(fired as u8);
            let last_reload = &mut self.last_reload[slot];
            if rounds > before.magazine.rounds && tick.abs_diff(*last_reload) > REPLAY_TICKS {
                *last_reload = tick;
                events.push(Event::Reloaded { player, rounds });
            }
            if inputs[slot].fire_pressed && rounds == 0 {
                events.push(Event::DryFired { player });
            }
        }
    }

    fn count_seconds(&mut self, events: &mut Vec<Event>) {
        let room = &self.room_context.room;
        self.last_second.take_if(|_| room.phase_ends.is_none());
        let Some(left) = counted_second(room, self.clock.time()) else { return };
        if self.last_second.is_none_or(|(phase, said)| phase != room.phase || left < said) {
            self.last_second = Some((room.phase, left));
            events.push(Event::Second { left });
        }
    }

    /// Once the whole couch is out you follow whoever got you, and Fire moves on to someone else.
    fn update_watching(&mut self, next: bool) {
        let living =
            || self.prediction.world.orbs.iter().filter(|orb| orb.is_alive()).map(|orb| orb.player);
        if living().any(|player| self.room_context.is_local(player)) {
            self.watching = None;
        } else if next || living().all(|player| Some(player) != self.watching) {
            self.watching =
                living().find(|&player| Some(player) > self.watching).or(living().next());
        }
    }

    pub(crate) fn view(&self) -> View {
        let RoomContext { me, room, stage, .. } = self.room_context.clone();
        let time = self.time();
        let stage = stage.at(&room, time);
        let World { orbs, objects, .. } =
            self.prediction.picture(time, self.held, &self.room_context);
        let living_local =
            orbs.iter().find(|it| it.is_alive() && self.room_context.is_local(it.player));
        let followed = self.watching.or(living_local.map(|orb| orb.player)).unwrap_or(me);
        let focus = orbs.iter().find(|orb| orb.player == followed).map(|orb| orb.position);
        let view = View {
            time,
            shots: self.shots.views(time, &stage),
            bombs: self.shots.bombs.views(time),
            drones: self.drones.views(time, &room, &stage),
            scoreboard: self.prediction.confirmed.scoreboard.clone(),
            pickups: self.prediction.confirmed.pickups.clone(),
            objects,
            preview: Vec::new(),
            watching: self.watching,
            focus: focus.unwrap_or_default(),
            pings: self.pings.clone(),
            is_replay: false,
            orbs,
            me,
            room,
            stage,
        };
        View { preview: view.preview_of(me), ..view }
    }

    /// The host's newest word, with each drone carried forward from when it was last heard of.
    pub(crate) fn confirmed_world(&self) -> World {
        let mut world = self.prediction.confirmed.clone();
        Arc::make_mut(&mut world.swarm).drones.clone_from(&self.drones.confirmed);
        world
    }

    /// The shots and bombs as they were on the host in the newest snapshot.
    pub(crate) fn confirmed_projectiles(&self, stage: &Stage) -> Projectiles {
        let mut projectiles = self.confirmed_projectiles.clone();
        projectiles.catch_up(self.prediction.confirmed.tick, stage);
        projectiles
    }

    /// The newest snapshot, which came with these `host_events`.
    pub(crate) fn confirmed(&self, host_events: Vec<(Tick, HostEvent)>) -> ConfirmedTick {
        let RoomContext { me, room, stage, .. } = self.room_context.clone();
        let stage = stage.at(&room, self.prediction.confirmed.tick as f64);
        ConfirmedTick { world: self.confirmed_world(), viewer: Some(me), room, stage, host_events }
    }

    /// The predicted state, in the form that a bot reads.
    pub(crate) fn frame(&self) -> Frame {
        let RoomContext { room, stage, .. } = &self.room_context;
        let mut world = self.prediction.world.clone();
        let bombs = self.shots.bombs.live();
        world.projectiles = Arc::new(Projectiles { shots: self.shots.in_flight(), bombs });
        Arc::make_mut(&mut world.swarm).drones.clone_from(&self.drones.predicted);
        let stage = stage.at(room, world.tick as f64);
        Frame { world, room: room.clone(), stage, host_events: Vec::new() }
    }

    /// What a client that has just come into the room is told: all of it the first time, and what it
    /// missed after reconnecting.
    pub(crate) fn catch_up_notices(&self, before: Option<&RoomReplica>) -> Vec<RoomNotice> {
        let RoomContext { me, room, .. } = &self.room_context;
        let before = before.map(|replica| &replica.room_context);
        // A room that has been opened afresh knows nothing of what came before.
        let before = before.filter(|before| before.room.opening_id == room.opening_id);
        let mut missed = notices(before.map(|before| &*before.room), room);
        // On a bad line, a player's first keyframe can come after the match in which they had a seat.
        let has_played = |result: &&MatchResult| {
            result.standings.iter().any(|it| it.score.player == *me && !it.has_left)
        };
        if before.is_none() && room.phase == Phase::Results {
            missed.extend(room.result.as_ref().filter(has_played).cloned().map(RoomNotice::Result));
        }
        if before.is_some_and(|before| before.me == *me && before.room.epoch == room.epoch) {
            missed.splice(..0, room.member(*me).cloned().map(RoomNotice::Reconnected));
        }
        missed
    }
}
