//! The bombs on a client's screen. Each follows from its launch record, blast and all.

use bankshot_rules::{Bomb, Launch, MAX_LIVE_BOMBS, ShotId, Stage};
use glam::Vec2;

use crate::{BombView, Event, prediction::faded};

#[derive(Debug)]
struct TrackedBomb {
    bomb: Bomb,
    /// Your own, which the host has not confirmed yet.
    is_predicted: bool,
    has_exploded: bool,
    /// What the picture still adds to hide a merge.
    offset: Vec2,
}

#[derive(Debug, Default)]
pub(crate) struct PredictedBombs(Vec<TrackedBomb>);

impl PredictedBombs {
    /// Shows the bomb of `launch`, if it has one, in place of any guess at it.
    pub(crate) fn show(&mut self, launch: Launch, is_predicted: bool, time: f64, stage: &Stage) {
        let is_guess = |it: &TrackedBomb| it.is_predicted && it.bomb.launch.id(0) == launch.id(0);
        let Some(bomb) = Bomb::thrown(launch, stage) else {
            // A later guess, or the host, may make it a throw again.
            return self.0.retain(|it| !is_guess(it) || (it.has_exploded && is_predicted));
        };
        let guess = self.0.extract_if(.., |it| is_guess(it)).last();
        let offset =
            |guess: &TrackedBomb| guess.bomb.position(time) + guess.offset - bomb.position(time);
        self.0.push(TrackedBomb {
            bomb,
            is_predicted,
            has_exploded: guess.as_ref().is_some_and(|guess| guess.has_exploded),
            offset: guess.as_ref().map(offset).unwrap_or_default(),
        });
        self.0.drain(..self.0.len().saturating_sub(MAX_LIVE_BOMBS));
    }

    /// Whether a guess at `launch` has gone off, though that was thrown later and has yet to.
    pub(crate) fn went_off_too_soon(&self, launch: Launch, time: f64, stage: &Stage) -> bool {
        let is_early_guess = |it: &TrackedBomb| {
            let guess = it.bomb.launch;
            it.is_predicted
                && it.has_exploded
                && guess.id(0) == launch.id(0)
                && guess.tick < launch.tick
        };
        self.0.iter().any(is_early_guess)
            && Bomb::thrown(launch, stage).is_some_and(|bomb| time < bomb.blast_tick() as f64)
    }

    /// One that has gone off is remembered, since the host may yet confirm it late.
    pub(crate) fn withdraw(&mut self, is_refused: impl Fn(&Launch) -> bool) {
        self.0.retain(|it| it.has_exploded || !(it.is_predicted && is_refused(&it.bomb.launch)));
    }

    /// Drops any guess whose number a new throw has taken.
    pub(crate) fn forget(&mut self, id: ShotId) {
        self.0.retain(|it| !(it.is_predicted && it.bomb.launch.id(0) == id));
    }

    /// Gives the blasts up to `time`. A guess stays until it is settled, so that it goes off once.
    pub(crate) fn announce(&mut self, time: f64, stage: &Stage, events: &mut Vec<Event>) {
        for it in self.0.iter_mut().filter(|it| time >= it.bomb.blast_tick() as f64) {
            if !std::mem::replace(&mut it.has_exploded, true) {
                events.push(Event::explosion_of(&it.bomb, &stage.content));
            }
        }
        self.0.retain(|it| it.is_predicted || !it.has_exploded);
    }

    pub(crate) fn fade_offsets(&mut self, kept: f32) {
        for it in &mut self.0 {
            it.offset = faded(it.offset, kept);
        }
    }

    fn ticking(&self) -> impl Iterator<Item = &TrackedBomb> {
        self.0.iter().filter(|it| !it.has_exploded)
    }

    pub(crate) fn live(&self) -> Vec<Bomb> {
        self.ticking().map(|it| it.bomb).collect()
    }

    pub(crate) fn views(&self, time: f64) -> Vec<BombView> {
        let view = |it: &TrackedBomb| BombView {
            bomb: it.bomb,
            position: it.bomb.position(time) + it.offset,
        };
        self.ticking().map(view).collect()
    }
}
