//! How many handshakes may begin. Each costs a signature, so a flood could otherwise take a core.

use std::{hash::Hash, num::NonZeroU32};

use governor::clock::Clock;
use governor::middleware::NoOpMiddleware;
use governor::state::keyed::HashMapStateStore;
use governor::state::{InMemoryState, NotKeyed};
use governor::{Quota, RateLimiter};

/// A whole room may arrive at once from behind one router.
const BURST: u32 = 48;
const FOR_ALL: Quota = quota(100, 2 * BURST);
/// Slower, so that one source cannot use up everybody's turns.
const FOR_ONE: Quota = quota(20, BURST);
/// Sources can be forged. Past this many, only the limit for all of them applies.
const MAX_SOURCES: usize = 1024;

type Limiter<Key, State, C> = RateLimiter<Key, State, C, NoOpMiddleware<<C as Clock>::Instant>>;

pub(super) struct HandshakeLimiter<Source: Clone + Eq + Hash, C: Clock> {
    all: Limiter<NotKeyed, InMemoryState, C>,
    each: Limiter<Source, HashMapStateStore<Source>, C>,
}

impl<Source: Clone + Eq + Hash, C: Clock + Clone> HandshakeLimiter<Source, C> {
    pub(super) fn new(clock: C) -> Self {
        Self {
            all: RateLimiter::direct_with_clock(FOR_ALL, clock.clone()),
            each: RateLimiter::hashmap_with_clock(FOR_ONE, clock),
        }
    }

    /// Takes a turn, if there is one.
    pub(super) fn admits(&self, source: &Source) -> bool {
        let has_own_turn = self.each.len() >= MAX_SOURCES || self.each.check_key(source).is_ok();
        let is_admitted = has_own_turn && self.all.check().is_ok();
        if is_admitted {
            self.each.retain_recent();
        }
        is_admitted
    }
}

pub const fn quota(per_second: u32, burst: u32) -> Quota {
    match (NonZeroU32::new(per_second), NonZeroU32::new(burst)) {
        (Some(per_second), Some(burst)) => Quota::per_second(per_second).allow_burst(burst),
        _ => panic!("a quota of 0 allows nothing"),
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use governor::clock::FakeRelativeClock;

    use super::*;

    #[test]
    fn a_flood_from_one_source_leaves_turns_for_the_others() {
        let clock = FakeRelativeClock::default();
        let (limiter, mut turns) = (HandshakeLimiter::new(clock.clone()), 0);
        for ms in 0..10_000 {
            turns += u32::from(limiter.admits(&"flood"));
            assert!(ms % 100 != 0 || limiter.admits(&"friend"));
            clock.advance(Duration::from_millis(1));
        }
        assert_eq!(turns, BURST + 199);
    }

    #[test]
    fn a_flood_from_everywhere_is_bounded_in_turns_and_in_memory() {
        let clock = FakeRelativeClock::default();
        let (limiter, mut turns) = (HandshakeLimiter::new(clock.clone()), 0);
        for source in 0..50_000 {
            turns += u32::from(limiter.admits(&source));
            assert!(limiter.each.len() <= MAX_SOURCES);
            clock.advance(Duration::from_micros(20));
        }
        assert_eq!(turns, 2 * BURST + 99);
    }
}
