//! The one thing on the host that reads a clock.

use std::time::Duration;

use bankshot_content::TICKS_PER_SECOND;
use n0_future::time::{Instant, sleep_until};

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// After a longer stall the lost time is given up, rather than played back at speed. In a browser each
/// slow frame is a stall, since the room shares the window's thread.
const MAX_CATCH_UP: Duration =
    Duration::from_millis(if cfg!(target_family = "wasm") { 1000 } else { 250 });

/// Paces ticks at 60 a second.
#[derive(Debug)]
pub struct TickPacer {
    next: Instant,
    woke: Instant,
}

impl TickPacer {
    pub fn start() -> Self {
        Self { next: Instant::now(), woke: Instant::now() }
    }

    /// Puts every tick off by the length of a pause, so that none of it is made up for.
    pub fn postpone(&mut self, pause: Duration) {
        self.next += pause;
    }

    /// Waits until the next tick is due.
    pub async fn wait(&mut self) {
        if self.next.elapsed() > MAX_CATCH_UP {
            self.next = Instant::now();
        }
        // In a browser even a sleep of no length can take a whole frame, so one waking runs all the
        // ticks that were due by then.
        if self.next > self.woke {
            sleep_until(self.next).await;
            self.woke = Instant::now();
        }
        self.next += TICK;
    }
}
