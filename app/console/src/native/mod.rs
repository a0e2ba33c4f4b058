//! Standard output and error, and the log file.

pub(crate) mod backlog;
pub mod failure;
mod log_file;
pub mod logging;
pub(crate) mod streams;
pub mod terminal;
