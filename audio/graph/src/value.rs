//! What an expression comes to.

use fundsp::net::Net;

use super::math::Formula;
use super::{Cost, GraphError, Span};

#[derive(Clone)]
pub(super) enum Value {
    Number(f64),
    Formula(Formula),
    Tuple(Vec<f64>),
    Signal(Box<Signal>),
}

/// A piece of the network, with what it has been charged so far.
#[derive(Clone)]
pub(super) struct Signal {
    pub net: Net,
    pub cost: Cost,
}

impl Value {
    pub(super) fn signal(net: Net, cost: Cost) -> Self {
        Self::Signal(Box::new(Signal { net, cost }))
    }

    pub(super) fn into_number(self, span: Span) -> Result<f64, GraphError> {
        match self {
            Self::Number(number) => Ok(number),
            other => Err(other.mismatch("a number", span)),
        }
    }

    pub(super) fn into_formula(self, span: Span) -> Result<Formula, GraphError> {
        match self {
            Self::Number(number) => Ok(Formula::Constant(number)),
            Self::Formula(formula) => Ok(formula),
            other => Err(other.mismatch("a number", span)),
        }
    }

    pub(super) fn into_signal(self, span: Span) -> Result<Signal, GraphError> {
        match self {
            Self::Signal(signal) => Ok(*signal),
            other => Err(other.mismatch("a signal", span)),
        }
    }

    fn mismatch(&self, expected: &str, span: Span) -> GraphError {
        let (found, help) = match self {
            Self::Number(_) => ("a number", "`dc(…)` makes a steady signal of a number"),
            Self::Tuple(_) => ("a tuple", "only `dc` takes a tuple, as in `dc((440, 0.7))`"),
            Self::Formula(_) => {
                ("a formula of time", "pipe the `lfo` in, as in `lfo(|t| 440 + t) >> sine()`")
            }
            Self::Signal(_) => {
                ("a signal", "pipe a signal in, as in `sweep(880, 220, 0.1) >> sine()`")
            }
        };
        GraphError::new(span, format!("expected {expected}, found {found}"), help)
    }
}
