//! The forms for constants and chance, and those that are there only for Rust's types.

use fundsp::prelude32::{Adaptive, Net, shape};

use super::calls::{FormCall, check, shape_of};
use super::{GraphBuilder, choose};
use crate::formula::Formula;
use crate::nodes::parameter::range;
use crate::nodes::{AnyShape, HEAVY, NodeRole, steady};
use crate::number::Number;
use crate::value::{Operand, SignalNet, Value};
use crate::{GraphCost, Result, Span};

impl GraphBuilder {
    pub(super) fn value_form<'a>(&mut self, call: &FormCall<'a>) -> Result<Value<'a>> {
        match (call.name, call.arguments.as_slice()) {
            ("dc" | "constant", [levels]) => self.constant(levels),
            ("rand", [low, high]) => {
                let (low, high) = (low.float()?, high.float()?);
                let number = Number::Float(low + (high - low) * self.random.random());
                Ok(Value::Number(Formula::constant(number).calculate(call.span)?))
            }
            ("pick" | "nth", [index, options @ ..]) if !options.is_empty() => {
                choose(index, options)
            }
            ("Adaptive::new", [_, inner]) => self.adaptive(call, inner),
            // `Tanh(2)`, `Meter::Rms(0.1)` and their kin are nodes already.
            ("shape" | "meter" | "unit" | "Net::wrap" | "Box::new", [graph]) => {
                Ok(Value::node(self.signal(graph.clone())?))
            }
            ("Frame::from", [array]) => Ok(array.value.clone()),
            _ => Err(call.wrong_arguments()),
        }
    }

    pub(super) fn random_index<'a>(&mut self, options: usize, span: Span) -> Operand<'a> {
        let index = Number::Float(self.random.random() * options as f64);
        Operand { value: Value::constant(index), span }
    }

    fn constant<'a>(&mut self, levels: &Operand<'a>) -> Result<Value<'a>> {
        let mut numbers = Vec::new();
        for level in levels.channels()? {
            numbers.push(level.float()? as f32);
        }
        self.new_node(GraphCost::node(numbers.len() as u32), levels.span, || steady(&numbers))
    }

    fn adaptive<'a>(&mut self, call: &FormCall<'a>, inner: &Operand<'a>) -> Result<Value<'a>> {
        let seconds = check(&[range("seconds", 0.0001, 30.0)], &call.arguments)?[0];
        let inner_shape = shape_of(inner)?;
        if matches!(inner_shape, AnyShape::Adaptive(_)) {
            return inner.span.fail("this shaper adapts already", "use one such as `Tanh(2)`");
        }
        let adaptive = AnyShape::Adaptive(Box::new(Adaptive::new(seconds, inner_shape)));
        let cost = GraphCost::node(2 * HEAVY);
        self.total.charge(cost, call.span)?;
        let net = Net::wrap(Box::new(shape(adaptive.clone())));
        Ok(Value::node(SignalNet { net, cost, role: NodeRole::Shape(adaptive) }))
    }
}
