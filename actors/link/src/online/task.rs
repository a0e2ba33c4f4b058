//! Work in the background: on a tokio runtime, or in a browser on the page's event loop.

use n0_future::task::AbortOnDropHandle;

pub use self::executor::unblock;
pub(super) use self::executor::{Portable, Spawner};

/// A spawned future, which is cancelled when this is dropped.
pub type Task<T = ()> = AbortOnDropHandle<T>;

pub fn spawn_task<T: Portable>(work: impl Future<Output = T> + Portable) -> Task<T> {
    Task::new(Spawner::current().spawn(work))
}

#[cfg(not(target_family = "wasm"))]
mod executor {
    pub(crate) use tokio::runtime::Handle as Spawner;

    /// What can be handed to a [`Spawner`].
    pub trait Portable: Send + 'static {}
    impl<T: Send + 'static> Portable for T {}

    /// Does slow work where it holds up no link. `None` if it panicked.
    pub async fn unblock<T: Portable>(work: impl FnOnce() -> T + Portable) -> Option<T> {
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

        pub(crate) fn spawn<T: Portable>(
            &self,
            work: impl Future<Output = T> + Portable,
        ) -> JoinHandle<T> {
            spawn(work)
        }
    }

    pub trait Portable: 'static {}
    impl<T: 'static> Portable for T {}

    /// A page has one thread.
    pub async fn unblock<T>(work: impl FnOnce() -> T) -> Option<T> {
        Some(work())
    }
}
