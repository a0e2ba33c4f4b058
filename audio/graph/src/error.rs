//! What is wrong with a graph, where, and how to fix it.

use std::ops::Range;

pub type Result<T, E = GraphError> = std::result::Result<T, E>;

/// A run of bytes in a graph's text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub(super) fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    /// Fails with an error about this part of the text.
    pub fn fail<T>(self, message: impl Into<String>, help: impl Into<String>) -> Result<T> {
        Err(GraphError::new(self, message, help))
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct GraphError {
    pub span: Span,
    pub message: String,
    /// The suggested fix.
    pub help: String,
}

impl GraphError {
    pub fn new(span: Span, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: help.into() }
    }

    /// An unknown `name`, with the nearest of the `known` ones as its fix, or else `fallback`.
    pub(super) fn unknown<'a>(
        span: Span,
        name: &str,
        known: impl Iterator<Item = &'a str>,
        fallback: &str,
    ) -> Self {
        let help = match bankshot_content::nearest(name, known) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => fallback.to_owned(),
        };
        Self::new(span, format!("unknown name `{name}`"), help)
    }
}

/// "1 input", "2 inputs".
pub(super) fn count(amount: usize, noun: &str) -> String {
    format!("{amount} {noun}{}", if amount == 1 { "" } else { "s" })
}
