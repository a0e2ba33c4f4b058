//! The orbs at the ticks that the host has yet to confirm.

use std::{collections::VecDeque, sync::Arc};

use bankshot_rules::{Input, Launch, Orb, PerSlot, PlayerId, Room, Slot, Stage, Tick, separate};
use bankshot_wire::MAX_INPUTS;
use glam::Vec2;

/// With no snapshot for this long, the picture stands still rather than guess on.
pub(crate) const MAX_PREDICTED_TICKS: Tick = 60;
/// The ticks in which a correction shrinks to a third in the picture, for each tick predicted. The
/// further the guess, the larger its corrections; but all smoothing draws an orb where it is not.
const SMOOTHING_PER_TICK: f32 = 0.2;
const MIN_SMOOTHING_TICKS: f32 = 1.5;
/// A correction of more meters than this is a respawn or the like, and is shown as a cut.
const CUT_DISTANCE: f32 = 4.0;

/// What is left of an offset. It ends at exactly zero, long after it could be seen.
pub(crate) fn faded(offset: Vec2, kept: f32) -> Vec2 {
    if offset.length() < 1e-4 { Vec2::ZERO } else { offset * kept }
}

/// What a predicted tick depends on, besides the orbs.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) couch: &'a PerSlot<Option<PlayerId>>,
    pub(crate) room: &'a Room,
    pub(crate) stage: &'a Arc<Stage>,
}

impl Context<'_> {
    /// The move, separate and act phases, as the host runs them. Others keep their last input.
    fn step(self, orbs: &mut [Orb], tick: Tick, ours: PerSlot<Input>) -> Vec<Launch> {
        if !self.room.is_live(tick) {
            return Vec::new();
        }
        let input_of = |orb: &Orb| match self.couch.slot_of(&orb.player) {
            Some(slot) => ours[slot],
            None => Input { movement: orb.movement, aim: orb.aim, ..Input::default() }.coasting(),
        };
        let stage = &self.stage.at(self.room, tick as f64);
        orbs.iter_mut().for_each(|orb| orb.walk(input_of(orb), stage));
        separate(orbs, stage);
        let launches = orbs.iter_mut().filter_map(|orb| orb.act(input_of(orb), stage, tick));
        // Another's wind-up ends in a launch too, but only the host knows where they aimed it.
        launches.filter(|launch| self.couch.slot_of(&launch.shooter).is_some()).collect()
    }
}

#[derive(Debug, Default)]
pub(crate) struct Prediction {
    /// The newest snapshot's tick.
    confirmed: Tick,
    /// The newest tick whose input is fixed, and may have been sent.
    taken: Tick,
    /// The inputs up to and including `taken`.
    inputs: VecDeque<PerSlot<Input>>,
    /// The tick that `orbs` are at: `taken`, unless that is too far from `confirmed`.
    reached: Tick,
    orbs: Vec<Orb>,
    /// The orbs a tick before that.
    previous: Vec<Orb>,
    /// For each orb, what the picture still adds to hide corrections.
    offsets: Vec<Vec2>,
}

impl Prediction {
    pub(crate) fn taken(&self) -> Tick {
        self.taken
    }

    pub(crate) fn reached(&self) -> Tick {
        self.reached
    }

    pub(crate) fn orbs(&self) -> &[Orb] {
        &self.orbs
    }

    pub(crate) fn orb(&self, player: PlayerId) -> Option<&Orb> {
        self.orbs.iter().find(|orb| orb.player == player)
    }

    /// The newest inputs, oldest first.
    pub(crate) fn recent_inputs(&self, slot: Slot) -> Vec<Input> {
        let recent = self.inputs.range(self.inputs.len().saturating_sub(MAX_INPUTS)..);
        recent.map(|inputs| inputs[slot]).collect()
    }

    /// Forgets the inputs, and takes the next one for the tick after `tick`.
    pub(crate) fn restart_at(&mut self, tick: Tick) {
        self.taken = tick;
        self.inputs.clear();
    }

    fn input_at(&self, tick: Tick) -> PerSlot<Input> {
        let age = usize::try_from(self.taken.wrapping_sub(tick)).unwrap_or(usize::MAX);
        self.inputs.iter().rev().nth(age).copied().unwrap_or_default()
    }

    /// Fixes the next tick's input, and predicts that tick.
    pub(crate) fn take(&mut self, input: PerSlot<Input>, context: Context<'_>) -> Vec<Launch> {
        self.taken += 1;
        self.inputs.push_back(input);
        self.inputs.drain(..self.inputs.len().saturating_sub(2 * MAX_PREDICTED_TICKS as usize));
        self.catch_up(context)
    }

    fn catch_up(&mut self, context: Context<'_>) -> Vec<Launch> {
        let mut launches = Vec::new();
        while self.reached < self.taken.min(self.confirmed + MAX_PREDICTED_TICKS) {
            self.reached += 1;
            self.previous.clone_from(&self.orbs);
            let input = self.input_at(self.reached);
            launches.extend(context.step(&mut self.orbs, self.reached, input));
        }
        launches
    }

    /// Rolls back to a snapshot and replays the inputs since, hiding the change from the picture at
    /// `time`. Gives the launches of the replay.
    pub(crate) fn correct(
        &mut self,
        (tick, orbs): (Tick, &[Orb]),
        (time, held): (f64, PerSlot<Input>),
        context: Context<'_>,
    ) -> Vec<Launch> {
        let shown = self.picture(time, held, context);
        (self.confirmed, self.reached) = (tick, tick);
        orbs.clone_into(&mut self.orbs);
        orbs.clone_into(&mut self.previous);
        self.offsets.clear();
        let launches = self.catch_up(context);

        let offset = |orb: &Orb| {
            let before = shown.iter().find(|old| old.player == orb.player && old.is_alive())?;
            Some(before.position - orb.position).filter(|offset| offset.length() < CUT_DISTANCE)
        };
        let corrected = self.picture(time, held, context);
        self.offsets = corrected.iter().map(|orb| offset(orb).unwrap_or_default()).collect();
        launches
    }

    pub(crate) fn fade_offsets(&mut self, ticks: f32) {
        let predicted = (self.reached - self.confirmed) as f32;
        let kept = (-ticks / (SMOOTHING_PER_TICK * predicted).max(MIN_SMOOTHING_TICKS)).exp();
        self.offsets.iter_mut().for_each(|offset| *offset = faded(*offset, kept));
    }

    /// The orbs as drawn at `time`. The tick in progress is run with the input that is `held` now,
    /// so a key shows on the very next frame, at any display rate.
    pub(crate) fn picture(
        &self,
        time: f64,
        held: PerSlot<Input>,
        context: Context<'_>,
    ) -> Vec<Orb> {
        let ahead = (time - self.reached as f64).clamp(-1.0, 1.0) as f32;
        let mut next = Vec::new();
        let neighbor = if ahead > 0.0 {
            next.clone_from(&self.orbs);
            context.step(&mut next, self.reached + 1, PerSlot(held.0.map(Input::coasting)));
            &next
        } else {
            &self.previous
        };
        let offsets = self.offsets.iter().copied().chain(std::iter::repeat(Vec2::ZERO));
        let draw = |((orb, neighbor), offset): ((&Orb, &Orb), Vec2)| {
            let position = orb.position.lerp(neighbor.position, ahead.abs()) + offset;
            let Some(slot) = context.couch.slot_of(&orb.player) else {
                return Orb { position, ..*orb };
            };
            let Input { aim, reach, .. } = held[slot];
            Orb { position, aim: orb.facing(aim, &context.stage.content), reach, ..*orb }
        };
        self.orbs.iter().zip(neighbor).zip(offsets).map(draw).collect()
    }
}
