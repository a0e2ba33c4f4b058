//! What a tick of Collapse costs its host, with four people connected. All the actors run on this
//! one thread, so the time is the whole of their work.

use bankshot_bench::{DRONES, SHOTS, SwarmLoad, on_cpu};
use criterion::{Criterion, criterion_group, criterion_main};

fn swarm(criterion: &mut Criterion) {
    let (mut load, mut fewest) = (SwarmLoad::default(), (DRONES, SHOTS));
    criterion.bench_function("a tick with 500 drones and 200 shots", |bencher| {
        on_cpu(bencher, || {
            let (drones, shots) = load.tick();
            fewest = (fewest.0.min(drones), fewest.1.min(shots));
        });
    });
    println!("No tick had fewer than {} drones and {} shots", fewest.0, fewest.1);
    assert!(fewest.0 > DRONES * 9 / 10 && fewest.1 > SHOTS * 4 / 5, "the load did not hold");
}

criterion_group!(benches, swarm);
criterion_main!(benches);
