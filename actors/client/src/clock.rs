//! The client's clock, steered so that its inputs reach the host just before they are needed.

use std::{collections::VecDeque, time::Duration};

use bankshot_content::TICKS_PER_SECOND;
use bankshot_rules::Tick;
use bankshot_wire::InputEcho;

/// Echoes remembered: about three seconds' worth.
const WINDOW: usize = 96;
/// The share of inputs that should be in time. The rest of the wait would only make other orbs
/// harder to predict.
const PUNCTUALITY: f64 = 0.96;
/// How much faster or slower than real time the clock may run, for each tick that it is off.
const SLEW_PER_TICK: f64 = 0.03;
const MAX_SLEW: f64 = 0.2;
/// Further off than this many ticks, the clock jumps.
const JUMP_TICKS: f64 = 24.0;
const MAX_REMEMBERED_INPUTS: usize = 256;

/// When an input's tick came, and when it was first sent, both in local ticks.
#[derive(Clone, Copy, Debug)]
struct InputTiming {
    tick: Tick,
    due: f64,
    sent: Option<f64>,
}

#[derive(Debug)]
pub(crate) struct TickClock {
    /// Local time, in ticks, at the last update.
    local: f64,
    /// Game time less local time.
    offset: f64,
    wanted_offset: f64,
    /// For recent inputs, the least offset at which each would have been in time.
    needed: VecDeque<f64>,
    inputs: VecDeque<InputTiming>,
    round_trip_ticks: f64,
}

fn in_ticks(time: Duration) -> f64 {
    time.as_secs_f64() * f64::from(TICKS_PER_SECOND)
}

impl TickClock {
    /// A first guess, from a snapshot that came `round_trip` after it was asked for.
    pub(crate) fn new(now: Duration, snapshot: Tick, round_trip: Duration) -> Self {
        // The content came in that time too, and may have taken far longer than a packet does.
        let round_trip_ticks = in_ticks(round_trip).min(20.0);
        let (local, lead) = (in_ticks(now), round_trip_ticks + 2.0);
        let offset = snapshot as f64 + lead - local;
        let (needed, inputs) = Default::default();
        Self { local, offset, wanted_offset: offset, needed, inputs, round_trip_ticks }
    }

    /// Game time, in ticks.
    pub(crate) fn time(&self) -> f64 {
        (self.local + self.offset).max(0.0)
    }

    pub(crate) fn round_trip(&self) -> Duration {
        Duration::from_secs_f64(self.round_trip_ticks / f64::from(TICKS_PER_SECOND))
    }

    /// Moves on to `now`, and gives the local ticks that have passed.
    pub(crate) fn advance(&mut self, now: Duration) -> f64 {
        let elapsed = (in_ticks(now) - self.local).max(0.0);
        self.local += elapsed;
        let error = self.wanted_offset - self.offset;
        let most = elapsed * (SLEW_PER_TICK * error.abs().max(1.0)).min(MAX_SLEW);
        self.offset += if error.abs() > JUMP_TICKS { error } else { error.clamp(-most, most) };
        elapsed
    }

    pub(crate) fn note_taken(&mut self, tick: Tick) {
        // A frame comes a little before or after its tick, which is part of the delay. A hitch is not.
        let due = self.local - (self.time() - tick as f64).clamp(-1.0, 2.0);
        self.inputs.retain(|input| input.tick < tick);
        self.inputs.push_back(InputTiming { tick, due, sent: None });
        self.inputs.drain(..self.inputs.len().saturating_sub(MAX_REMEMBERED_INPUTS));
    }

    pub(crate) fn note_sent(&mut self) {
        for input in self.inputs.iter_mut().rev().take_while(|input| input.sent.is_none()) {
            input.sent = Some(self.local);
        }
    }

    /// Learns from when the host got an input. It measures the line, not the clock, so steering
    /// cannot feed back into it and oscillate.
    pub(crate) fn hear(&mut self, echo: InputEcho, snapshot: Tick, now: Duration) {
        let Some(input) = self.inputs.iter().rfind(|input| input.tick == echo.input) else {
            return;
        };
        let held = snapshot.saturating_sub(echo.arrived) as f64;
        let round_trip = (in_ticks(now) - input.sent.unwrap_or(input.due) - held).max(0.0);
        let weight = 1.0 / (self.needed.len() + 1).min(16) as f64;
        self.round_trip_ticks += (round_trip - self.round_trip_ticks) * weight;

        self.needed.push_back(echo.arrived as f64 - input.due);
        self.needed.drain(..self.needed.len().saturating_sub(WINDOW));
        let mut needed = Vec::from(self.needed.clone());
        let rank = (needed.len() as f64 * PUNCTUALITY) as usize;
        self.wanted_offset = *needed.select_nth_unstable_by(rank, f64::total_cmp).1;
    }

    /// Notes the tick that the host has reached. If the clock is far ahead of it, the host has
    /// stalled or the line has changed, and what was learned no longer holds.
    pub(crate) fn check_against(&mut self, snapshot: Tick, now: Duration) {
        let lead = in_ticks(now) + self.wanted_offset - snapshot as f64;
        let unexplained = lead - self.round_trip_ticks;
        if self.needed.len() == WINDOW && unexplained > JUMP_TICKS {
            self.needed.clear();
        }
    }
}
