//! The heap of a room, over a long match and over a week of matches.

use allocation_counter::measure;
use bankshot_bench::{DeathmatchLoad, DeathmatchWorkload, LongRunningRoom, RoomTotals};

const TICKS_IN_TEN_MINUTES: u32 = 36_000;

fn main() {
    let mut load = None;
    let mut held =
        measure(|| load = Some(DeathmatchLoad::new(DeathmatchWorkload::default()))).bytes_current;
    let mut load = load.expect("it was just made");
    for minutes in [10, 20, 30] {
        held += measure(|| (0..TICKS_IN_TEN_MINUTES).for_each(|_| _ = load.tick())).bytes_current;
        println!("16 people and 200 shots, after {minutes} minutes: {} KiB", held >> 10);
    }

    let (mut long_room, mut totals) = (None, RoomTotals::default());
    let mut held = measure(|| long_room = Some(LongRunningRoom::open_since(0))).bytes_current;
    let mut long_room = long_room.expect("it was just made");
    for day in 1..=7 {
        held += measure(|| totals = long_room.run(24 * 60)).bytes_current;
        println!("a room after day {day}: {} KiB; {totals:?}", held >> 10);
    }
}
