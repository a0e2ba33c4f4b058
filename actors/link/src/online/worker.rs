//! Asynchronous work, sockets and actors included, that goes on beside the window.

use std::io;

/// A thread with a runtime of its own. Dropping it lets the work run on.
#[cfg(not(target_family = "wasm"))]
pub struct BackgroundWorker(std::thread::JoinHandle<()>);

#[cfg(not(target_family = "wasm"))]
impl BackgroundWorker {
    pub fn start(name: &str, work: impl AsyncFnOnce() + Send + 'static) -> io::Result<Self> {
        // One thread is enough for a room, and wakes far less often than a pool would.
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let thread = std::thread::Builder::new().name(name.to_owned());
        thread.spawn(move || runtime.block_on(work())).map(Self)
    }

    pub fn wait(self) {
        self.0.join().ok();
    }
}

/// A page has no threads, so its event loop does the work between frames.
#[cfg(target_family = "wasm")]
pub struct BackgroundWorker;

#[cfg(target_family = "wasm")]
impl BackgroundWorker {
    /// kameo's actors need a tokio runtime, but a page can never wait. So the page's event loop polls
    /// `work`, and each time lets the runtime go on only until all its actors are idle.
    pub fn start(_name: &str, work: impl AsyncFnOnce() + 'static) -> io::Result<Self> {
        let idle = std::sync::Arc::new(tokio::sync::Notify::new());
        let on_park = idle.clone();
        let runtime = tokio::runtime::Builder::new_current_thread()
            .on_thread_park(move || on_park.notify_waiters())
            .build()?;
        n0_future::task::spawn(async move {
            let mut work = std::pin::pin!(work());
            std::future::poll_fn(|context| {
                let _inside = runtime.enter();
                let progress = work.as_mut().poll(context);
                runtime.block_on(idle.notified());
                progress
            })
            .await;
        });
        Ok(Self)
    }

    /// The work ends by itself.
    pub fn wait(self) {}
}
