//! Works out a count of channels that was left out, as in `stereo >> join()`.
//!
//! The node waits, with every count as a candidate. Each operator strikes out those that would not
//! fit. When one is left, the node is made and the operators are applied.

use std::rc::Rc;

use super::GraphBuilder;
use crate::connect::Channels;
use crate::limits::{MAX_CHANNELS, MAX_DEPTH};
use crate::nodes::NodeDef;
use crate::number::Number;
use crate::operator::Operator;
use crate::value::{Operand, PendingOperation, UncountedSignal, Value};
use crate::{Result, Span};

impl GraphBuilder {
    pub(super) fn uncounted<'a>(
        node: &'static NodeDef,
        channels: fn(usize) -> Channels,
        arguments: Vec<Operand<'a>>,
        span: Span,
    ) -> Value<'a> {
        let candidates = (1..=MAX_CHANNELS).map(|count| (count, channels(count))).collect();
        let operations = Vec::new();
        Value::Uncounted(Rc::new(UncountedSignal { node, span, arguments, operations, candidates }))
    }

    pub(super) fn infer<'a>(
        &mut self,
        before: &Rc<UncountedSignal<'a>>,
        operation: PendingOperation<'a>,
    ) -> Result<Value<'a>> {
        let is_usable = matches!(operation.other.value, Value::Signal(_));
        if !is_usable && !operation.other.value.is_number() {
            return Err(operation.other.mismatch("a signal"));
        }
        if before.operations.len() == MAX_DEPTH {
            let waiting = Operand { value: Value::Uncounted(Rc::clone(before)), span: before.span };
            return Err(waiting.mismatch("a signal"));
        }
        let mut after = UncountedSignal::clone(before);
        after.candidates = (before.candidates.iter())
            .filter_map(|&(count, channels)| Some((count, result_of(channels, &operation)?)))
            .collect();
        after.operations.push(operation);
        match after.candidates[..] {
            // No count fits, and any will show why.
            [] => self.finish(after, before.candidates[0].0),
            [(count, _)] => self.finish(after, count),
            _ => Ok(Value::Uncounted(Rc::new(after))),
        }
    }

    fn finish<'a>(&mut self, signal: UncountedSignal<'a>, count: usize) -> Result<Value<'a>> {
        let UncountedSignal { node, span, mut arguments, operations, .. } = signal;
        arguments.insert(0, Operand { value: Value::constant(Number::Whole(count as f64)), span });
        let mut value = self.node(node, arguments, span)?;
        for PendingOperation { operator, span: at, other, is_other_on_the_left } in operations {
            let own = Operand { value, span };
            let (left, right) = if is_other_on_the_left { (other, own) } else { (own, other) };
            value = self.binary(left, operator, at, right)?;
        }
        Ok(value)
    }
}

fn result_of(own: Channels, operation: &PendingOperation<'_>) -> Option<Channels> {
    let Value::Signal(other) = &operation.other.value else {
        // A number applies to every channel.
        let operator = operation.operator;
        return (operator.is_arithmetic() && operator != Operator::Remainder).then_some(own);
    };
    let other = Channels::of(&other.signal.net);
    let (left, right) = if operation.is_other_on_the_left { (other, own) } else { (own, other) };
    left.connected(operation.operator, right)
}
