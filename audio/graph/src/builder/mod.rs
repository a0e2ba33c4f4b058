//! Evaluates a syntax tree into a fundsp network.
//!
//! A closure that runs while the sound plays is evaluated here too, once, with a [`Formula`] for
//! each parameter. What comes out is then a formula as well.

mod calls;
mod closures;
mod inference;
mod methods;
mod nested;
mod operators;
mod repeats;
mod values;
mod variables;

use std::rc::Rc;

use fundsp::net::Net;

use crate::built_ins::built_in_names;
use crate::formula::{Formula, Term};
use crate::limits::{MAX_DEPTH, MAX_REPEATS, MAX_STEPS, too_deep};
use crate::math::{CONSTANTS, MathFunction};
use crate::number::{Number, NumberType};
use crate::syntax::{Block, Expr, ExprKind, Identifier, Pattern};
use crate::value::{Operand, Scope, SignalNet, Value};
use crate::{
    GraphCost, GraphError, LiveVariables, Randomness, Result, Span, UnknownVariable, Variable,
    Variables, error, nodes,
};

pub(crate) struct GraphBuilder {
    /// With none, each is read when the result is evaluated.
    variables: Option<Variables>,
    random: Randomness,
    pub live: LiveVariables,
    /// Charged before anything is allocated.
    pub total: GraphCost,
    steps: u32,
    depth: usize,
    /// Whether what is being evaluated will run while the sound plays.
    is_in_formula: bool,
    is_in_ease: bool,
}

impl GraphBuilder {
    pub(crate) fn new(variables: Variables, random: Randomness) -> Self {
        Self {
            variables: Some(variables),
            random,
            live: LiveVariables::default(),
            total: GraphCost::default(),
            steps: 0,
            depth: 0,
            is_in_formula: false,
            is_in_ease: false,
        }
    }

    pub(crate) fn with_open_variables() -> Self {
        Self { variables: None, ..Self::new(Variables::default(), Randomness::Lowest) }
    }

    /// A block comes to its one statement that gives something, or else to its last `let`.
    pub(crate) fn block<'a>(&mut self, block: &'a Block, outer: &Scope<'a>) -> Result<Operand<'a>> {
        let mut scope = outer.clone();
        let mut result: Option<Operand<'a>> = None;
        let mut last = None;
        for statement in &block.0 {
            let operand = self.evaluate(&statement.value, &scope)?;
            if let Some(pattern) = &statement.pattern {
                scope = bind(scope, pattern, &operand)?;
            } else if !operand.value.is_nothing()
                && let Some(unused) = result.replace(operand.clone())
            {
                let help = "join it to what follows with an operator, or name it with `let`";
                return unused.span.fail("this is never used", help);
            }
            last = Some(operand);
        }
        Ok(result.or(last).expect("a block has a statement"))
    }

    fn evaluate<'a>(&mut self, expr: &'a Expr, scope: &Scope<'a>) -> Result<Operand<'a>> {
        let span = expr.span;
        self.count_step(span)?;
        // The parser has limited the text's depth, but each sub-graph that is called adds its own.
        if self.depth > MAX_DEPTH {
            return Err(too_deep(span));
        }
        let nesting =
            usize::from(!matches!(expr.kind, ExprKind::Chain(..) | ExprKind::Postfix(..)));
        self.depth += nesting;
        let value = self.value(expr, scope);
        self.depth -= nesting;
        Ok(Operand { value: value?, span })
    }

    fn count_step(&mut self, span: Span) -> Result<()> {
        self.steps += 1;
        if self.steps > MAX_STEPS {
            let message = format!("the graph takes more than {MAX_STEPS} steps to work out");
            return span.fail(message, "call sub-graphs less often");
        }
        Ok(())
    }

    fn value<'a>(&mut self, expr: &'a Expr, scope: &Scope<'a>) -> Result<Value<'a>> {
        match &expr.kind {
            ExprKind::Number(number) => Ok(Value::constant(*number)),
            ExprKind::Name(name) => self.look_up(name, scope),
            ExprKind::Call(call) => self.call(call, scope),
            ExprKind::Parentheses(items) if items.len() == 1 => {
                Ok(self.evaluate(&items[0], scope)?.value)
            }
            ExprKind::Parentheses(items) | ExprKind::Array(items) => {
                if items.len() > MAX_REPEATS {
                    let message = format!("a list holds at most {MAX_REPEATS} values");
                    return expr.span.fail(message, "split it in two");
                }
                let items = self.evaluate_all(items, scope)?;
                Ok(Value::List(items.into_iter().map(|item| item.value).collect()))
            }
            ExprKind::Negate(operand) => {
                self.evaluate(operand, scope).and_then(|it| self.negate(it))
            }
            ExprKind::Not(operand) => self.evaluate(operand, scope).and_then(|it| self.not(it)),
            ExprKind::Postfix(base, suffixes) => self.postfix(base, suffixes, scope),
            ExprKind::Chain(first, links) => self.chain(first, links, scope),
            ExprKind::Closure(closure) => Ok(Value::Closure(closure, scope.clone())),
            ExprKind::Block(block) => Ok(self.block(block, scope)?.value),
            ExprKind::If(branches, otherwise) => self.branches(branches, otherwise, scope),
        }
    }

    fn evaluate_all<'a>(&mut self, all: &'a [Expr], scope: &Scope<'a>) -> Result<Vec<Operand<'a>>> {
        all.iter().map(|expr| self.evaluate(expr, scope)).collect()
    }

    fn look_up<'a>(&mut self, name: &Identifier, scope: &Scope<'a>) -> Result<Value<'a>> {
        let text = name.text.as_str();
        if let Some(value) = scope.find(text) {
            return Ok(value.clone());
        }
        if let Ok(variable) = text.parse::<Variable>() {
            return Ok(match self.variables {
                Some(variables) => Value::Variable(variable, variables.get(variable)),
                None => Value::Number(Formula::leaf(Term::Shared(self.live.open(variable, 0.0)))),
            });
        }
        if let Some((_, number)) = CONSTANTS.into_iter().find(|&(known, _)| known == text) {
            return Ok(Value::constant(number));
        }
        if let Some(function) = MathFunction::named(text) {
            return Ok(Value::Function(function));
        }
        // The one variant of fundsp's enums that has no arguments.
        if let Some(node) = nodes::named(text).filter(|node| node.name == "Meter::Sample") {
            return self.node(node, Vec::new(), name.span);
        }
        if built_in_names().any(|built_in| built_in == text) {
            let message = format!("`{text}` has to be called");
            return name.span.fail(message, format!("add parentheses, as in `{text}()`"));
        }
        let known = (Variable::ALL.map(Variable::name).into_iter())
            .chain(CONSTANTS.map(|(known, _)| known))
            .chain(scope.names());
        Err(GraphError::unknown(name.span, text, known, &UnknownVariable.to_string()))
    }

    /// A condition that is known now leaves the other branches unread.
    fn branches<'a>(
        &mut self,
        branches: &'a [(Expr, Expr)],
        otherwise: &'a Expr,
        scope: &Scope<'a>,
    ) -> Result<Value<'a>> {
        let mut undecided = Vec::new();
        let mut last = otherwise;
        for (condition, branch) in branches {
            let condition = self.evaluate(condition, scope)?;
            match condition.formula()?.as_constant() {
                None => undecided.push((condition, self.evaluate(branch, scope)?)),
                Some(number) if number.is_true() => {
                    last = branch;
                    break;
                }
                Some(_) => {}
            }
        }
        let mut result = self.evaluate(last, scope)?;
        for (condition, branch) in undecided.into_iter().rev() {
            let span = condition.span;
            let is_false = Operand { value: self.not(condition)?, span };
            result.value = choose(&is_false, &[branch, result.clone()])?;
        }
        Ok(result.value)
    }

    /// Takes the network out of `operand`, and charges for it if that makes a copy.
    pub(crate) fn signal(&mut self, operand: Operand<'_>) -> Result<SignalNet> {
        let Value::Signal(stored) = operand.value else { return Err(operand.mismatch("a signal")) };
        if stored.is_used.replace(true) {
            self.total.charge(stored.signal.cost, operand.span)?;
        }
        Ok(Rc::unwrap_or_clone(stored).signal)
    }

    /// Makes a node once its `cost` has been charged.
    fn new_node<'a>(
        &mut self,
        cost: GraphCost,
        span: Span,
        make: impl FnOnce() -> Net,
    ) -> Result<Value<'a>> {
        self.total.charge(cost, span)?;
        Ok(Value::signal(make(), cost))
    }
}

/// Adds the names of `pattern` to `scope`.
fn bind<'a>(scope: Scope<'a>, pattern: &'a Pattern, operand: &Operand<'a>) -> Result<Scope<'a>> {
    if let [name] = pattern.names.as_slice() {
        // `let steps: u64 = 7` makes an integer, and `let x: f32 = 7` a float.
        let annotated = pattern.annotation.name.as_ref().and_then(|it| NumberType::named(&it.text));
        let value = match (annotated, &operand.value) {
            (Some(to), Value::Number(formula))
                if matches!(formula.as_constant(), Some(Number::Whole(_))) =>
            {
                Value::Number(Formula::new(Term::Cast(formula.clone(), to), operand.span)?)
            }
            _ => operand.value.clone(),
        };
        return Ok(scope.with(&name.text, value));
    }
    let parts = operand.parts();
    if parts.len() != pattern.names.len() {
        let (found, wanted) = (error::count(parts.len(), "part"), pattern.names.len());
        return operand
            .span
            .fail(format!("this has {found}, for {wanted} names"), "name each part");
    }
    let named = pattern.names.iter().zip(parts);
    Ok(named.fold(scope, |scope, (name, part)| scope.with(&name.text, part.value)))
}

/// The option at `index`, or past either end the nearest. There is at least one.
fn choose<'a>(index: &Operand<'_>, options: &[Operand<'a>]) -> Result<Value<'a>> {
    let formula = index.formula()?;
    if let Some(number) = formula.as_constant() {
        return Ok(options[(number.float() as usize).min(options.len() - 1)].value.clone());
    }
    // Among tuples, each part is chosen by itself.
    let rows = options.iter().map(Operand::channels).collect::<Result<Vec<_>>>()?;
    if let Some(odd) = rows.iter().position(|row| row.len() != rows[0].len()) {
        return options[odd].span.fail("this has another count of parts", "give each as many");
    }
    let mut parts = Vec::new();
    for column in 0..rows[0].len() {
        let choices = rows.iter().map(|row| row[column].formula()).collect::<Result<_>>()?;
        parts
            .push(Value::Number(Formula::new(Term::Choose(formula.clone(), choices), index.span)?));
    }
    Ok(if parts.len() == 1 { parts.remove(0) } else { Value::List(parts.into()) })
}
