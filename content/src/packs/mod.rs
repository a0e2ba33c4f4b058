//! Packs: finding them, laying them over the shipped content, and reloading them when they change.

#[cfg(all(feature = "watch", not(target_family = "wasm")))]
mod changes;
mod layering;
mod loader;
#[cfg(feature = "watch")]
mod watcher;

#[cfg(feature = "watch")]
pub use self::watcher::ContentWatcher;
pub use self::{
    layering::{ContentCheck, assemble, pack_around},
    loader::{ContentLoader, KEPT_PACK, LoadedContent, PACK_OFF_FILE, pack_version, sort_packs},
};
