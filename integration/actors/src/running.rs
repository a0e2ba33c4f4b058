//! Running async tests, and many of them at once.

use std::{
    cell::Cell,
    ops::Range,
    sync::{
        Once,
        atomic::{AtomicU64, Ordering},
    },
    thread,
};

thread_local! {
    static PANICS: Cell<u32> = const { Cell::new(0) };
}

/// Runs `future`, and every actor that it spawns, on this thread.
pub fn block_on<T>(future: impl Future<Output = T>) -> T {
    static COUNT_PANICS: Once = Once::new();
    COUNT_PANICS.call_once(|| {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            PANICS.set(PANICS.get() + 1);
            report(panic);
        }));
    });
    PANICS.set(0);
    tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(future)
}

/// A room outlives the panic of one of its actors, so a test has to ask. This counts from the last
/// [`block_on`].
pub fn panics_on_this_thread() -> u32 {
    PANICS.get()
}

/// The result of `run` for each seed, in order.
pub fn on_every_core<T: Send>(seeds: Range<u64>, run: impl Fn(u64) -> T + Sync) -> Vec<T> {
    let next = AtomicU64::new(seeds.start);
    let work = || {
        let taken = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        taken
            .take_while(|seed| seeds.contains(seed))
            .map(|seed| (seed, run(seed)))
            .collect::<Vec<_>>()
    };
    let mut results: Vec<_> = thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    });
    results.sort_by_key(|&(seed, _)| seed);
    results.into_iter().map(|(_, result)| result).collect()
}
