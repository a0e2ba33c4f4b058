//! The dedicated host: rooms with no player of their own. Start at [`run`].
//!
//! The tick loop has the main thread. The admin socket and the metrics each have another, so that
//! neither a client nor a disk can hold up a tick. They see the loop through `control.rs`.

pub mod admin;
mod bans;
mod control;
mod endpoint;
mod hosted_room;
mod metrics;
mod options;
mod run;
mod signals;
mod tick_loop;

pub use options::{DedicatedOptions, Reloaded, RoomOptions, announcement};
pub use run::run;
pub use signals::{ShutdownSignal, shutdown_signal};
