//! One machine's role in a room, and carrying out what that asks for.
//!
//! ```text
//!  Client ◀─▶ SessionDriver ── SessionCommand ─▶ CommandExecutor ─▶ the room on this machine
//!               (its Role)  ◀──── LinkEvent ────       └─▶ Transport: iroh, or the simulator's
//! ```
//!
//! A [`SessionDriver`] decides, and opens no socket and reads no clock. A [`CommandExecutor`] carries
//! its commands out over a [`Transport`]. The game and the fault simulator run the same two. With the
//! `iroh` feature, a `Session` runs them in real time. [`Role`] explains host migration.

mod command;
mod dedicated_role;
mod driver;
mod election;
mod executor;
#[cfg(feature = "iroh")]
mod live;
mod pending_clients;
mod probes;
mod rival_search;
mod role;

pub use command::{DialId, DialTarget, LinkEvent, SessionCommand};
pub use dedicated_role::DedicatedRole;
pub use driver::SessionDriver;
pub use executor::{CommandExecutor, LeaveAction, Transport};
#[cfg(feature = "iroh")]
pub use live::*;
pub use role::Role;
