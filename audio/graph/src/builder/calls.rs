//! Evaluates `name(arguments)`: a sub-graph, a node, a function, or a form with rules of its own.

use super::{GraphBuilder, bind};
use crate::built_ins::{FormKind, built_in_names, find_form};
use crate::connect::Channels;
use crate::error::count;
use crate::formula::{Formula, Term};
use crate::limits::MAX_CHANNELS;
use crate::math::MathFunction;
use crate::nodes::parameter::Parameter;
use crate::nodes::{self, AnyShape, NodeDef, NodeFactory, NodeRole};
use crate::syntax::Call;
use crate::value::{Operand, Scope, SignalNet, Value};
use crate::{GraphError, Result, Span, refused};

/// A call of a form, with its arguments worked out.
pub(super) struct FormCall<'a> {
    pub name: &'a str,
    pub arguments: Vec<Operand<'a>>,
    pub span: Span,
    signature: &'static str,
}

impl FormCall<'_> {
    pub(super) fn wrong_arguments(&self) -> GraphError {
        wrong_arguments(self.span, self.arguments.len(), self.signature)
    }
}

impl GraphBuilder {
    pub(super) fn call<'a>(&mut self, call: &'a Call, scope: &Scope<'a>) -> Result<Value<'a>> {
        let (name, span) = (call.name.text.as_str(), call.span);
        let bound = scope.find(name);
        if let Some(value @ (Value::Closure(..) | Value::Function(_))) = bound {
            let arguments = self.evaluate_all(&call.arguments, scope)?;
            return Ok(self.apply(&Operand { value: value.clone(), span }, arguments, name)?.value);
        }
        if let Some(node) = nodes::named(name) {
            let mut arguments = self.evaluate_all(&call.counts, scope)?;
            arguments.extend(self.evaluate_all(&call.arguments, scope)?);
            return self.node(node, arguments, span);
        }
        if let Some(function) = MathFunction::named(name) {
            return calculate(function, &self.evaluate_all(&call.arguments, scope)?, span);
        }
        if let Some((kind, signature)) = find_form(name) {
            return self.form(kind, signature, call, scope);
        }
        if bound.is_some() {
            return span.fail(format!("`{name}` cannot be called"), "remove the parentheses");
        }
        Err(refused::error(name, call.name.span).unwrap_or_else(|| {
            let known = built_in_names().chain(scope.names());
            let fallback = match name.split_once("::") {
                Some(("Shape", _)) => "write a shaper by itself, as in `shape(Tanh(2))`",
                Some(("Net", _)) => "join nodes with operators, and repeat them with `busi`",
                _ => "docs/sound.md lists every node",
            };
            GraphError::unknown(call.name.span, name, known, fallback)
        }))
    }

    /// Calls a closure or a function, which messages call `name`.
    pub(super) fn apply<'a>(
        &mut self,
        callee: &Operand<'a>,
        arguments: Vec<Operand<'a>>,
        name: &str,
    ) -> Result<Operand<'a>> {
        let span = callee.span;
        let (closure, mut scope) = match &callee.value {
            Value::Closure(closure, scope) => (*closure, scope.clone()),
            Value::Function(function) => {
                return Ok(Operand { value: calculate(function, &arguments, span)?, span });
            }
            _ => return span.fail("expected a closure", "write one, as in `|t| exp(-10 * t)`"),
        };
        if arguments.len() != closure.parameters.len() {
            let names = closure.parameters.iter().flat_map(|it| it.names.first());
            let names: Vec<_> = names.map(|name| name.text.as_str()).collect();
            let signature = format!("{name}({})", names.join(", "));
            return Err(wrong_arguments(span, arguments.len(), &signature));
        }
        for (pattern, argument) in closure.parameters.iter().zip(&arguments) {
            scope = bind(scope, pattern, argument)?;
        }
        self.evaluate(&closure.body, &scope)
    }

    pub(super) fn node<'a>(
        &mut self,
        node: &'static NodeDef,
        mut arguments: Vec<Operand<'a>>,
        span: Span,
    ) -> Result<Value<'a>> {
        let takes_shape = matches!(node.factory, NodeFactory::Shaped(_));
        let wanted = node.parameters.len() + usize::from(takes_shape);
        if let Some(channels) = node.channels
            && arguments.len() + 1 == wanted
        {
            return Ok(Self::uncounted(node, channels, arguments, span));
        }
        if arguments.len() != wanted {
            let fixed = nodes::named(&format!("{}_hz", node.name));
            let fixed = fixed.filter(|it| it.parameters.len() == arguments.len());
            let mut error = wrong_arguments(span, arguments.len(), &node.signature());
            error.help.extend(fixed.map(|it| format!(", or use `{}`", it.signature())));
            return Err(error);
        }
        let shape = if takes_shape { Some(shape_of(&arguments.remove(0))?) } else { None };
        let numbers = match node.factory {
            NodeFactory::EachChannel(_) | NodeFactory::List(_) => {
                check_each(node.parameters[0], &arguments[0])?
            }
            _ => check(node.parameters, &arguments)?,
        };
        let cost = node.cost(&numbers);
        self.total.charge(cost, span)?;
        let (net, role) = node.make(&numbers, shape);
        Channels::of(&net).check_limit(span)?;
        Ok(Value::node(SignalNet { net, cost, role }))
    }

    fn form<'a>(
        &mut self,
        kind: FormKind,
        signature: &'static str,
        call: &'a Call,
        scope: &Scope<'a>,
    ) -> Result<Value<'a>> {
        let name = call.name.text.as_str();
        let mut arguments = match kind {
            FormKind::Repeat => self.evaluate_all(&call.counts, scope)?,
            _ => Vec::new(),
        };
        // `pick` is `nth` with a random index, which is drawn before any in its options.
        if name == "pick" && !call.arguments.is_empty() {
            arguments.push(self.random_index(call.arguments.len(), call.span));
        }
        arguments.extend(self.evaluate_all(&call.arguments, scope)?);
        let call = FormCall { name, arguments, span: call.span, signature };
        match kind {
            FormKind::Value => self.value_form(&call),
            FormKind::Closure => self.closure_form(&call),
            FormKind::Variable => self.variable_form(&call),
            FormKind::Nested => self.nested_form(&call),
            FormKind::Combinator => self.combinator(call),
            FormKind::Repeat => self.repeat(&call),
        }
    }
}

pub(super) fn calculate<'a>(
    function: &'static MathFunction,
    arguments: &[Operand<'_>],
    span: Span,
) -> Result<Value<'a>> {
    if arguments.len() != function.parameters.len() {
        return Err(wrong_arguments(span, arguments.len(), &function.signature()));
    }
    let arguments = arguments.iter().map(Operand::formula).collect::<Result<_>>()?;
    Ok(Value::Number(Formula::new(Term::Call(function, arguments), span)?))
}

/// The numbers of `arguments`, each within the range of its parameter.
pub(super) fn check(parameters: &[Parameter], arguments: &[Operand<'_>]) -> Result<Vec<f32>> {
    let mut numbers = Vec::new();
    for (parameter, argument) in parameters.iter().zip(arguments) {
        numbers.push(parameter.check(argument.float()?, numbers.last().copied(), argument.span)?);
    }
    Ok(numbers)
}

/// The same for a number, or a tuple of them.
pub(super) fn check_each(parameter: Parameter, list: &Operand<'_>) -> Result<Vec<f32>> {
    check(&[parameter; MAX_CHANNELS], &list.channels()?)
}

pub(super) fn shape_of(operand: &Operand<'_>) -> Result<AnyShape> {
    match operand.role() {
        NodeRole::Shape(shape) => Ok(shape),
        _ => operand.span.fail("expected a shaper", "write one, such as `Tanh(2)`"),
    }
}

fn wrong_arguments(span: Span, given: usize, signature: &str) -> GraphError {
    let name = signature.split('(').next().unwrap_or_default();
    let message = format!("`{name}` does not take {}", count(given, "argument"));
    GraphError::new(span, message, format!("call it as `{signature}`"))
}
