//! Work in the background: on a tokio runtime, or in a browser on the page's event loop.

use n0_future::task::AbortOnDropHandle;

pub use self::executor::unblock;
pub(super) use self::executor::{MaybeSend, Spawner};

/// A spawned future, which is cancelled when this is dropped.
pub type Task<T = ()> = AbortOnDropHandle<T>;

pub fn spawn_task<T: MaybeSend>(work: impl Future<Output = T> + MaybeSend) -> Task<T> {
    Task::new(Spawner::current().spawn(work))
}

#[cfg(not(target_family = "wasm"))]
mod executor {
    pub(crate) use tokio::runtime::Handle as Spawner;

    /// What can be handed to a [`Spawner`].
    pub trait MaybeSend: Send + 'static {}
    impl<T: Send + 'static> MaybeSend for T {}

    /// Does slow work where it holds up no link. `None` if it panicked.
    pub async fn unblock<T: MaybeSend>(work: impl FnOnce() -> T + MaybeSend) -> Option<T> {
        tokio::task::spawn_blocking(work).await.ok()
    }
}

#[cfg(target_family = "wasm")]
mod executor {
    use n0_future::task::{JoinHandle, spawn};

    #[derive(Clone, Debug)]
    pub(crate) struct Spawner;

    impl Spawner {
        pub(crate) fn current() -> Self {
            Self
        }

        pub(crate) fn spawn<T: MaybeSend>(
            &self,
            work: impl Future<Output = T> + MaybeSend,
        ) -> JoinHandle<T> {
            spawn(work)
        }
    }

    pub trait MaybeSend: 'static {}
    impl<T: 'static> MaybeSend for T {}

    /// A page has one thread.
    pub async fn unblock<T>(work: impl FnOnce() -> T) -> Option<T> {
        Some(work())
    }
}
