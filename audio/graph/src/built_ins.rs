//! The names that every graph can call.

use crate::math::{FUNCTIONS, MathFunction};
use crate::nodes::{self, NodeDef};

/// The built-ins that take more than numbers, by the file of the builder that has them.
#[derive(Clone, Copy)]
pub(crate) enum FormKind {
    Value,
    Closure,
    Variable,
    Nested,
    Combinator,
    Repeat,
}

const FORMS: [(FormKind, &[&str]); 6] = [
    (
        FormKind::Value,
        &[
            "dc(level)",
            "constant(level)",
            "rand(low, high)",
            "pick(a, …)",
            "nth(index, a, …)",
            "shape(shaper)",
            "meter(meter)",
            "Adaptive::new(seconds, shaper)",
            "unit(graph)",
            "Net::wrap(graph)",
            "Box::new(graph)",
            "Frame::from(array)",
        ],
    ),
    (
        FormKind::Closure,
        &[
            "lfo(formula)",
            "envelope(formula)",
            "lfo2(formula)",
            "envelope2(formula)",
            "lfo3(formula)",
            "envelope3(formula)",
            "lfo_in(formula)",
            "envelope_in(formula)",
            "map(formula)",
            "shape_fn(formula)",
            "flanger(feedback, shortest, longest, formula)",
            "phaser(feedback, formula)",
            "ease_noise(ease, seed, x)",
            "fractal_ease_noise(ease, seed, octaves, roughness, x)",
        ],
    ),
    (
        FormKind::Variable,
        &[
            "shared(level)",
            "var(variable)",
            "var_fn(variable, formula)",
            "monitor(shared, meter)",
            "timer(shared)",
        ],
    ),
    (
        FormKind::Nested,
        &[
            "feedback(graph)",
            "feedback2(graph, loopback)",
            "fdn(graph)",
            "fdn2(graph, loopback)",
            "allnest(graph)",
            "allnest_c(coefficient, graph)",
            "oversample(graph)",
            "resample(graph)",
            "reverb2_stereo(meters, seconds, diffusion, modulation, filter)",
            "reverb3_stereo(seconds, diffusion, filter)",
            "reverb4_stereo_delays(delays, seconds)",
        ],
    ),
    (
        FormKind::Combinator,
        &[
            "pipe(a, b)",
            "bus(a, b)",
            "branch(a, b)",
            "stack(a, b)",
            "sum(a, b)",
            "product(a, b)",
            "thru(a)",
        ],
    ),
    (
        FormKind::Repeat,
        &[
            "pipei(count, closure)",
            "busi(count, closure)",
            "branchi(count, closure)",
            "stacki(count, closure)",
            "sumi(count, closure)",
            "pipef(count, closure)",
            "busf(count, closure)",
            "branchf(count, closure)",
            "stackf(count, closure)",
            "sumf(count, closure)",
        ],
    ),
];

/// The kind and the signature of the form called `name`.
pub(crate) fn find_form(name: &str) -> Option<(FormKind, &'static str)> {
    forms().find(|&(_, signature)| form_name(signature) == name)
}

fn forms() -> impl Iterator<Item = (FormKind, &'static str)> {
    FORMS.into_iter().flat_map(|(kind, forms)| forms.iter().map(move |&form| (kind, form)))
}

fn form_name(signature: &str) -> &str {
    signature.split_once('(').map_or(signature, |(name, _)| name)
}

pub(crate) fn built_in_names<'a>() -> impl Iterator<Item = &'a str> {
    let nodes = nodes::all().map(|node| node.name);
    let functions = FUNCTIONS.iter().map(|function| function.name);
    let forms = forms().map(|(_, signature)| form_name(signature));
    nodes.chain(functions).chain(forms).map(|name| -> &'a str { name })
}

/// How each built-in name is called, such as `lowpass_hz(hz, q)`.
pub fn signatures() -> impl Iterator<Item = String> {
    let nodes = nodes::all().map(NodeDef::signature);
    let functions = FUNCTIONS.iter().map(MathFunction::signature);
    nodes.chain(functions).chain(forms().map(|(_, signature)| signature.to_owned()))
}
