//! Evaluates `name(arguments)`: a sub-graph, a node, a function, or a form with rules of its own.

use fundsp::prelude32::{AudioUnit, FeedbackUnit, Net, lfo};

use super::{Binding, BoundValue, GraphBuilder, Scope};
use crate::built_ins::{FORMS, built_in_names, form_name};
use crate::error::count;
use crate::math::{self, FUNCTIONS, MathFunction};
use crate::nodes::{NODES, NodeDef, steady};
use crate::syntax::{Call, Closure, Expr, ExprKind};
use crate::value::{self, SignalNet, Value};
use crate::{GraphCost, GraphError, Result};

/// Inside a feedback loop a network runs a sample at a time, which costs this much more a node.
const FEEDBACK_WORK_PER_NODE: u32 = 25;
const LFO_WORK: u32 = 5;

impl GraphBuilder {
    pub(super) fn call(&mut self, call: &Call, scope: Scope) -> Result<Value> {
        let name = call.name.text.as_str();
        let bound = scope.find(&call.name);
        let is_sub_graph = matches!(bound, Some(BoundValue::Closure { .. }));
        if !is_sub_graph && let Some(node) = NODES.iter().find(|node| node.name == name) {
            return self.node(node, call, scope);
        }

        let value = if let Some(&BoundValue::Closure { closure, earlier_lets }) = bound {
            self.sub_graph(closure, &scope.lets[..earlier_lets], call, scope)?
        } else if let Some(function) = FUNCTIONS.iter().find(|function| function.name == name) {
            self.function(function, call, scope)?
        } else if let Some(form) = FORMS.into_iter().find(|form| form_name(form) == name) {
            self.form(form, call, scope)?
        } else if bound.is_some() {
            return call.span.fail(format!("`{name}` cannot be called"), "remove the parentheses");
        } else {
            let known = built_in_names().chain(scope.bindings().map(|binding| binding.name));
            let fallback = "docs/sound.md lists every node";
            return Err(GraphError::unknown(call.name.span, name, known, fallback));
        };
        let Some((setting, _)) = call.setting.as_deref() else { return Ok(value) };
        let help = "put it right after an oscillator or a noise";
        setting.span.fail(format!("`{name}` has no settings"), help)
    }

    fn node(&mut self, node: &NodeDef, call: &Call, scope: Scope) -> Result<Value> {
        if call.arguments.len() != node.parameters.len() {
            return Err(wrong_arguments(call, &node.signature()));
        }
        let mut arguments = Vec::new();
        for (parameter, expr) in node.parameters.iter().zip(&call.arguments) {
            arguments.push(parameter.check(self.number(expr, scope)?, expr.span)?);
        }
        let setting = match call.setting.as_deref() {
            Some((name, expr)) => Some(node.setting(name, self.number(expr, scope)?, expr.span)?),
            None => None,
        };
        self.new_node(node.cost(&arguments), call.span, || node.make(&arguments, setting))
    }

    fn function(&mut self, function: &MathFunction, call: &Call, scope: Scope) -> Result<Value> {
        if call.arguments.len() != function.parameters.len() {
            return Err(wrong_arguments(call, &function.signature()));
        }
        let arguments =
            call.arguments.iter().map(|expr| self.evaluate(expr, scope)?.into_formula(expr.span));
        value::calculate(function.calculate, arguments.collect::<Result<_>>()?, call.span)
    }

    fn sub_graph(
        &mut self,
        closure: &Closure,
        earlier_lets: &[Binding],
        call: &Call,
        scope: Scope,
    ) -> Result<Value> {
        let names = closure.parameters.iter().map(|name| name.text.as_str());
        if call.arguments.len() != names.len() {
            let names = names.collect::<Vec<_>>().join(", ");
            return Err(wrong_arguments(call, &format!("{}({names})", call.name.text)));
        }
        let mut parameters = Vec::new();
        for (name, expr) in names.zip(&call.arguments) {
            let bound = BoundValue::value(self.evaluate(expr, scope)?);
            parameters.push(Binding { name, bound });
        }
        self.evaluate(&closure.body, Scope { parameters: &parameters, ..Scope::top(earlier_lets) })
    }

    fn form(&mut self, signature: &str, call: &Call, scope: Scope) -> Result<Value> {
        match (call.name.text.as_str(), call.arguments.as_slice()) {
            ("dc" | "constant", [levels]) => self.constant(levels, scope),
            ("lfo" | "envelope", [formula]) => self.lfo(formula, scope),
            // `Tanh(2)` and its kin are nodes already; `shape` is here to keep fundsp's spelling.
            ("shape", [shaper]) => {
                Ok(Value::Signal(self.evaluate(shaper, scope)?.into_signal(shaper.span)?.into()))
            }
            ("feedback", [graph]) => self.feedback(graph, scope),
            ("rand", [low, high]) => {
                let (low, high) = (self.number(low, scope)?, self.number(high, scope)?);
                let arguments = [low, high, self.random()].map(math::Formula::Constant);
                let between = |[low, high, x]: [f64; 3]| low + (high - low) * x;
                value::calculate(between, arguments.into(), call.span)
            }
            ("pick", options @ [_, ..]) => {
                let index = self.random() * options.len() as f64;
                self.choose(index, options, scope)
            }
            ("nth", [index, options @ ..]) if !options.is_empty() => {
                let index = self.number(index, scope)?;
                self.choose(index, options, scope)
            }
            _ => Err(wrong_arguments(call, signature)),
        }
    }

    /// Works out every option, so that a mistake shows whichever is chosen.
    fn choose(&mut self, index: f64, options: &[Expr], scope: Scope) -> Result<Value> {
        let numbers = options.iter().map(|option| self.number(option, scope));
        let numbers = numbers.collect::<Result<Vec<_>>>()?;
        Ok(Value::Number(numbers[(index as usize).min(numbers.len() - 1)]))
    }

    fn constant(&mut self, levels: &Expr, scope: Scope) -> Result<Value> {
        let numbers = match self.evaluate(levels, scope)? {
            Value::Tuple(numbers) => numbers,
            other => vec![other.into_number(levels.span)?],
        };
        let numbers: Vec<f32> = numbers.into_iter().map(|number| number as f32).collect();
        let cost = GraphCost::node(numbers.len() as u32);
        self.new_node(cost, levels.span, || steady(&numbers))
    }

    fn lfo(&mut self, argument: &Expr, scope: Scope) -> Result<Value> {
        let help = "write it as in `|t| exp(-10 * t)`";
        let (time, body) = match &argument.kind {
            ExprKind::Closure(Closure { parameters, body }) if parameters.len() == 1 => {
                (&parameters[0].text, body)
            }
            _ => return argument.span.fail("expected a formula of time", help),
        };
        let scope = Scope { time: Some(time), ..scope };
        let formula = self.evaluate(body, scope)?.into_formula(body.span)?;
        let cost = GraphCost::node(LFO_WORK + formula.terms() / 2);
        let level = move |time_s: f32| formula.at(time_s.into()) as f32;
        self.new_node(cost, argument.span, || Net::wrap(Box::new(lfo(level))))
    }

    fn feedback(&mut self, graph: &Expr, scope: Scope) -> Result<Value> {
        let SignalNet { net, cost } = self.evaluate(graph, scope)?.into_signal(graph.span)?;
        if net.inputs() != net.outputs() || net.inputs() == 0 {
            let (inputs, outputs) = (count(net.inputs(), "input"), count(net.outputs(), "output"));
            let help = "loop a filter or a delay, as in `feedback(delay(0.1) * 0.5)`";
            return graph.span.fail(format!("cannot feed {outputs} back to {inputs}"), help);
        }
        let extra = GraphCost::node(FEEDBACK_WORK_PER_NODE * cost.nodes);
        self.total.charge(extra, graph.span)?;
        let looped = FeedbackUnit::new(0.0, Box::new(net));
        Ok(Value::signal(Net::wrap(Box::new(looped)), cost.plus(extra)))
    }
}

fn wrong_arguments(call: &Call, signature: &str) -> GraphError {
    let given = count(call.arguments.len(), "argument");
    let message = format!("`{}` does not take {given}", call.name.text);
    GraphError::new(call.span, message, format!("call it as `{signature}`"))
}
