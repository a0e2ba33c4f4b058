//! Every live shot of a match.

use crate::{Launch, Leg, Orb, PlayerId, Shot, Stage, Tick};

/// Past this many, the oldest shot gives way.
pub const MAX_LIVE_SHOTS: usize = 4096;

/// A shot that has touched an orb, and so ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impact {
    pub shot: Shot,
    pub victim: PlayerId,
    /// The last piece of its flight, up to the touch.
    pub leg: Leg,
}

/// Shots in launch order, in storage that is reused from tick to tick and match to match.
#[derive(Debug, Default)]
pub struct Pool {
    shots: Vec<Shot>,
}

impl Pool {
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    pub fn clear(&mut self) {
        self.shots.clear();
    }

    pub fn add(&mut self, shots: impl IntoIterator<Item = Shot>) {
        self.shots.extend(shots);
        self.shots.drain(..self.shots.len().saturating_sub(MAX_LIVE_SHOTS));
    }

    /// The sweep phase of a tick: adds its launches, and flies every shot one step.
    pub fn sweep(
        &mut self,
        tick: Tick,
        launches: &[Launch],
        orbs: &[Orb],
        stage: &Stage,
    ) -> Vec<Impact> {
        self.add(launches.iter().flat_map(|launch| launch.shots(&stage.content)));
        let mut impacts = Vec::new();
        self.shots.retain_mut(|shot| {
            let touch = shot.fly(tick, orbs, stage);
            impacts.extend(touch.map(|(victim, leg)| Impact { shot: *shot, victim, leg }));
            touch.is_none() && shot.flight.end().is_none()
        });
        impacts
    }
}
