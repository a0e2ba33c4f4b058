//! What frames cost, for `BANKSHOT_LOG=frames=debug`.

use std::time::Duration;

use bankshot_gfx::{FrameStats, WorldDetail};
use tracing::Level;
use web_time::Instant;

const TARGET: &str = "frames";
const PERIOD: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct FrameTimeLog {
    /// When the last line was logged.
    since: Option<Instant>,
    /// For each frame since then.
    work: Vec<Duration>,
    draw_calls: u32,
    detail: WorldDetail,
}

impl FrameTimeLog {
    /// Call it as a frame begins, when the last one is on the screen.
    pub(super) fn lap(&mut self) {
        if self.work.is_empty() || self.since.is_some_and(|since| since.elapsed() < PERIOD) {
            return;
        }
        let Self { since, mut work, draw_calls, detail } =
            std::mem::replace(self, Self { since: Some(Instant::now()), ..Self::default() });
        work.sort();
        tracing::debug!(
            target: TARGET,
            fps = since.map_or(0.0, |since| work.len() as f64 / since.elapsed().as_secs_f64()),
            median_work_us = work[work.len() / 2].as_micros(),
            draw_calls,
            quality = %detail.quality,
            max_lines = detail.max_lines,
        );
    }

    /// `work` is the game's own: all of a frame up to where the driver is given it.
    pub(super) fn note(&mut self, work: Duration, detail: WorldDetail, drawn: FrameStats) {
        if tracing::enabled!(target: TARGET, Level::DEBUG) {
            self.work.push(work);
            self.detail = detail;
            self.draw_calls = self.draw_calls.max(drawn.draw_calls);
        }
    }
}
