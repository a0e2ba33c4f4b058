//! The operators on signals. fundsp panics when channels do not match, so each is checked first.

use fundsp::audiounit::AudioUnit;
use fundsp::net::Net;

use crate::error::count;
use crate::limits::MAX_CHANNELS;
use crate::operator::Operator;
use crate::{Result, Span};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Channels {
    pub inputs: usize,
    pub outputs: usize,
}

impl Channels {
    pub(crate) const fn new(inputs: usize, outputs: usize) -> Self {
        Self { inputs, outputs }
    }

    pub(crate) fn of(net: &Net) -> Self {
        Self::new(net.inputs(), net.outputs())
    }

    /// Those of the result, if `operator` can connect the two.
    pub(crate) fn connected(self, operator: Operator, right: Self) -> Option<Self> {
        let (fits, inputs, outputs) = match operator {
            Operator::Multiply | Operator::Add | Operator::Subtract => {
                (self.outputs == right.outputs, self.inputs + right.inputs, self.outputs)
            }
            Operator::Pipe => (self.outputs == right.inputs, self.inputs, right.outputs),
            Operator::Bus => (self == right, self.inputs, self.outputs),
            Operator::Branch => {
                (self.inputs == right.inputs, self.inputs, self.outputs + right.outputs)
            }
            Operator::Stack => (true, self.inputs + right.inputs, self.outputs + right.outputs),
            _ => return None,
        };
        fits.then_some(Self { inputs, outputs })
    }

    pub(crate) fn check_limit(self, span: Span) -> Result<()> {
        if self.inputs.max(self.outputs) > MAX_CHANNELS {
            let message = format!("this makes more than {MAX_CHANNELS} channels");
            return span.fail(message, "mix some of them with `+` or `&`");
        }
        Ok(())
    }

    pub(crate) fn describe(self) -> String {
        format!("{} and {}", count(self.inputs, "input"), count(self.outputs, "output"))
    }
}

/// `span` is the operator's.
pub(crate) fn connect(left: Net, operator: Operator, right: Net, span: Span) -> Result<Net> {
    let sides = (Channels::of(&left), Channels::of(&right));
    let Some(result) = sides.0.connected(operator, sides.1) else {
        let (message, help) = explain(sides.0, operator, sides.1);
        return span.fail(message, help);
    };
    result.check_limit(span)?;
    Ok(match operator {
        Operator::Multiply => left * right,
        Operator::Add => left + right,
        Operator::Subtract => left - right,
        Operator::Pipe => left >> right,
        Operator::Bus => left & right,
        Operator::Branch => left ^ right,
        _ => left | right,
    })
}

fn explain(left: Channels, operator: Operator, right: Channels) -> (String, &'static str) {
    let inputs = |side: Channels| count(side.inputs, "input");
    let outputs = |side: Channels| count(side.outputs, "output");
    match operator {
        Operator::Divide => {
            ("cannot divide by a signal".to_owned(), "multiply it, or divide by a number")
        }
        Operator::Multiply | Operator::Add | Operator::Subtract => (
            format!("cannot combine {} with {}", outputs(left), outputs(right)),
            "both sides need as many outputs; `>> pan(0)` makes mono into stereo",
        ),
        Operator::Pipe => (
            format!("{} piped into {}", outputs(left), inputs(right)),
            pipe_help(left.outputs, right.inputs),
        ),
        Operator::Bus => (
            format!("cannot bus {} with {}", left.describe(), right.describe()),
            "both sides of `&` need the same inputs and outputs; `pass()` is the dry signal",
        ),
        Operator::Branch => (
            format!("cannot branch into {} and {}", inputs(left), inputs(right)),
            "both sides of `^` need as many inputs",
        ),
        _ => (
            "this operator is for numbers, and not for signals".to_owned(),
            "the pipe is `>>`; to calculate with samples, use `map` or `shape_fn`",
        ),
    }
}

fn pipe_help(outputs: usize, inputs: usize) -> &'static str {
    if inputs == 0 {
        "the right side is a source; mix it in with `+`, or shape it with `*`"
    } else if outputs > inputs {
        "mix the channels first, as in `>> join::<U2>()`, or stack a node for each with `|`"
    } else if (outputs, inputs) == (1, 2) {
        "for stereo, put `>> pan(0)` before it; else stack the missing input on the left with `|`; \
         note that `a >> b * c` is `a >> (b * c)`"
    } else {
        "stack the missing inputs on the left with `|`; note that `a >> b * c` is `a >> (b * c)`"
    }
}
