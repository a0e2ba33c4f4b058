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
    /// The run that has both.
    pub(super) fn to(self, other: Span) -> Span {
        Span { start: self.start.min(other.start), end: self.end.max(other.end) }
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

    /// An unknown `name`. Its fix is the `known` names that are a slip of the finger away, or
    /// else `fallback`. A looser match would offer another sound.
    pub(super) fn unknown<'a>(
        span: Span,
        name: &str,
        known: impl Iterator<Item = &'a str>,
        fallback: &str,
    ) -> Self {
        let is_near = |known: &&str| {
            known.eq_ignore_ascii_case(name) || strsim::osa_distance(name, known) == 1
        };
        let mut near: Vec<_> = known.filter(is_near).map(|name| format!("`{name}`")).collect();
        near.sort();
        near.dedup();
        let help = if near.is_empty() {
            fallback.to_owned()
        } else {
            format!("did you mean {}?", near.join(" or "))
        };
        Self::new(span, format!("unknown name `{name}`"), help)
    }
}

/// "1 input", "2 inputs".
pub(super) fn count(amount: usize, noun: &str) -> String {
    format!("{amount} {noun}{}", if amount == 1 { "" } else { "s" })
}
