//! The forms for numbers that change while a sound plays.

use fundsp::prelude32::{Net, Shared, follow, monitor, timer, var};

use super::GraphBuilder;
use super::calls::{FormCall, check};
use crate::formula::{Formula, Term};
use crate::nodes::parameter::LEVEL;
use crate::nodes::{MEDIUM, NodeRole};
use crate::operator::Operator;
use crate::value::{Operand, Value};
use crate::{GraphCost, Result, Variable};

/// The game sets a variable once a frame. Its signal goes half of the way to each new value in
/// this time, so that no step is heard.
const SMOOTHING_S: f32 = 0.02;

impl GraphBuilder {
    pub(super) fn variable_form<'a>(&mut self, call: &FormCall<'a>) -> Result<Value<'a>> {
        let (span, cost) = (call.span, GraphCost::node(MEDIUM));
        match (call.name, call.arguments.as_slice()) {
            ("shared", [_]) => Ok(Value::Shared(Shared::new(check(&[LEVEL], &call.arguments)?[0]))),
            ("var", [variable]) => self.var(variable),
            ("var_fn", [variable, closure]) => {
                let source = Operand { value: self.var(variable)?, span };
                let input = Value::Number(Formula::leaf(Term::Input(0)));
                let mapped = Operand { value: self.map(closure, input, Some(1))?, span };
                self.binary(source, Operator::Pipe, span, mapped)
            }
            ("monitor", [shared, meter]) => {
                let NodeRole::Meter(kind) = meter.role() else {
                    return meter
                        .span
                        .fail("expected a meter", "write one, as in `Meter::Rms(0.1)`");
                };
                let shared = own_shared(shared)?;
                self.new_node(cost, span, || Net::wrap(Box::new(monitor(&shared, kind))))
            }
            ("timer", [shared]) => {
                let shared = own_shared(shared)?;
                self.new_node(cost, span, || Net::wrap(Box::new(timer(&shared))))
            }
            _ => Err(call.wrong_arguments()),
        }
    }

    fn var<'a>(&mut self, variable: &Operand<'a>) -> Result<Value<'a>> {
        let shared = self.follow(variable)?;
        // `held` is a gate, which has to reach 0.
        let is_smoothed = matches!(variable.value, Value::Variable(it, _) if it != Variable::Held);
        self.new_node(GraphCost::node(MEDIUM), variable.span, || {
            if is_smoothed {
                Net::wrap(Box::new(var(&shared) >> follow(SMOOTHING_S)))
            } else {
                Net::wrap(Box::new(var(&shared)))
            }
        })
    }

    /// `.value()`: the value at the start, or in a formula the value at that moment.
    pub(super) fn current_value<'a>(&mut self, variable: &Operand<'a>) -> Result<Value<'a>> {
        if !self.is_in_formula && matches!(variable.value, Value::Variable(..)) {
            return Ok(Value::Number(variable.formula()?));
        }
        let value = Formula::leaf(Term::Shared(self.follow(variable)?));
        Ok(Value::Number(if self.is_in_formula {
            value
        } else {
            value.calculate(variable.span)?
        }))
    }

    /// `.set(level)`
    pub(super) fn set<'a>(
        &mut self,
        shared: &Operand<'a>,
        level: &Operand<'a>,
    ) -> Result<Value<'a>> {
        if self.is_in_formula {
            return shared.span.fail("a formula cannot set a variable", "write it with `monitor`");
        }
        own_shared(shared)?.set(LEVEL.check(level.float()?, None, level.span)?);
        Ok(Value::List([].into()))
    }

    fn follow(&mut self, operand: &Operand<'_>) -> Result<Shared> {
        match &operand.value {
            Value::Variable(variable, value) => Ok(self.live.open(*variable, *value)),
            Value::Shared(shared) => Ok(shared.clone()),
            _ => {
                let help =
                    "name one, as in `var(speed)`, and calculate afterwards: `var(speed) * 2`";
                operand.span.fail("expected a variable", help)
            }
        }
    }
}

/// The game's variables cannot be written.
fn own_shared(operand: &Operand<'_>) -> Result<Shared> {
    match &operand.value {
        Value::Shared(shared) => Ok(shared.clone()),
        _ => operand.span.fail("expected a `shared`", "make one, as in `let level = shared(0);`"),
    }
}
