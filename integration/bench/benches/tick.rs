//! What a tick costs a host with sixteen people connected, run flat out, and how that grows.
//!
//! It keeps the time of every tick, since criterion gives no percentiles.

use std::time::Duration;

use bankshot_bench::{DeathmatchLoad, DeathmatchWorkload, worst_build};
use bankshot_content::Content;

const ROUNDS: usize = 30;
const TICKS_PER_ROUND: usize = 500;

/// The first is what the others are compared with.
fn workloads(content: &Content) -> [(&'static str, DeathmatchWorkload); 8] {
    let usual = DeathmatchWorkload::default();
    let pieces = |sets_of_pieces| DeathmatchWorkload { sets_of_pieces, walls: 0, ..usual };
    let draft = |fixed| DeathmatchWorkload {
        cards: worst_build(content, fixed),
        shots: usize::MAX,
        ..usual
    };
    [
        ("16 connections and 20 walls", usual),
        ("ten times the shots", DeathmatchWorkload { shots: 2000, ..usual }),
        ("ten times the walls", DeathmatchWorkload { walls: 200, ..usual }),
        ("4 connections", DeathmatchWorkload { connections: 4, ..usual }),
        ("a set of pieces", pieces(1)),
        ("ten sets of pieces", pieces(10)),
        ("the worst Draft build", draft(&[])),
        ("the worst that homes", draft(&["bloodhound"])),
    ]
}

fn main() {
    let content = Content::shipped();
    // Words after `cargo xtask bench tick` choose the loads whose names hold one of them.
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let mut workloads = workloads(&content).to_vec();
    workloads.retain(|(name, _)| words.is_empty() || words.iter().any(|word| name.contains(word)));
    let start = |&(_, workload): &(_, _)| (DeathmatchLoad::new(workload), Vec::new(), 0);
    let mut runs: Vec<_> = workloads.iter().map(start).collect();
    // They take turns, so that whatever else the machine does weighs on all alike.
    for _ in 0..ROUNDS {
        for (load, times, shots) in &mut runs {
            for _ in 0..TICKS_PER_ROUND {
                times.push(load.tick());
                *shots += load.frame.projectiles.shots.len();
            }
        }
    }
    let mean = |times: &[Duration]| times.iter().sum::<Duration>() / times.len() as u32;
    let first = mean(&runs.first().expect("no load has such a name").1);
    for ((_, mut times, shots), (name, workload)) in runs.into_iter().zip(workloads) {
        times.sort();
        println!(
            "a tick with {name}: {} shots; mean {} µs ({:.2} times the first), 99% under {} µs",
            shots / times.len(),
            mean(&times).as_micros(),
            mean(&times).div_duration_f64(first),
            times[times.len() * 99 / 100].as_micros(),
        );
        if !workload.cards.is_empty() {
            let ids: Vec<_> = workload.cards.iter().map(|card| content.cards[card].id()).collect();
            println!("  {}", ids.join(", "));
        }
    }
}
