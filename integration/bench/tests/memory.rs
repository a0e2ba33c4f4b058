//! The `week` benchmark in brief.

use allocation_counter::measure;
use bankshot_bench::{Crowd, Ledger, Tavern};

#[test]
fn an_old_room_plays_on_as_its_ticks_pass_32_bits_and_holds_no_more_for_it() {
    let (mut tavern, mut ledger) = (Tavern::open_since((1 << 32) - 60_000), Ledger::default());
    tavern.run(10);
    let grown = measure(|| ledger = tavern.run(25)).bytes_current;
    assert!(ledger.matches > 15 && ledger.arrivals > 15 && ledger.visits >= 3, "{ledger:?}");
    assert!(grown < 100_000, "{grown} bytes");
}

#[test]
fn a_full_match_holds_no_more_after_two_minutes() {
    let mut crowd = Crowd::new(16, 200, 20);
    let grown = measure(|| (0..7200).for_each(|_| _ = crowd.tick())).bytes_current;
    assert!(crowd.frame.projectiles.shots.len() > 150 && grown < 50_000, "{grown} bytes");
}
