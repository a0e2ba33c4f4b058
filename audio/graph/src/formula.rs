//! A closure's body, compiled to a tree that the audio thread can evaluate without allocating.

use std::sync::Arc;

use fundsp::math::{ease_noise, fractal_ease_noise};
use fundsp::shared::Shared;

use crate::limits::{MAX_FORMULA_INPUTS, MAX_OCTAVES, MAX_TERMS};
use crate::math::{MAX_ARGUMENTS, MathFunction, octaves};
use crate::number::{Number, NumberType};
use crate::operator::Operator;
use crate::{Result, Span};

/// What a formula is evaluated at.
#[derive(Clone, Copy, Default)]
pub(crate) struct Arguments<'a> {
    pub time_s: f32,
    pub inputs: &'a [f32],
    /// The argument of an easing function.
    pub eased: f64,
}

#[derive(Clone)]
pub(crate) enum Term {
    Constant(Number),
    Time,
    Input(usize),
    Eased,
    Shared(Shared),
    Negate(Formula),
    Cast(Formula, NumberType),
    Binary(Formula, Operator, Formula),
    Call(&'static MathFunction, Vec<Formula>),
    /// An index, and at least one option. Past either end it takes the nearest.
    Choose(Formula, Vec<Formula>),
    /// The ease, and the rest of the arguments of `ease_noise` or `fractal_ease_noise`.
    EaseNoise(Formula, Vec<Formula>),
}

/// A number that may depend on its [`Arguments`].
#[derive(Clone)]
pub(crate) struct Formula {
    term: Arc<Term>,
    /// How many terms one evaluation goes through, at most.
    pub size: u32,
    /// One more than the highest input that it reads.
    pub inputs: usize,
}

impl Formula {
    /// For a term that has no parts.
    pub(crate) fn leaf(term: Term) -> Self {
        let inputs = if let Term::Input(input) = term { input + 1 } else { 0 };
        debug_assert!(inputs <= MAX_FORMULA_INPUTS);
        Self { term: Arc::new(term), size: 1, inputs }
    }

    pub(crate) fn constant(number: Number) -> Self {
        Self::leaf(Term::Constant(number))
    }

    /// Calculates `term` now, if all its parts are constant.
    pub(crate) fn new(term: Term, span: Span) -> Result<Self> {
        let (own_size, parts): (u32, Vec<&Self>) = match &term {
            Term::Negate(operand) | Term::Cast(operand, _) => (1, vec![operand]),
            Term::Binary(left, _, right) => (1, vec![left, right]),
            Term::Call(function, arguments) => (function.size, arguments.iter().collect()),
            Term::Choose(index, options) => (1, options.iter().chain([index]).collect()),
            Term::EaseNoise(ease, rest) => {
                let octaves = if rest.len() > 2 { MAX_OCTAVES } else { 1 };
                (octaves * (ease.size + 2), rest.iter().chain([ease]).collect())
            }
            _ => return Ok(Self::leaf(term)),
        };
        let is_constant = parts.iter().all(|part| part.as_constant().is_some());
        let size = own_size + parts.iter().map(|part| part.size).sum::<u32>();
        let inputs = parts.iter().map(|part| part.inputs).max().unwrap_or(0);
        let formula = Self { term: Arc::new(term), size, inputs };
        if is_constant {
            formula.calculate(span)
        } else if size > MAX_TERMS {
            let message = format!("the formula has more than {MAX_TERMS} terms");
            span.fail(message, "split it between two `lfo` nodes")
        } else {
            Ok(formula)
        }
    }

    /// Its value, for a formula that reads no arguments.
    pub(crate) fn calculate(&self, span: Span) -> Result<Self> {
        let number = self.at(Arguments::default());
        if number.float().is_finite() {
            return Ok(Self::constant(number));
        }
        let message = format!("this comes to {}", number.float());
        span.fail(message, "look for a division by zero; a variable can be 0")
    }

    pub(crate) fn as_constant(&self) -> Option<Number> {
        if let Term::Constant(number) = *self.term { Some(number) } else { None }
    }

    pub(crate) fn sample(&self, time_s: f32, inputs: &[f32]) -> f32 {
        self.at(Arguments { time_s, inputs, eased: 0.0 }).float() as f32
    }

    pub(crate) fn at(&self, at: Arguments<'_>) -> Number {
        let float = |number: f32| Number::Float(number.into());
        match &*self.term {
            Term::Constant(number) => *number,
            Term::Time => float(at.time_s),
            Term::Input(input) => float(at.inputs.get(*input).copied().unwrap_or(0.0)),
            Term::Eased => Number::Float(at.eased),
            Term::Shared(shared) => float(shared.value()),
            Term::Negate(operand) => operand.at(at).negated(),
            Term::Cast(operand, to) => operand.at(at).cast(*to),
            Term::Binary(left, operator, right) => left.at(at).apply(*operator, right.at(at)),
            Term::Call(function, arguments) => function.calculate(evaluate_all(arguments, at)),
            Term::Choose(index, options) => {
                options[(index.at(at).float() as usize).min(options.len() - 1)].at(at)
            }
            Term::EaseNoise(ease, rest) => {
                let ease = |eased: f64| ease.at(Arguments { eased, ..at }).float();
                let [seed, second, roughness, x, _] = evaluate_all(rest, at);
                Number::Float(if rest.len() > 2 {
                    let (roughness, x) = (roughness.float(), x.float());
                    fractal_ease_noise(ease, seed.seed(), octaves(second), roughness, x)
                } else {
                    ease_noise(ease, seed.seed(), second.float())
                })
            }
        }
    }
}

fn evaluate_all(formulas: &[Formula], at: Arguments<'_>) -> [Number; MAX_ARGUMENTS] {
    let mut numbers = [Number::ZERO; MAX_ARGUMENTS];
    for (number, formula) in numbers.iter_mut().zip(formulas) {
        *number = formula.at(at);
    }
    numbers
}
