//! `bankshot admin`: both ends of the local socket through which a dedicated host is controlled.

mod client;
mod operator;
mod players;
mod protocol;
mod socket;
mod status;
mod thread;

pub use self::{
    client::run,
    protocol::{Action, Request},
};
pub(crate) use self::{operator::Operator, thread::AdminThread};
