//! Client-side prediction and reconciliation: the world at the ticks that the host has yet to confirm.

use std::{collections::VecDeque, sync::Arc};

use bankshot_rules::{
    CouchSlot, Input, Launch, ObjectHit, Orb, OrbEffect, PerSlot, PlayerId, Room, ShotId, Stage,
    Tick, World, separate,
};
use bankshot_wire::MAX_INPUTS;
use glam::Vec2;

use crate::movement_delay::MovementDelay;

/// With no snapshot for this long, the picture stands still rather than guess on.
pub(crate) const MAX_PREDICTED_TICKS: Tick = 60;
/// The ticks in which a correction shrinks to a third in the picture, for each tick predicted. The
/// further the guess, the larger its corrections; but all smoothing draws an orb where it is not.
const SMOOTHING_PER_TICK: f32 = 0.12;
const MIN_SMOOTHING_TICKS: f32 = 1.5;
/// A correction of more meters than this is a respawn or the like, and is shown as a cut.
const CUT_DISTANCE: f32 = 4.0;
/// Whatever moves more meters than this in a tick has gone through a teleporter.
const LONGEST_STRIDE: f32 = 2.0;

/// What is left of an offset. It ends at exactly zero, long after it could be seen.
pub(crate) fn faded(offset: Vec2, kept: f32) -> Vec2 {
    if offset.length() < 1e-4 { Vec2::ZERO } else { offset * kept }
}

/// What a keyframe says about the room. A predicted tick depends on this, besides the world.
#[derive(Clone, Debug)]
pub(crate) struct RoomContext {
    pub(crate) me: PlayerId,
    /// Everyone on this screen, `me` first.
    pub(crate) couch: PerSlot<Option<PlayerId>>,
    pub(crate) room: Arc<Room>,
    pub(crate) stage: Arc<Stage>,
}

impl RoomContext {
    pub(crate) fn is_local(&self, player: PlayerId) -> bool {
        self.couch.slot_of(&player).is_some()
    }

    /// Runs the next tick's phases up to the sweep, as the host does.
    fn step(&self, world: &mut World, ours: PerSlot<Input>, known: &World) -> Vec<Launch> {
        world.tick += 1;
        let World { tick, ref mut orbs, ref mut objects, ref scoreboard, .. } = *world;
        if !self.room.is_live(tick) {
            return Vec::new();
        }
        let input_of = |orb: &Orb| match self.couch.slot_of(&orb.player) {
            Some(slot) => ours[slot],
            None => guess_input(orb, tick, known),
        };
        let stage = &self.stage.at(&self.room, tick as f64);
        for orb in orbs.iter_mut() {
            orb.walk(input_of(orb), stage);
        }
        let positions = separate(orbs, stage);
        for (orb, position) in orbs.iter_mut().zip(positions) {
            orb.position = position;
        }
        let launches = orbs.iter_mut().filter_map(|orb| orb.act(input_of(orb), stage, tick));
        // Another's wind-up ends in a launch too, but only the host knows where they aimed it.
        let launches = launches.filter(|it| self.is_local(it.shooter)).collect();
        for object in objects.iter_mut() {
            object.advance(orbs, stage);
        }
        stage.rule().show(objects, orbs, scoreboard, stage);
        launches
    }
}

/// Someone on another screen does what the snapshot that is `known` announces, and then keeps going.
fn guess_input(orb: &Orb, tick: Tick, known: &World) -> Input {
    let announced = known.orb(orb.player).unwrap_or(orb);
    let turn = announced.announced_turn.filter(|it| tick >= known.tick + Tick::from(it.in_ticks));
    let movement = turn.map_or(announced.movement, |turn| turn.movement);
    let kept = Input { movement, aim: orb.aim, ..Input::default() }.coasting();
    Input { deflect_pressed: orb.announced_deflect == tick, ..kept }
}

/// What a shot was seen to do, ahead of the host's word.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ShotEffect {
    Knocked(ObjectHit),
    /// It was deflected by this player, who is therefore not slowed.
    Deflected(PlayerId),
    /// It pushed this player's orb. The damage waits for the host's word.
    Pushed(PlayerId, Vec2),
}

impl ShotEffect {
    fn apply(self, world: &mut World, stage: &Stage) {
        match self {
            Self::Knocked(hit) => hit.apply(&mut world.objects, stage),
            Self::Pushed(player, push) => {
                let is_due = |orb: &&mut Orb| orb.player == player && orb.shield == 0;
                if let Some(orb) = world.orbs.iter_mut().find(is_due) {
                    orb.apply(OrbEffect::Hit { damage: 0, push, slows: None }, &stage.content);
                }
            }
            Self::Deflected(player) => {
                // Only the first shot that a deflect meets is rewarded.
                let is_due =
                    |orb: &&mut Orb| orb.player == player && orb.deflect.stagger.is_running();
                if let Some(orb) = world.orbs.iter_mut().find(is_due) {
                    orb.apply(OrbEffect::Deflected, &stage.content);
                }
            }
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Prediction {
    /// The newest snapshot.
    pub(crate) confirmed: World,
    /// The newest tick whose input is fixed, and may have been sent.
    pub(crate) taken: Tick,
    /// The inputs up to and including `taken`.
    inputs: VecDeque<PerSlot<Input>>,
    /// The host has said that it has the input for this tick, so none up to it is sent again.
    pub(crate) received: Tick,
    pub(crate) movement_delay: MovementDelay,
    /// At `taken`, unless that is too far from `confirmed`.
    pub(crate) world: World,
    /// The world a tick before that.
    previous: World,
    /// With the tick and the shot of each. Every replay applies them again.
    shot_effects: Vec<(Tick, ShotId, ShotEffect)>,
    /// For each orb and then each object, what the picture still adds to hide corrections.
    offsets: Vec<Vec2>,
}

impl Prediction {
    pub(crate) fn add_shot_effects(&mut self, effects: Vec<(ShotId, ShotEffect)>, stage: &Stage) {
        for (shot, effect) in effects {
            effect.apply(&mut self.world, stage);
            self.shot_effects.push((self.world.tick, shot, effect));
        }
    }

    /// The host's snapshot has this shot's effect already, whenever it was predicted for.
    pub(crate) fn forget_shot_effect(&mut self, shot: ShotId) {
        self.shot_effects.retain(|&(_, predicted, _)| predicted != shot);
    }

    /// The newest inputs that the host may lack, oldest first.
    pub(crate) fn recent_inputs(&self, slot: CouchSlot) -> Vec<Input> {
        // After the clock has jumped back, the host's word is about other inputs.
        let lacked = self.taken.checked_sub(self.received).unwrap_or(Tick::MAX);
        let count = lacked.clamp(1, MAX_INPUTS as Tick) as usize;
        let recent = self.inputs.range(self.inputs.len().saturating_sub(count)..);
        recent.map(|inputs| inputs[slot]).collect()
    }

    /// Forgets the inputs, and takes the next one for the tick after `tick`.
    pub(crate) fn restart_at(&mut self, tick: Tick) {
        self.taken = tick;
        self.inputs.clear();
        self.received = 0;
    }

    fn input_at(&self, tick: Tick) -> PerSlot<Input> {
        let age = usize::try_from(self.taken.wrapping_sub(tick)).unwrap_or(usize::MAX);
        self.inputs.iter().rev().nth(age).copied().unwrap_or_default()
    }

    /// Fixes the next tick's input, and predicts that tick.
    pub(crate) fn take(&mut self, input: PerSlot<Input>, context: &RoomContext) -> Vec<Launch> {
        self.taken += 1;
        self.inputs.push_back(self.movement_delay.take(input));
        self.inputs.drain(..self.inputs.len().saturating_sub(2 * MAX_PREDICTED_TICKS as usize));
        self.catch_up(context)
    }

    fn catch_up(&mut self, context: &RoomContext) -> Vec<Launch> {
        let mut launches = Vec::new();
        while self.world.tick < self.taken.min(self.confirmed.tick + MAX_PREDICTED_TICKS) {
            self.previous.clone_from(&self.world);
            let input = self.input_at(self.world.tick + 1);
            launches.extend(context.step(&mut self.world, input, &self.confirmed));
            for &(tick, _, effect) in &self.shot_effects {
                if tick == self.world.tick {
                    effect.apply(&mut self.world, &context.stage);
                }
            }
        }
        launches
    }

    /// Rolls back to a snapshot and replays the inputs since, hiding the change from the picture at
    /// `time`. Gives the launches of the replay.
    pub(crate) fn correct(
        &mut self,
        snapshot: &World,
        time: f64,
        held: PerSlot<Input>,
        context: &RoomContext,
    ) -> Vec<Launch> {
        let shown = self.picture(time, held, context);
        self.confirmed.clone_from(snapshot);
        self.world.clone_from(snapshot);
        self.previous.clone_from(snapshot);
        self.shot_effects.retain(|&(tick, ..)| tick > snapshot.tick);
        self.offsets.clear();
        let launches = self.catch_up(context);

        let corrected = self.picture(time, held, context);
        let orbs = corrected.orbs.iter().map(|orb| {
            Some(shown.orb(orb.player).filter(|old| old.is_alive())?.position - orb.position)
        });
        let objects = corrected.objects.iter().map(|object| {
            let old = shown.objects.iter().find(|old| old.id == object.id)?;
            Some(old.position - object.position)
        });
        let hidden = |offset: Option<Vec2>| {
            offset.filter(|it| it.length() < CUT_DISTANCE).unwrap_or_default()
        };
        self.offsets = orbs.chain(objects).map(hidden).collect();
        launches
    }

    pub(crate) fn fade_offsets(&mut self, ticks: f32) {
        let predicted = (self.world.tick - self.confirmed.tick) as f32;
        let kept = (-ticks / (SMOOTHING_PER_TICK * predicted).max(MIN_SMOOTHING_TICKS)).exp();
        for offset in &mut self.offsets {
            *offset = faded(*offset, kept);
        }
    }

    /// The world as drawn at `time`. The tick in progress is run with the input that is `held` now,
    /// so a key shows on the very next frame, at any display rate.
    pub(crate) fn picture(&self, time: f64, held: PerSlot<Input>, context: &RoomContext) -> World {
        let ahead = (time - self.world.tick as f64).clamp(-1.0, 1.0) as f32;
        let mut next;
        let neighbor = if ahead > 0.0 {
            next = self.world.clone();
            let inputs = self.movement_delay.peek(PerSlot(held.0.map(Input::coasting)));
            context.step(&mut next, inputs, &self.confirmed);
            &next
        } else {
            &self.previous
        };
        let mut offsets = self.offsets.iter().copied();
        let mut smooth = |now: Vec2, then: Vec2| {
            let has_jumped = now.distance(then) > LONGEST_STRIDE;
            now.lerp(then, if has_jumped { 0.0 } else { ahead.abs() })
                + offsets.next().unwrap_or_default()
        };
        let mut picture = self.world.clone();
        for (orb, neighbor) in picture.orbs.iter_mut().zip(&neighbor.orbs) {
            orb.position = smooth(orb.position, neighbor.position);
            if let Some(slot) = context.couch.slot_of(&orb.player) {
                orb.aim = orb.facing(held[slot].aim, &context.stage.content);
                orb.reach = held[slot].reach;
            }
        }
        for (object, neighbor) in picture.objects.iter_mut().zip(&neighbor.objects) {
            object.position = smooth(object.position, neighbor.position);
        }
        picture
    }
}
