//! Work in the background: on a tokio runtime, or in a browser on the page's event loop.

use n0_future::task::JoinHandle;

pub(super) use self::executor::{Executor, Portable, unblock};

/// A spawned future, which is cancelled when this is dropped.
#[derive(Debug)]
pub(super) struct Task<T = ()>(JoinHandle<T>);

impl<T: Portable> Task<T> {
    pub(super) fn spawn(work: impl Future<Output = T> + Portable) -> Self {
        Self::spawn_on(&Executor::current(), work)
    }

    pub(super) fn spawn_on(executor: &Executor, work: impl Future<Output = T> + Portable) -> Self {
        Self(executor.spawn(work))
    }

    /// `None` if it panicked, or its runtime has stopped.
    pub(super) async fn outcome(mut self) -> Option<T> {
        (&mut self.0).await.ok()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.0.abort();
    }
}

#[cfg(not(target_family = "wasm"))]
mod executor {
    pub(crate) use tokio::runtime::Handle as Executor;

    /// What can be handed to an [`Executor`].
    pub(crate) trait Portable: Send + 'static {}
    impl<T: Send + 'static> Portable for T {}

    /// Does slow work where it holds up no link. `None` if it panicked.
    pub(crate) async fn unblock<T: Portable>(work: impl FnOnce() -> T + Portable) -> Option<T> {
        tokio::task::spawn_blocking(work).await.ok()
    }
}

#[cfg(target_family = "wasm")]
mod executor {
    use n0_future::task::{JoinHandle, spawn};

    #[derive(Clone, Debug)]
    pub(crate) struct Executor;

    impl Executor {
        pub(crate) fn current() -> Self {
            Self
        }

        pub(crate) fn spawn<T: Portable>(
            &self,
            work: impl Future<Output = T> + Portable,
        ) -> JoinHandle<T> {
            spawn(work)
        }
    }

    pub(crate) trait Portable: 'static {}
    impl<T: 'static> Portable for T {}

    /// A page has one thread.
    pub(crate) async fn unblock<T>(work: impl FnOnce() -> T) -> Option<T> {
        Some(work())
    }
}
