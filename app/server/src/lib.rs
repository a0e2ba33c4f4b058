//! The dedicated host: rooms with no player of their own. Start at [`run`].

mod dedicated;
mod signals;

pub use dedicated::run;
pub use signals::{ShutdownSignal, shutdown_signal};
