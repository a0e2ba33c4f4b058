//! The arena while the lobby waits. Nothing that happens in it counts.

use super::{Phase, Room};
use crate::Tick;

impl Room {
    /// Whether what happened in `tick`, a short while ago, was part of a warm-up.
    pub fn was_warm_up(&self, tick: Tick) -> bool {
        tick <= self.match_started || (self.phase == Phase::Lobby && tick > self.phase_started)
    }

    /// Whether the orbs and the scores go on from those of the `old` room.
    pub fn keeps_arena_of(&self, old: &Self) -> bool {
        let is_same = self.resets == old.resets && self.settings == old.settings;
        is_same && (self.phase != Phase::Lobby || (old.is_warming_up() && self.is_warming_up()))
    }

    /// Likewise the shots.
    pub fn keeps_shots_of(&self, old: &Self) -> bool {
        self.keeps_arena_of(old)
            && matches!(self.phase, Phase::Lobby | Phase::Countdown | Phase::Play)
    }
}
