//! `host --metrics`: what the host counts, and the HTTP server that shows it.

mod http;
mod values;

pub(crate) use self::{
    http::MetricsServer,
    values::{Metrics, state_of},
};
