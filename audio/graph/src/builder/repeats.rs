//! The operators spelled as functions: once, as `bus(a, b)`, or in a loop, as `busi` and `busf`.

use super::GraphBuilder;
use super::calls::FormCall;
use crate::Result;
use crate::limits::MAX_REPEATS;
use crate::nodes::parameter::range;
use crate::number::Number;
use crate::operator::Operator;
use crate::value::{Operand, Value};

impl GraphBuilder {
    pub(super) fn combinator<'a>(&mut self, call: FormCall<'a>) -> Result<Value<'a>> {
        match (operator_named(call.name), call.arguments.as_slice()) {
            (Some(operator), [a, b]) => self.binary(a.clone(), operator, call.span, b.clone()),
            (None, [graph]) => self.not(graph.clone()),
            _ => Err(call.wrong_arguments()),
        }
    }

    /// Each copy is built and charged for as if it were written out.
    pub(super) fn repeat<'a>(&mut self, call: &FormCall<'a>) -> Result<Value<'a>> {
        let (stem, counter) = call.name.split_at(call.name.len() - 1);
        let (Some(operator), [count, closure]) = (operator_named(stem), &call.arguments[..]) else {
            return Err(call.wrong_arguments());
        };
        let parameter = range("count", 1.0, MAX_REPEATS as f32);
        let count = parameter.check(count.float()?, None, count.span)? as usize;
        let copy = |builder: &mut Self, index: usize| {
            builder.count_step(call.span)?;
            let argument = match counter {
                "i" => Number::Integer(index as i128),
                _ if count == 1 => Number::Float(0.5),
                _ => Number::Float(index as f64 / (count - 1) as f64),
            };
            let argument = Operand { value: Value::constant(argument), span: closure.span };
            builder.apply(closure, vec![argument], "closure")
        };
        let mut all = copy(self, 0)?;
        for index in 1..count {
            let next = copy(self, index)?;
            all = Operand { value: self.binary(all, operator, call.span, next)?, span: call.span };
        }
        Ok(all.value)
    }
}

fn operator_named(name: &str) -> Option<Operator> {
    Some(match name {
        "pipe" => Operator::Pipe,
        "bus" => Operator::Bus,
        "branch" => Operator::Branch,
        "stack" => Operator::Stack,
        "sum" => Operator::Add,
        "product" => Operator::Multiply,
        _ => return None,
    })
}
