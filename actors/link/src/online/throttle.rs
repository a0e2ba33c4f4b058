//! How many handshakes may begin. Each costs a signature, so a flood could otherwise take a core.

use std::collections::HashMap;
use std::hash::Hash;
use std::time::Duration;

use web_time::Instant;

/// A whole room may arrive at once from behind one router.
const BURST: u32 = 48;
const INTERVAL_FOR_ALL: Duration = Duration::from_millis(10);
/// Slower, so that one source cannot use up everybody's turns.
const INTERVAL_FOR_ONE: Duration = Duration::from_millis(50);

/// A leaky bucket for each source, and one for them all. Each is kept as the time when it is empty.
pub(super) struct Throttle<Source> {
    all: Instant,
    /// Only sources that got a turn are here, and only until theirs is empty, so it stays small.
    each: HashMap<Source, Instant>,
}

impl<Source: Eq + Hash> Throttle<Source> {
    pub(super) fn new(now: Instant) -> Self {
        Self { all: now, each: HashMap::new() }
    }

    /// Takes a turn, if there is one.
    pub(super) fn admits(&mut self, source: Source, now: Instant) -> bool {
        let filled = |empty_at: Instant, interval, burst| {
            Some(empty_at.max(now) + interval).filter(|&later| later <= now + interval * burst)
        };
        let own = self.each.get(&source).copied().unwrap_or(now);
        let (Some(all), Some(own)) =
            (filled(self.all, INTERVAL_FOR_ALL, 2 * BURST), filled(own, INTERVAL_FOR_ONE, BURST))
        else {
            return false;
        };
        self.each.retain(|_, empty_at| *empty_at > now);
        self.each.insert(source, own);
        self.all = all;
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A call every millisecond for ten seconds.
    fn flood(start: Instant) -> impl Iterator<Item = (u64, Instant)> {
        (0..10_000).map(move |ms| (ms, start + Duration::from_millis(ms)))
    }

    #[test]
    fn a_flood_from_one_source_leaves_turns_for_the_others() {
        let start = Instant::now();
        let (mut throttle, mut turns) = (Throttle::new(start), 0);
        for (ms, now) in flood(start) {
            turns += u32::from(throttle.admits("flood", now));
            assert!(ms % 100 != 0 || throttle.admits("friend", now));
        }
        assert_eq!(turns, BURST + 199);
    }

    #[test]
    fn a_flood_from_everywhere_is_bounded_in_turns_and_in_memory() {
        let start = Instant::now();
        let mut throttle = Throttle::new(start);
        let turns = flood(start).filter(|&(source, now)| throttle.admits(source, now)).count();
        assert_eq!(turns as u32, 2 * BURST + 999);
        assert!(throttle.each.len() <= 6);
    }
}
