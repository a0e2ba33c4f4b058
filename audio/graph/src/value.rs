//! What an expression comes to.

use fundsp::net::Net;

use super::math::{Calculation, Formula};
use super::{GraphCost, GraphError, Result, Span};

/// A formula is evaluated on the audio thread, by recursion.
const MAX_FORMULA_TERMS: u32 = 128;

#[derive(Clone)]
pub(super) enum Value {
    Number(f64),
    Formula(Formula),
    Tuple(Vec<f64>),
    Signal(Box<SignalNet>),
}

/// A piece of the network, with what it has been charged so far.
#[derive(Clone)]
pub(super) struct SignalNet {
    pub net: Net,
    pub cost: GraphCost,
}

impl Value {
    pub(super) fn signal(net: Net, cost: GraphCost) -> Self {
        Self::Signal(Box::new(SignalNet { net, cost }))
    }

    pub(super) fn into_number(self, span: Span) -> Result<f64> {
        match self {
            Self::Number(number) => Ok(number),
            other => Err(other.mismatch("a number", span)),
        }
    }

    pub(super) fn into_formula(self, span: Span) -> Result<Formula> {
        match self {
            Self::Number(number) => Ok(Formula::Constant(number)),
            Self::Formula(formula) => Ok(formula),
            other => Err(other.mismatch("a number", span)),
        }
    }

    pub(super) fn into_signal(self, span: Span) -> Result<SignalNet> {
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

/// Gives a number if every argument is one, and otherwise a formula to calculate later.
pub(super) fn calculate(apply: Calculation, arguments: Vec<Formula>, span: Span) -> Result<Value> {
    let is_constant = arguments.iter().all(|argument| matches!(argument, Formula::Constant(_)));
    let formula = Formula::Apply(apply, arguments);
    if is_constant {
        let number = formula.at(0.0);
        if !number.is_finite() {
            let message = format!("this comes to {number}");
            return span.fail(message, "look for a division by zero; a variable can be 0");
        }
        Ok(Value::Number(number))
    } else if formula.terms() > MAX_FORMULA_TERMS {
        let message = format!("the formula has more than {MAX_FORMULA_TERMS} terms");
        span.fail(message, "split it between two `lfo` nodes")
    } else {
        Ok(Value::Formula(formula))
    }
}
