//! The error that exits with 2.

/// A mistake in how the program was called, which exits with 2 as clap's own do.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(String);

impl UsageError {
    pub fn from(cause: impl ToString) -> anyhow::Error {
        Self(cause.to_string()).into()
    }
}
