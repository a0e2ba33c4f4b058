//! The fault simulator: the real actors and real clients, joined by seeded bad links, on a stepped
//! clock. Everything follows from the [`Scenario`], so a failing seed fails again.

mod feel;
mod invariants;
mod scenario;
mod storm;
mod terminal;

use std::{sync::Arc, time::Duration};

use bankshot_content::TICKS_PER_SECOND;
use bankshot_host::RoomHandle;
use bankshot_rules::{Frame, Phase, Tick};

pub use self::{
    feel::{Feel, Share},
    invariants::{Soaked, soak},
    scenario::{Line, Scenario},
    storm::bytes_with_shots_in_flight,
    terminal::{Pilot, Terminal},
};

/// No scenario needs this long to play its match and bring everyone back for the result.
const MAX_TICKS: Tick = 300 * TICKS_PER_SECOND as Tick;

pub struct Simulator {
    pub room: RoomHandle,
    pub terminals: Vec<Terminal>,
    /// The host's frames, by tick.
    pub frames: Vec<Arc<Frame>>,
}

impl Simulator {
    pub fn start(scenario: &Scenario) -> Self {
        let terminal = |(index, line): (usize, &Line)| Terminal::new(index, line.clone(), scenario);
        let terminals = scenario.lines.iter().enumerate().map(terminal).collect();
        Self { room: RoomHandle::open(scenario.room.clone()), terminals, frames: Vec::new() }
    }

    /// The time of the host's next tick.
    pub fn now(&self) -> Duration {
        Duration::from_secs(self.frames.len() as u64) / TICKS_PER_SECOND
    }

    pub fn frame(&self) -> &Frame {
        self.frames.last().expect("a step")
    }

    /// One tick of the host, and each client's frames up to the next.
    pub async fn step(&mut self) {
        let now = self.now();
        for terminal in &mut self.terminals {
            if let Some(guest) = terminal.carry(now) {
                self.room.connect(guest).await.unwrap();
            }
        }
        self.frames.push(self.room.tick().await.unwrap());
        let next = self.now();
        for terminal in &mut self.terminals {
            terminal.carry_replies(now);
            terminal.run_until(next);
        }
    }

    pub async fn steps(&mut self, count: u32) {
        for _ in 0..count {
            self.step().await;
        }
    }

    /// Steps until `holds`, and tells whether it came about.
    pub async fn until(&mut self, holds: impl Fn(&Self) -> bool) -> bool {
        while self.frames.is_empty() || !holds(self) {
            if self.frames.len() as Tick >= MAX_TICKS {
                return false;
            }
            self.step().await;
        }
        true
    }

    pub async fn until_play(&mut self) {
        assert!(self.until(|simulator| simulator.frame().room.phase == Phase::Play).await);
    }

    /// Plays on until every client has a result, or has given up.
    pub async fn finish(&mut self) -> bool {
        self.until(|simulator| simulator.terminals.iter().all(Terminal::is_done)).await
    }
}
