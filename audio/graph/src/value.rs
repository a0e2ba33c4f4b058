//! What an expression comes to, and the names that it can see.

use std::cell::Cell;
use std::rc::Rc;

use fundsp::net::Net;
use fundsp::shared::Shared;

use crate::connect::Channels;
use crate::formula::Formula;
use crate::limits::MAX_CHANNELS;
use crate::math::MathFunction;
use crate::nodes::{NodeDef, NodeRole};
use crate::number::Number;
use crate::operator::Operator;
use crate::syntax::Closure;
use crate::{GraphCost, GraphError, Result, Span, Variable};

/// Cheap to clone. It borrows from the syntax tree.
#[derive(Clone)]
pub(crate) enum Value<'a> {
    /// A constant, except within the closure of an `lfo` or a `map`.
    Number(Formula),
    /// A number too, which `var` can follow.
    Variable(Variable, f32),
    Shared(Shared),
    /// A tuple or an array. What gives nothing, such as `.set(…)`, gives an empty one.
    List(Rc<[Value<'a>]>),
    Signal(Rc<StoredSignal>),
    Uncounted(Rc<UncountedSignal<'a>>),
    Closure(&'a Closure, Scope<'a>),
    Function(&'static MathFunction),
}

/// A piece of the network, with what it costs.
#[derive(Clone)]
pub(crate) struct SignalNet {
    pub net: Net,
    pub cost: GraphCost,
    pub role: NodeRole,
}

#[derive(Clone)]
pub(crate) struct StoredSignal {
    pub signal: SignalNet,
    /// It was charged for when it was made, which covers its first use. Each further one is a copy.
    pub is_used: Cell<bool>,
}

/// A node such as `join()` whose count of channels is not known yet, and what has been done to it.
#[derive(Clone)]
pub(crate) struct UncountedSignal<'a> {
    pub node: &'static NodeDef,
    pub span: Span,
    /// Those after the count.
    pub arguments: Vec<Operand<'a>>,
    pub operations: Vec<PendingOperation<'a>>,
    /// The counts that fit so far, each with the channels of the whole.
    pub candidates: Vec<(usize, Channels)>,
}

#[derive(Clone)]
pub(crate) struct PendingOperation<'a> {
    pub operator: Operator,
    pub span: Span,
    pub other: Operand<'a>,
    pub is_other_on_the_left: bool,
}

impl Value<'_> {
    pub(crate) fn signal(net: Net, cost: GraphCost) -> Self {
        Self::node(SignalNet { net, cost, role: NodeRole::Plain })
    }

    pub(crate) fn node(signal: SignalNet) -> Self {
        Self::Signal(Rc::new(StoredSignal { signal, is_used: Cell::new(false) }))
    }

    pub(crate) fn constant(number: Number) -> Self {
        Self::Number(Formula::constant(number))
    }

    pub(crate) fn is_number(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Variable(..))
    }

    pub(crate) fn is_nothing(&self) -> bool {
        matches!(self, Self::List(items) if items.is_empty())
    }
}

/// A value, and where it was written.
#[derive(Clone)]
pub(crate) struct Operand<'a> {
    pub value: Value<'a>,
    pub span: Span,
}

impl Operand<'_> {
    pub(crate) fn formula(&self) -> Result<Formula> {
        match &self.value {
            Value::Number(formula) => Ok(formula.clone()),
            Value::Variable(_, value) => Ok(Formula::constant(Number::Float((*value).into()))),
            _ => Err(self.mismatch("a number")),
        }
    }

    pub(crate) fn number(&self) -> Result<Number> {
        self.formula()?.as_constant().ok_or_else(|| self.mismatch("a number"))
    }

    pub(crate) fn float(&self) -> Result<f64> {
        Ok(self.number()?.float())
    }

    /// The parts of a tuple or an array. Anything else is its own one part.
    pub(crate) fn parts(&self) -> Vec<Self> {
        let Value::List(items) = &self.value else { return vec![self.clone()] };
        items.iter().map(|item| Self { value: item.clone(), span: self.span }).collect()
    }

    /// Its parts, where each is for one channel.
    pub(crate) fn channels(&self) -> Result<Vec<Self>> {
        let parts = self.parts();
        if !(1..=MAX_CHANNELS).contains(&parts.len()) {
            let message = format!("a tuple here holds 1 to {MAX_CHANNELS} numbers");
            return self.span.fail(message, "write it as in `(440, 0.7)`");
        }
        Ok(parts)
    }

    pub(crate) fn role(&self) -> NodeRole {
        match &self.value {
            Value::Signal(stored) => stored.signal.role.clone(),
            _ => NodeRole::Plain,
        }
    }

    pub(crate) fn mismatch(&self, expected: &str) -> GraphError {
        let (found, help) = match &self.value {
            Value::Number(formula) if formula.as_constant().is_none() => {
                ("a formula of time", "pipe the `lfo` in, as in `lfo(|t| 440 + t) >> sine()`")
            }
            Value::Number(_) => ("a number", "`dc(…)` makes a steady signal of a number"),
            Value::Variable(..) | Value::Shared(_) => {
                ("a variable", "`var(…)` makes a signal of it, and `.value()` a number")
            }
            Value::List(_) => ("a tuple", "`dc((440, 0.7))` makes a signal of one; `.0` is a part"),
            Value::Signal(_) => {
                ("a signal", "pipe a signal in, as in `sweep(880, 220, 0.1) >> sine()`")
            }
            Value::Uncounted(uncounted) => {
                let name = uncounted.node.name;
                let message = format!("nothing tells how many channels `{name}` has");
                let help = format!("say it, as in `{name}::<U2>()`");
                return GraphError::new(uncounted.span, message, help);
            }
            Value::Closure(..) | Value::Function(_) => {
                ("a function", "call it with parentheses, or give it to `lfo` or `map`")
            }
        };
        GraphError::new(self.span, format!("expected {expected}, found {found}"), help)
    }
}

/// The names that an expression can see. A closure sees those before it, and so never itself.
#[derive(Clone, Default)]
pub(crate) struct Scope<'a>(Option<Rc<Binding<'a>>>);

struct Binding<'a> {
    name: &'a str,
    value: Value<'a>,
    outer: Scope<'a>,
}

impl<'a> Scope<'a> {
    pub(crate) fn with(self, name: &'a str, value: Value<'a>) -> Self {
        Self(Some(Rc::new(Binding { name, value, outer: self })))
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Value<'a>> {
        self.bindings().find(|binding| binding.name == name).map(|binding| &binding.value)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.bindings().map(|binding| binding.name)
    }

    /// Innermost first.
    fn bindings(&self) -> impl Iterator<Item = &Binding<'a>> {
        std::iter::successors(self.0.as_deref(), |binding| binding.outer.0.as_deref())
    }
}
