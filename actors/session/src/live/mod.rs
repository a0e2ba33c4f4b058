//! A session in real time: on a thread of its own, and over iroh.

mod backend;
mod environment;
mod online;
mod plan;
mod server;
mod session;

pub use environment::{Environment, Recorder};
pub use plan::Plan;
pub use server::{CLOSED_BY_HOST, GUESTS_PER_TICK, MatchLimit, Parting};
pub use session::Session;
