//! What follows a value: a method, an index or a cast.

use fundsp::prelude32::Setting;

use super::calls::calculate;
use super::{GraphBuilder, choose};
use crate::error::count;
use crate::formula::{Formula, Term};
use crate::math::{FUNCTIONS, MathFunction};
use crate::nodes::parameter::{range, share};
use crate::nodes::{NodeRole, SettingKind};
use crate::number::{Number, NumberType};
use crate::operator::Operator;
use crate::syntax::{Call, Expr, Identifier, Suffix};
use crate::value::{Operand, Scope, Value};
use crate::{GraphError, Result};

impl GraphBuilder {
    pub(super) fn postfix<'a>(
        &mut self,
        base: &'a Expr,
        suffixes: &'a [Suffix],
        scope: &Scope<'a>,
    ) -> Result<Value<'a>> {
        let mut operand = self.evaluate(base, scope)?;
        for suffix in suffixes {
            self.count_step(operand.span)?;
            // What is in a suffix is nested, though a long row of them is not.
            self.depth += 1;
            let (value, end) = match suffix {
                Suffix::Method(call) => (self.method(operand, call, scope)?, call.span),
                Suffix::Index(index) => {
                    (part(&operand, &self.evaluate(index, scope)?)?, index.span)
                }
                Suffix::Cast(name) => (cast(&operand, name)?, name.span),
            };
            self.depth -= 1;
            operand = Operand { value, span: base.span.to(end) };
        }
        Ok(operand.value)
    }

    fn method<'a>(
        &mut self,
        receiver: Operand<'a>,
        call: &'a Call,
        scope: &Scope<'a>,
    ) -> Result<Value<'a>> {
        let arguments = self.evaluate_all(&call.arguments, scope)?;
        match (call.name.text.as_str(), &receiver.value, arguments.as_slice()) {
            ("clone" | "into" | "to_f32" | "to_f64", _, []) => Ok(receiver.value),
            ("len", Value::List(items), []) => {
                Ok(Value::constant(Number::Integer(items.len() as i128)))
            }
            ("value", _, []) => self.current_value(&receiver),
            ("set" | "set_value", _, [level]) => self.set(&receiver, level),
            (_, Value::Signal(_), [value]) => self.setting(receiver, &call.name, value),
            (_, Value::Signal(_), _) => Err(no_such_setting(&call.name)),
            _ => self.number_method(receiver, arguments, call),
        }
    }

    fn number_method<'a>(
        &mut self,
        receiver: Operand<'a>,
        mut arguments: Vec<Operand<'a>>,
        call: &Call,
    ) -> Result<Value<'a>> {
        let (name, span) = (call.name.text.as_str(), receiver.span.to(call.span));
        let Some(function) = MathFunction::named(name) else {
            let known = FUNCTIONS.iter().map(|function| function.name);
            let fallback = "docs/sound.md lists every function";
            return Err(GraphError::unknown(call.name.span, name, known, fallback));
        };
        match (name, arguments.as_slice()) {
            ("log", [base]) => {
                let log = |of: &Operand<'a>| -> Result<_> {
                    Ok(Operand {
                        value: calculate(function, std::slice::from_ref(of), span)?,
                        span,
                    })
                };
                return self.binary(log(&receiver)?, Operator::Divide, span, log(base)?);
            }
            // The function takes last what the method takes first.
            ("clamp", _) => arguments.push(receiver),
            _ => arguments.insert(0, receiver),
        }
        calculate(function, &arguments, span)
    }

    fn setting<'a>(
        &mut self,
        receiver: Operand<'a>,
        name: &Identifier,
        value: &Operand<'a>,
    ) -> Result<Value<'a>> {
        let NodeRole::Settable(node, kind) = receiver.role() else {
            return Err(no_such_setting(name));
        };
        let number = value.number()?;
        // Addressed as in fundsp: an oscillator ends its pipe, and a noise starts it.
        let setting = match (name.text.as_str(), kind) {
            ("phase", SettingKind::Phase) => {
                Setting::phase(share("phase").check(number.float(), None, value.span)?).right()
            }
            ("seed", SettingKind::Seed) => {
                let float =
                    range("seed", 0.0, u64::MAX as f32).check(number.float(), None, value.span)?;
                let is_exact = !matches!(number, Number::Float(_));
                Setting::seed(if is_exact { number.seed() } else { float as u64 }).left()
            }
            ("interval", SettingKind::Interval) => Setting::interval(
                range("interval", 0.001, 1.0).check(number.float(), None, value.span)?,
            ),
            _ => return Err(no_such_setting(name)),
        };
        let mut signal = self.signal(receiver)?;
        signal.net.node_mut(node).set(setting);
        signal.net.node_mut(node).reset();
        Ok(Value::node(signal))
    }
}

fn no_such_setting(name: &Identifier) -> GraphError {
    let help = "right after an oscillator comes `.phase(…)`, after a noise `.seed(…)`, and after an \
        `lfo` `.interval(…)`";
    GraphError::new(name.span, format!("this has no setting `{}`", name.text), help)
}

fn part<'a>(list: &Operand<'a>, index: &Operand<'a>) -> Result<Value<'a>> {
    if !matches!(list.value, Value::List(_)) {
        return Err(list.mismatch("a tuple or an array"));
    }
    let parts = list.parts();
    let known = index.formula()?.as_constant().map_or(0.0, Number::float);
    if !(0.0..parts.len() as f64).contains(&known) {
        let message = format!("there is no part {known} among {}", count(parts.len(), "part"));
        return index.span.fail(message, "the first is 0; `% notes.len()` starts over");
    }
    choose(index, &parts)
}

fn cast<'a>(operand: &Operand<'_>, name: &Identifier) -> Result<Value<'a>> {
    let Some(to) = NumberType::named(&name.text) else {
        let message = format!("`{}` is not a type of number", name.text);
        return name.span.fail(message, "cast to one such as `f32`, `u64` or `usize`");
    };
    Ok(Value::Number(Formula::new(Term::Cast(operand.formula()?, to), operand.span)?))
}
