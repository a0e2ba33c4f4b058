//! The forms that take a closure, and run it while the sound plays.

use super::GraphBuilder;
use super::calls::{FormCall, check};
use crate::error::count;
use crate::formula::{Formula, Term};
use crate::limits::MAX_FORMULA_INPUTS;
use crate::nodes::parameter::{LONGEST, SHORTEST, range};
use crate::nodes::{HEAVY, NodeRole, SettingKind, formulas, narrow};
use crate::value::{Operand, SignalNet, Value};
use crate::{GraphCost, Result};

const LFO_WORK: u32 = 5;
/// The estimated nanoseconds of one term, in a formula that is evaluated for every sample.
const WORK_PER_TERM: u32 = 12;

impl GraphBuilder {
    pub(super) fn closure_form<'a>(&mut self, call: &FormCall<'a>) -> Result<Value<'a>> {
        let leaf = |term| Value::Number(Formula::leaf(term));
        let (time, input) = (leaf(Term::Time), |index| leaf(Term::Input(index)));
        let frame = |inputs: usize| Value::List((0..inputs).map(input).collect());
        match (call.name, call.arguments.as_slice()) {
            ("lfo" | "envelope", [closure]) => self.lfo(closure, vec![time], Some(0)),
            ("lfo2" | "envelope2", [closure]) => self.lfo(closure, vec![time, input(0)], Some(1)),
            ("lfo3" | "envelope3", [closure]) => {
                self.lfo(closure, vec![time, input(0), input(1)], Some(2))
            }
            ("lfo_in" | "envelope_in", [closure]) => {
                let inputs = declared_inputs(closure)?;
                self.lfo(closure, vec![time, frame(inputs.unwrap_or(MAX_FORMULA_INPUTS))], inputs)
            }
            ("map", [closure]) => {
                let inputs = declared_inputs(closure)?;
                self.map(closure, frame(inputs.unwrap_or(MAX_FORMULA_INPUTS)), inputs)
            }
            ("shape_fn", [closure]) => self.map(closure, input(0), Some(1)),
            ("flanger", [_, _, _, closure]) => {
                let parameters = [range("feedback", -100.0, 100.0), SHORTEST, LONGEST];
                let a = check(&parameters, &call.arguments)?;
                let delay = self.one_formula(closure, time)?;
                let cost = GraphCost { delay_s: a[2], ..GraphCost::node(3 * HEAVY + delay.size) };
                self.new_node(cost, call.span, || formulas::flanger(a[0], a[1], a[2], delay))
            }
            ("phaser", [_, closure]) => {
                let feedback = check(&[range("feedback", -1.0, 1.0)], &call.arguments)?[0];
                let phase = self.one_formula(closure, time)?;
                let cost = GraphCost::node(3 * HEAVY + phase.size);
                self.new_node(cost, call.span, || formulas::phaser(feedback, phase))
            }
            ("ease_noise", [_, _, _]) | ("fractal_ease_noise", [_, _, _, _, _]) => {
                self.ease_noise(call)
            }
            _ => Err(call.wrong_arguments()),
        }
    }

    /// With no count of `inputs`, it has as many as the closure reads.
    fn lfo<'a>(
        &mut self,
        closure: &Operand<'a>,
        arguments: Vec<Value<'a>>,
        inputs: Option<usize>,
    ) -> Result<Value<'a>> {
        let outputs = self.formulas(closure, arguments)?;
        let (inputs, channels) = (inputs.unwrap_or(inputs_read(&outputs)), outputs.len());
        let cost = GraphCost::node(outputs.iter().map(|it| LFO_WORK + it.size / 2).sum());
        self.total.charge(cost, closure.span)?;
        let net = narrow(formulas::lfo(outputs, inputs > 0), inputs, channels);
        let settable = net.ids().next().map(|&id| NodeRole::Settable(id, SettingKind::Interval));
        Ok(Value::node(SignalNet { net, cost, role: settable.unwrap_or_default() }))
    }

    pub(super) fn map<'a>(
        &mut self,
        closure: &Operand<'a>,
        argument: Value<'a>,
        inputs: Option<usize>,
    ) -> Result<Value<'a>> {
        let outputs = self.formulas(closure, vec![argument])?;
        let inputs = inputs.unwrap_or(inputs_read(&outputs));
        let cost = GraphCost::node(outputs.iter().map(|it| WORK_PER_TERM * it.size).sum());
        self.new_node(cost, closure.span, || formulas::map(outputs, inputs))
    }

    fn ease_noise<'a>(&mut self, call: &FormCall<'a>) -> Result<Value<'a>> {
        if std::mem::replace(&mut self.is_in_ease, true) {
            return call.span.fail("an ease cannot use `ease_noise`", "use one such as `smooth3`");
        }
        let ease =
            self.one_formula(&call.arguments[0], Value::Number(Formula::leaf(Term::Eased)))?;
        self.is_in_ease = false;
        let rest = call.arguments[1..].iter().map(Operand::formula).collect::<Result<_>>()?;
        let noise = Formula::new(Term::EaseNoise(ease, rest), call.span)?;
        Ok(Value::Number(if self.is_in_formula { noise } else { noise.calculate(call.span)? }))
    }

    /// One for each of the closure's outputs.
    fn formulas<'a>(
        &mut self,
        closure: &Operand<'a>,
        arguments: Vec<Value<'a>>,
    ) -> Result<Vec<Formula>> {
        self.compile(closure, arguments)?.channels()?.iter().map(Operand::formula).collect()
    }

    fn one_formula<'a>(&mut self, closure: &Operand<'a>, argument: Value<'a>) -> Result<Formula> {
        self.compile(closure, vec![argument])?.formula()
    }

    fn compile<'a>(
        &mut self,
        closure: &Operand<'a>,
        arguments: Vec<Value<'a>>,
    ) -> Result<Operand<'a>> {
        let span = closure.span;
        if let Value::Closure(syntax, _) = closure.value
            && syntax.parameters.len() != arguments.len()
        {
            let message = format!("this closure needs {}", count(arguments.len(), "parameter"));
            let help = "`lfo` gives `|t|`, `lfo2` `|t, x|`, `lfo3` `|t, x, y|`, `lfo_in` \
                `|t, inputs|`, and `map` `|inputs|`";
            return span.fail(message, help);
        }
        let arguments = arguments.into_iter().map(|value| Operand { value, span }).collect();
        let was_in_formula = std::mem::replace(&mut self.is_in_formula, true);
        let result = self.apply(closure, arguments, "closure");
        self.is_in_formula = was_in_formula;
        result
    }
}

/// The count in the type of a closure's last parameter, as in `|i: &Frame<f32, U2>|`.
fn declared_inputs(closure: &Operand<'_>) -> Result<Option<usize>> {
    let Value::Closure(syntax, _) = closure.value else { return Ok(None) };
    let inputs = syntax.parameters.last().and_then(|last| last.annotation.channels);
    if inputs > Some(MAX_FORMULA_INPUTS) {
        let message = format!("a closure has at most {MAX_FORMULA_INPUTS} inputs");
        return closure.span.fail(message, "mix some of them first");
    }
    Ok(inputs)
}

fn inputs_read(formulas: &[Formula]) -> usize {
    formulas.iter().map(|formula| formula.inputs).max().unwrap_or(0)
}
