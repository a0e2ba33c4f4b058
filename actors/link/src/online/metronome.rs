//! Lets the network thread work in a room's rhythm.
//!
//! Waking for each packet costs a host far more than handling it does, and an input is of no use
//! before the next tick. So for as long as beats come, the thread sleeps from one to the next.

use std::{sync::Mutex, time::Duration};

use tokio::sync::oneshot;

/// After this long without a beat, the thread wakes for each packet again.
const PATIENCE: Duration = Duration::from_millis(25);

/// Dropped when the thread has done all that it found to do.
type Beat = oneshot::Sender<()>;

#[derive(Clone, Debug)]
pub(super) struct Metronome(flume::Sender<Beat>);

impl Metronome {
    /// The function is for the runtime's `on_thread_park`.
    pub(super) fn new() -> (Self, impl Fn() + Send + Sync) {
        let (sender, beats) = flume::bounded(2);
        let current = Mutex::new(None::<Beat>);
        let nap = move || {
            let Ok(mut current) = current.lock() else { return };
            let is_in_rhythm = current.take().is_some();
            *current =
                beats.recv_timeout(if is_in_rhythm { PATIENCE } else { Duration::ZERO }).ok();
            // With a task to run, tokio only glances at the sockets. Otherwise it would wait on them.
            if current.is_some() {
                tokio::spawn(async {});
            }
        };
        (Self(sender), nap)
    }

    /// Wakes the thread. The answer comes when it has run out of work.
    pub(super) fn beat(&self) -> oneshot::Receiver<()> {
        let (beat, done) = oneshot::channel();
        self.0.try_send(beat).ok();
        done
    }
}
