//! What a tick costs a host with sixteen people connected, run flat out, and how that grows.
//!
//! It keeps the time of every tick, since criterion gives no percentiles.

use std::time::Duration;

use bankshot_bench::DeathmatchLoad;

/// Connections, shots and walls. The first is what the others are compared with.
const LOADS: [[usize; 3]; 4] = [[16, 200, 20], [16, 2000, 20], [16, 200, 200], [4, 200, 20]];
const ROUNDS: usize = 30;
const TICKS_PER_ROUND: usize = 1000;

fn main() {
    let mut runs = LOADS.map(|[connections, shots, walls]| {
        (DeathmatchLoad::new(connections, shots, walls), Vec::new(), 0)
    });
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
    let first = mean(&runs[0].1);
    for ((_, mut times, shots), [connections, _, walls]) in runs.into_iter().zip(LOADS) {
        times.sort();
        println!(
            "a tick of 16 people on {connections} connections, {} shots and {walls} walls: \
             mean {} µs ({:.2} times the first), 99% under {} µs",
            shots / times.len(),
            mean(&times).as_micros(),
            mean(&times).div_duration_f64(first),
            times[times.len() * 99 / 100].as_micros(),
        );
    }
}
