//! Packs: finding them, laying them over the shipped content, and reloading them when they change.

#[cfg(all(feature = "watch", not(target_family = "wasm")))]
mod changes;
mod layering;
mod library;
#[cfg(feature = "watch")]
mod watcher;

#[cfg(feature = "watch")]
pub use self::watcher::Watcher;
pub use self::{
    layering::{Check, assemble, pack_around},
    library::{Library, Loaded},
};
