//! Applies an operator to numbers, to signals, or to one of each.

use fundsp::prelude32::{AudioUnit, Net};

use super::GraphBuilder;
use crate::connect::connect;
use crate::expiry::expire_after;
use crate::formula::{Arguments, Formula, Term};
use crate::nodes::NodeRole;
use crate::number::Number;
use crate::operator::Operator;
use crate::syntax::{ChainStep, Expr};
use crate::value::{Operand, PendingOperation, Scope, SignalNet, Value};
use crate::{GraphCost, Result, Span};

const WORK_PER_CHANNEL: u32 = 1;

impl GraphBuilder {
    pub(super) fn negate<'a>(&mut self, operand: Operand<'a>) -> Result<Value<'a>> {
        let span = operand.span;
        if operand.value.is_number() {
            return Ok(Value::Number(Formula::new(Term::Negate(operand.formula()?), span)?));
        }
        let signal = self.signal(operand)?;
        let extra = GraphCost::node(2);
        self.total.charge(extra, span)?;
        Ok(Value::signal(-signal.net, signal.cost.plus(extra)))
    }

    pub(super) fn not<'a>(&mut self, operand: Operand<'a>) -> Result<Value<'a>> {
        if operand.value.is_number() {
            let zero = Formula::constant(Number::ZERO);
            let is_zero = Term::Binary(operand.formula()?, Operator::Equal, zero);
            return Ok(Value::Number(Formula::new(is_zero, operand.span)?));
        }
        let signal = self.signal(operand)?;
        Ok(Value::signal(!signal.net, signal.cost))
    }

    pub(super) fn chain<'a>(
        &mut self,
        first: &'a Expr,
        links: &'a [ChainStep],
        scope: &Scope<'a>,
    ) -> Result<Value<'a>> {
        let mut left = self.evaluate(first, scope)?;
        for link in links {
            let span = left.span.to(link.operand.span);
            let value = match short_circuit(&left, link.operator) {
                Some(is_true) => Value::constant(Number::from_bool(is_true)),
                None => {
                    let right = self.evaluate(&link.operand, scope)?;
                    self.binary(left, link.operator, link.span, right)?
                }
            };
            left = Operand { value, span };
        }
        Ok(left.value)
    }

    /// `span` is the operator's.
    pub(super) fn binary<'a>(
        &mut self,
        left: Operand<'a>,
        operator: Operator,
        span: Span,
        right: Operand<'a>,
    ) -> Result<Value<'a>> {
        let pending = |other: &Operand<'a>, is_other_on_the_left| PendingOperation {
            operator,
            span,
            other: other.clone(),
            is_other_on_the_left,
        };
        match (&left.value, &right.value) {
            (Value::Uncounted(node), _) => return self.infer(node, pending(&right, false)),
            (_, Value::Uncounted(node)) => return self.infer(node, pending(&left, true)),
            (a, b) if a.is_number() && b.is_number() => return calculate(&left, operator, &right),
            _ => {}
        }

        let (mut left, operator, mut right) = if operator.is_arithmetic() && right.value.is_number()
        {
            let (operator, number) = match operator {
                Operator::Divide => (Operator::Multiply, right.float()?.recip()),
                _ => (operator, right.float()?),
            };
            let left = self.signal(left)?;
            let right = scalar_like(&left, number, right.span)?;
            (left, operator, right)
        } else if operator.is_arithmetic() && left.value.is_number() {
            if !matches!(right.value, Value::Signal(_)) {
                return Err(right.mismatch("a number"));
            }
            let right = self.signal(right)?;
            (scalar_like(&right, left.float()?, left.span)?, operator, right)
        } else {
            (self.signal(left)?, operator, self.signal(right)?)
        };
        match (&left.role, operator, &right.role) {
            (_, Operator::Multiply, &NodeRole::Ends(seconds)) => {
                expire_after(&mut left.net, seconds)
            }
            (&NodeRole::Ends(seconds), Operator::Multiply, _) => {
                expire_after(&mut right.net, seconds)
            }
            _ => {}
        }
        let net = connect(left.net, operator, right.net, span)?;
        let cost = GraphCost::node(WORK_PER_CHANNEL * net.outputs() as u32);
        self.total.charge(cost, span)?;
        Ok(Value::signal(net, left.cost.plus(right.cost).plus(cost)))
    }
}

/// What `&&` or `||` comes to, if `left` is enough to tell.
fn short_circuit(left: &Operand<'_>, operator: Operator) -> Option<bool> {
    let decisive = match operator {
        Operator::And => false,
        Operator::Or => true,
        _ => return None,
    };
    (left.number().ok()?.is_true() == decisive).then_some(decisive)
}

fn calculate<'a>(left: &Operand<'_>, operator: Operator, right: &Operand<'_>) -> Result<Value<'a>> {
    let (a, b) = (left.formula()?, right.formula()?);
    // `440 | 1` is a mistake, and `seed | 1` is not.
    let samples = [&a, &b].map(|formula| formula.at(Arguments::default()));
    if operator.is_routing() && !Number::are_integers(&samples) {
        return Err(left.mismatch("a signal"));
    }
    Ok(Value::Number(Formula::new(Term::Binary(a, operator, b), left.span.to(right.span))?))
}

/// `number` on as many channels as `signal` has.
fn scalar_like(signal: &SignalNet, number: f64, span: Span) -> Result<SignalNet> {
    if !(number as f32).is_finite() {
        let help = "look for a division by zero; a variable can be 0";
        return span.fail("this makes the signal infinite", help);
    }
    let net = Net::scalar(signal.net.outputs(), number as f32);
    Ok(SignalNet { net, cost: GraphCost::default(), role: NodeRole::Plain })
}
