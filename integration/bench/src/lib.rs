//! What the benchmarks run. `cargo xtask bench [NAME]` times it, through the files in `benches/`.

mod crowd;
mod din;
mod puppet;
mod siege;
mod tavern;

pub use crowd::Crowd;
pub use din::Din;
pub use siege::{DRONES, SHOTS, Siege};
pub use tavern::{Ledger, Tavern};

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
