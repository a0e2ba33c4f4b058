//! Wakes the network thread once a tick, rather than for each packet.
//!
//! Waking for each packet costs a host far more than handling it does, and an input is of no use
//! before the next tick. So for as long as ticks come, the thread sleeps from one to the next.

use std::{sync::Mutex, time::Duration};

use tokio::sync::oneshot;

/// After this long without a tick, the thread wakes for each packet again.
const MAX_SLEEP: Duration = Duration::from_millis(25);

/// Dropped when the thread has done all that it found to do.
type IdleSignal = oneshot::Sender<()>;

#[derive(Clone, Debug)]
pub(super) struct TickSync(flume::Sender<IdleSignal>);

impl TickSync {
    /// The function is for the runtime's `on_thread_park`.
    pub(super) fn new() -> (Self, impl Fn() + Send + Sync) {
        let (sender, wakeups) = flume::bounded(2);
        let current = Mutex::new(None::<IdleSignal>);
        let on_park = move || {
            let Ok(mut current) = current.lock() else { return };
            let sleep = if current.take().is_some() { MAX_SLEEP } else { Duration::ZERO };
            *current = wakeups.recv_timeout(sleep).ok();
            // With a task to run, tokio only polls the sockets. Otherwise it would block on them.
            if current.is_some() {
                tokio::spawn(async {});
            }
        };
        (Self(sender), on_park)
    }

    /// Wakes the thread. The receiver resolves when it has run out of work.
    pub(super) fn wake(&self) -> oneshot::Receiver<()> {
        let (signal, idle) = oneshot::channel();
        self.0.try_send(signal).ok();
        idle
    }
}
