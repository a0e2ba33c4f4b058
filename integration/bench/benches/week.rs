//! The heap of a room, over a long match and over a week of matches.

use allocation_counter::measure;
use bankshot_bench::{Crowd, Ledger, Tavern};

const TICKS_IN_TEN_MINUTES: u32 = 36_000;

fn main() {
    let mut crowd = None;
    let mut held = measure(|| crowd = Some(Crowd::new(16, 200, 20))).bytes_current;
    let mut crowd = crowd.expect("it was just made");
    for minutes in [10, 20, 30] {
        held += measure(|| (0..TICKS_IN_TEN_MINUTES).for_each(|_| _ = crowd.tick())).bytes_current;
        println!("16 people and 200 shots, after {minutes} minutes: {} KiB", held >> 10);
    }

    let (mut tavern, mut ledger) = (None, Ledger::default());
    let mut held = measure(|| tavern = Some(Tavern::open_since(0))).bytes_current;
    let mut tavern = tavern.expect("it was just made");
    for day in 1..=7 {
        held += measure(|| ledger = tavern.run(24 * 60)).bytes_current;
        println!("a room after day {day}: {} KiB; {ledger:?}", held >> 10);
    }
}
