//! The names that every graph can call.

use crate::math::{FUNCTIONS, MathFunction};
use crate::nodes::{NODES, NodeDef};

/// The signatures of the built-ins that take more than a fixed list of numbers.
pub(crate) const FORMS: [&str; 9] = [
    "dc(level)",
    "constant(level)",
    "lfo(formula)",
    "envelope(formula)",
    "shape(shaper)",
    "feedback(graph)",
    "rand(low, high)",
    "pick(a, …)",
    "nth(index, a, …)",
];

pub(super) fn form_name(signature: &'static str) -> &'static str {
    signature.split_once('(').map_or(signature, |(name, _)| name)
}

pub(super) fn built_in_names<'a>() -> impl Iterator<Item = &'a str> {
    let nodes = NODES.iter().map(|node| node.name);
    let functions = FUNCTIONS.iter().map(|function| function.name);
    nodes.chain(functions).chain(FORMS.map(form_name)).map(|name| -> &'a str { name })
}

/// How each built-in name is called, such as `lowpass_hz(hz, q)`.
pub fn signatures() -> impl Iterator<Item = String> {
    let nodes = NODES.iter().map(NodeDef::signature);
    let functions = FUNCTIONS.iter().map(MathFunction::signature);
    nodes.chain(functions).chain(FORMS.iter().map(|&form| form.to_owned()))
}
