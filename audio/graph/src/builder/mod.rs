//! Evaluates a syntax tree into a fundsp network.

mod calls;

use std::cell::Cell;

use fundsp::net::Net;

use super::built_ins::built_in_names;
use super::limits::{MAX_CHANNELS, MAX_DEPTH, MAX_STEPS, too_deep};
use super::math::{self, CONSTANTS};
use super::syntax::{ChainStep, Closure, Expr, ExprKind, Identifier, Program};
use super::value::{self, Value};
use super::{
    GraphCost, GraphError, GraphInputs, Randomness, Result, Span, UnknownVariable, Variable,
    Variables, operators,
};

pub(super) fn build(
    program: &Program,
    variables: Variables,
    random: Randomness,
) -> Result<(Value, GraphCost, GraphInputs)> {
    let (total, uses) = Default::default();
    let mut builder = GraphBuilder { variables, random, uses, total, steps: 0, depth: 0 };
    let mut lets = Vec::new();
    for (name, expr) in &program.lets {
        let bound = match &expr.kind {
            ExprKind::Closure(closure) => BoundValue::Closure { closure, earlier_lets: lets.len() },
            _ => BoundValue::value(builder.evaluate(expr, Scope::top(&lets))?),
        };
        lets.push(Binding { name: &name.text, bound });
    }
    let result = builder.evaluate(&program.result, Scope::top(&lets))?;
    Ok((result, builder.total, builder.uses))
}

struct Binding<'a> {
    name: &'a str,
    bound: BoundValue<'a>,
}

enum BoundValue<'a> {
    /// A signal was charged for when it was made, which covers its first use.
    Value { value: Value, used: Cell<bool> },
    /// It sees only the `let`s before its own, so it cannot call itself.
    Closure { closure: &'a Closure, earlier_lets: usize },
}

impl BoundValue<'_> {
    fn value(value: Value) -> Self {
        Self::Value { value, used: Cell::new(false) }
    }
}

/// The names that an expression can see.
#[derive(Clone, Copy)]
struct Scope<'s, 'a> {
    lets: &'s [Binding<'a>],
    parameters: &'s [Binding<'a>],
    /// Inside an `lfo`, its name for the time.
    time: Option<&'s str>,
}

impl<'s, 'a> Scope<'s, 'a> {
    fn top(lets: &'s [Binding<'a>]) -> Self {
        Self { lets, parameters: &[], time: None }
    }

    /// Innermost first.
    fn bindings(self) -> impl Iterator<Item = &'s Binding<'a>> {
        self.lets.iter().chain(self.parameters).rev()
    }

    fn find(self, name: &Identifier) -> Option<&'s BoundValue<'a>> {
        self.bindings().find(|binding| binding.name == name.text).map(|binding| &binding.bound)
    }
}

struct GraphBuilder {
    variables: Variables,
    random: Randomness,
    /// No part of a graph is ever skipped, so every build of it finds the same.
    uses: GraphInputs,
    /// Charged before anything is allocated.
    total: GraphCost,
    steps: u32,
    depth: usize,
}

impl GraphBuilder {
    fn evaluate(&mut self, expr: &Expr, scope: Scope) -> Result<Value> {
        self.steps += 1;
        if self.steps > MAX_STEPS {
            let message = format!("the graph takes more than {MAX_STEPS} steps to work out");
            return expr.span.fail(message, "call sub-graphs less often");
        }
        // The parser has limited the text's depth, but each sub-graph that is called adds its own.
        if self.depth > MAX_DEPTH {
            return Err(too_deep(expr.span));
        }
        let nesting = usize::from(!matches!(expr.kind, ExprKind::Chain(..)));
        self.depth += nesting;
        let value = match &expr.kind {
            ExprKind::Number(number) => Ok(Value::Number(*number)),
            ExprKind::Name(name) => self.look_up(name, scope),
            ExprKind::Call(call) => self.call(call, scope),
            ExprKind::Parentheses(items) => self.parentheses(items, expr.span, scope),
            ExprKind::Negate(operand) => self.negate(operand, scope),
            ExprKind::Thru(operand) => self.thru(operand, scope),
            ExprKind::Chain(first, links) => self.chain(first, links, scope),
            ExprKind::Closure(_) => expr
                .span
                .fail("a closure cannot go here", "name it with `let`, or give it to `lfo`"),
        };
        self.depth -= nesting;
        value
    }

    fn number(&mut self, expr: &Expr, scope: Scope) -> Result<f64> {
        self.evaluate(expr, scope)?.into_number(expr.span)
    }

    fn look_up(&mut self, name: &Identifier, scope: Scope) -> Result<Value> {
        let text = name.text.as_str();
        if scope.time == Some(text) {
            return Ok(Value::Formula(math::Formula::Time));
        }
        let bound = scope.find(name);
        if let Some(BoundValue::Value { value, used }) = bound {
            if let Value::Signal(signal) = value
                && used.replace(true)
            {
                self.total.charge(signal.cost, name.span)?;
            }
            return Ok(value.clone());
        }
        if bound.is_some() || built_in_names().any(|built_in| built_in == text) {
            let message = format!("`{text}` has to be called");
            return name.span.fail(message, format!("add parentheses, as in `{text}()`"));
        }

        if let Ok(variable) = text.parse::<Variable>() {
            self.uses.variables[variable as usize] = true;
            return Ok(Value::Number(self.variables.get(variable).into()));
        }
        if let Some((_, number)) = CONSTANTS.into_iter().find(|&(known, _)| known == text) {
            return Ok(Value::Number(number));
        }
        let known = (Variable::ALL.map(Variable::name).into_iter())
            .chain(CONSTANTS.map(|(known, _)| known))
            .chain(scope.bindings().map(|binding| binding.name));
        Err(GraphError::unknown(name.span, text, known, &UnknownVariable.to_string()))
    }

    fn random(&mut self) -> f64 {
        self.uses.chance = true;
        self.random.random()
    }

    fn parentheses(&mut self, items: &[Expr], span: Span, scope: Scope) -> Result<Value> {
        if let [inner] = items {
            return self.evaluate(inner, scope);
        }
        if !(2..=MAX_CHANNELS).contains(&items.len()) {
            let message = format!("a tuple holds 2 to {MAX_CHANNELS} numbers");
            return span.fail(message, "write it as in `(440, 0.7)`");
        }
        items.iter().map(|item| self.number(item, scope)).collect::<Result<_>>().map(Value::Tuple)
    }

    fn negate(&mut self, operand: &Expr, scope: Scope) -> Result<Value> {
        let span = operand.span;
        match self.evaluate(operand, scope)? {
            Value::Signal(signal) => {
                let extra = GraphCost::node(2);
                self.total.charge(extra, span)?;
                Ok(Value::signal(-signal.net, signal.cost.plus(extra)))
            }
            other => value::calculate(|[x, ..]| -x, vec![other.into_formula(span)?], span),
        }
    }

    fn thru(&mut self, operand: &Expr, scope: Scope) -> Result<Value> {
        let signal = self.evaluate(operand, scope)?.into_signal(operand.span)?;
        Ok(Value::signal(!signal.net, signal.cost))
    }

    fn chain(&mut self, first: &Expr, links: &[ChainStep], scope: Scope) -> Result<Value> {
        let mut value = self.evaluate(first, scope)?;
        let mut span = first.span;
        for link in links {
            let right = self.evaluate(&link.operand, scope)?;
            value = operators::apply((value, span), link, right, &mut self.total)?;
            span = span.to(link.operand.span);
        }
        Ok(value)
    }

    /// Makes a node once its `cost` has been charged.
    fn new_node(&mut self, cost: GraphCost, at: Span, make: impl FnOnce() -> Net) -> Result<Value> {
        self.total.charge(cost, at)?;
        Ok(Value::signal(make(), cost))
    }
}
