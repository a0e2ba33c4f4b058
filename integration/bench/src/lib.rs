//! What the benchmarks run. `cargo xtask bench [NAME]` times it, through the files in `benches/`.

mod deathmatch_load;
mod long_running_room;
mod mixer_load;
mod scripted_client;
mod swarm_load;
mod worst_build;

pub use deathmatch_load::{DeathmatchLoad, DeathmatchWorkload};
pub use long_running_room::{LongRunningRoom, RoomTotals};
pub use mixer_load::MixerLoad;
pub use swarm_load::{DRONES, SHOTS, SwarmLoad};
pub use worst_build::worst_build;

/// Times `work` by this thread's processor time, which other programs disturb far less than they
/// do the clock on the wall.
#[cfg(feature = "criterion")]
pub fn on_cpu<T>(bencher: &mut criterion::Bencher<'_>, mut work: impl FnMut() -> T) {
    bencher.iter_custom(|runs| {
        let start = cpu_time::ThreadTime::now();
        for _ in 0..runs {
            std::hint::black_box(work());
        }
        start.elapsed()
    });
}
