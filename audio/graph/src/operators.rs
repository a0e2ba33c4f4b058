//! The binary operators. fundsp panics when channels do not match, so each join is checked first.

use fundsp::audiounit::AudioUnit;
use fundsp::net::Net;

use super::error::count;
use super::limits::MAX_CHANNELS;
use super::math::Calculation;
use super::syntax::{ChainStep, Operator};
use super::value::{self, SignalNet, Value};
use super::{GraphCost, Result, Span};

const WORK_PER_CHANNEL: u32 = 1;

/// Applies `link`'s operator to `left`, which was written at `left_span`, and `right`.
pub(super) fn apply(
    (left, left_span): (Value, Span),
    link: &ChainStep,
    right: Value,
    total: &mut GraphCost,
) -> Result<Value> {
    let (mut operator, right_span) = (link.operator, link.operand.span);
    let (left, right) = match (left, right, arithmetic(operator)) {
        (Value::Signal(left), Value::Number(mut number), Some(_)) => {
            if operator == Operator::Divide {
                operator = Operator::Multiply;
                number = number.recip();
            }
            let right = scalar_like(&left, number, right_span)?;
            (*left, right)
        }
        (Value::Number(number), Value::Signal(right), Some(_)) => {
            (scalar_like(&right, number, left_span)?, *right)
        }
        (left @ (Value::Number(_) | Value::Formula(_)), right, Some(calculate)) => {
            let operands = vec![left.into_formula(left_span)?, right.into_formula(right_span)?];
            return value::calculate(calculate, operands, left_span.to(right_span));
        }
        (left, right, _) => (left.into_signal(left_span)?, right.into_signal(right_span)?),
    };

    let net = join(left.net, operator, right.net, link.span)?;
    if net.inputs().max(net.outputs()) > MAX_CHANNELS {
        let message = format!("this makes more than {MAX_CHANNELS} channels");
        return link.span.fail(message, "mix some of them with `+` or `&`");
    }
    let cost = GraphCost::node(WORK_PER_CHANNEL * net.outputs() as u32);
    total.charge(cost, link.span)?;
    Ok(Value::signal(net, left.cost.plus(right.cost).plus(cost)))
}

fn arithmetic(operator: Operator) -> Option<Calculation> {
    match operator {
        Operator::Multiply => Some(|[a, b, _]| a * b),
        Operator::Divide => Some(|[a, b, _]| a / b),
        Operator::Add => Some(|[a, b, _]| a + b),
        Operator::Subtract => Some(|[a, b, _]| a - b),
        Operator::Pipe | Operator::Bus | Operator::Branch | Operator::Stack => None,
    }
}

/// `number` on as many channels as `signal` has.
fn scalar_like(signal: &SignalNet, number: f64, span: Span) -> Result<SignalNet> {
    if !(number as f32).is_finite() {
        let help = "look for a division by zero; a variable can be 0";
        return span.fail("this makes the signal infinite", help);
    }
    let net = Net::scalar(signal.net.outputs(), number as f32);
    Ok(SignalNet { net, cost: GraphCost::default() })
}

fn join(left: Net, operator: Operator, right: Net, span: Span) -> Result<Net> {
    let inputs = |net: &Net| count(net.inputs(), "input");
    let outputs = |net: &Net| count(net.outputs(), "output");
    let channels = |net: &Net| format!("{} and {}", inputs(net), outputs(net));
    let (message, help) = match operator {
        Operator::Multiply if Net::can_binary(&left, &right) => return Ok(left * right),
        Operator::Add if Net::can_binary(&left, &right) => return Ok(left + right),
        Operator::Subtract if Net::can_binary(&left, &right) => return Ok(left - right),
        Operator::Pipe if Net::can_pipe(&left, &right) => return Ok(left >> right),
        Operator::Bus if Net::can_bus(&left, &right) => return Ok(left & right),
        Operator::Branch if Net::can_branch(&left, &right) => return Ok(left ^ right),
        Operator::Stack => return Ok(left | right),

        Operator::Divide => {
            ("cannot divide by a signal".to_owned(), "multiply it, or divide by a number")
        }
        Operator::Multiply | Operator::Add | Operator::Subtract => (
            format!("cannot combine {} with {}", outputs(&left), outputs(&right)),
            "both sides need as many outputs; `>> pan(0)` makes mono into stereo",
        ),
        Operator::Pipe => (
            format!("{} piped into {}", outputs(&left), inputs(&right)),
            pipe_help(left.outputs(), right.inputs()),
        ),
        Operator::Bus => (
            format!("cannot bus {} with {}", channels(&left), channels(&right)),
            "both sides of `&` need the same inputs and outputs; `pass()` is the dry signal",
        ),
        Operator::Branch => (
            format!("cannot branch into {} and {}", inputs(&left), inputs(&right)),
            "both sides of `^` need as many inputs",
        ),
    };
    span.fail(message, help)
}

fn pipe_help(outputs: usize, inputs: usize) -> &'static str {
    if inputs == 0 {
        "the right side is a source; mix it in with `+`, or shape it with `*`"
    } else if outputs > inputs {
        "mix the channels first, as in `>> join::<U2>()`, or stack a node for each with `|`"
    } else {
        "stack the missing inputs on the left with `|`; note that `a >> b * c` is `a >> (b * c)`"
    }
}
