//! Repeats a measurement of time.

use std::time::Duration;

pub(super) fn median_of(runs: usize, run: impl FnMut() -> Duration) -> Duration {
    let mut times: Vec<_> = std::iter::repeat_with(run).take(runs).collect();
    times.sort();
    times[runs / 2]
}
