//! The `week` benchmark in brief.

use allocation_counter::measure;
use bankshot_bench::{DeathmatchLoad, DeathmatchWorkload, LongRunningRoom, RoomTotals};

#[test]
fn an_old_room_plays_on_as_its_ticks_pass_32_bits_and_holds_no_more_for_it() {
    let (mut long_room, mut totals) =
        (LongRunningRoom::open_since((1 << 32) - 60_000), RoomTotals::default());
    long_room.run(10);
    let grown = measure(|| totals = long_room.run(25)).bytes_current;
    assert!(totals.matches > 15 && totals.arrivals > 15 && totals.visits >= 3, "{totals:?}");
    // The map and the visitor of the moment move it by up to 190 kB either way.
    assert!(grown < 250_000, "{grown} bytes");
}

#[test]
fn a_full_match_holds_no_more_after_two_minutes() {
    let mut load = DeathmatchLoad::new(DeathmatchWorkload::default());
    let grown = measure(|| (0..7200).for_each(|_| _ = load.tick())).bytes_current;
    assert!(load.frame.projectiles.shots.len() > 150 && grown < 50_000, "{grown} bytes");
}
