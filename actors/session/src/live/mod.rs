//! A session in real time: on a thread of its own, and over iroh.

mod backend;
mod environment;
mod error;
mod iroh_transport;
mod match_limit;
mod messages;
mod plan;
mod session;
mod session_network;

pub use backend::GUESTS_PER_TICK;
pub use environment::{SessionEnvironment, TickRecorder};
pub use error::SessionError;
pub use iroh_transport::IrohTransport;
pub use match_limit::MatchLimit;
pub use messages::KnownInvite;
pub use plan::SessionPlan;
pub use session::Session;
