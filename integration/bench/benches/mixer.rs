//! What one second of the fullest mix costs, so 10 ms is 1% of a core. The time includes the
//! sound thread's part: choosing, building and freeing voices, and readying notes.

use std::sync::Arc;

use bankshot_bench::{MixerLoad, on_cpu};
use bankshot_content::Content;
use criterion::{Criterion, criterion_group, criterion_main};

fn mixer(criterion: &mut Criterion) {
    let content = Arc::new(Content::shipped());
    let mut group = criterion.benchmark_group("a second of 32 voices, music and reverb");
    group.sample_size(20);

    let mut load = MixerLoad::new(&content);
    for _ in 0..60 {
        load.play_a_second();
    }
    group.bench_function("after a minute", |bencher| on_cpu(bencher, || load.play_a_second()));
    println!("The cache holds {} MiB", load.mixer.cached_bytes() >> 20);

    // The worst case, in which nothing has been heard before, and so all is synthesized.
    group.bench_function("from a cold start", |bencher| {
        on_cpu(bencher, || MixerLoad::new(&content).play_a_second());
    });
}

criterion_group!(benches, mixer);
criterion_main!(benches);
