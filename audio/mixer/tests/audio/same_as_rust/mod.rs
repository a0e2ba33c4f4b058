//! Each expression here is both compiled and, as text, parsed. The two must give the same samples.
//!
//! fundsp derives the phases and seeds that are left out from a graph's types, so these give them.
//! An `lfo`, a `pluck` and a few others have a seed that Rust cannot give, and are `.pinned()`.

#![expect(clippy::precedence, reason = "fundsp's notation leans on it")]

mod graphs;
mod nodes;

use bankshot_audio::graph::{BuiltGraph, Graph, Randomness, Variables};
use bankshot_audio::{SAMPLE_RATE_HZ, StereoFrame, Synth};
use fundsp::prelude32::*;

use crate::peak;

/// −80 dB. A formula is calculated with 64 bits here, and with 32 in Rust.
const TOLERANCE: f32 = 1e-4;
const SECONDS: f32 = 0.15;

/// A node that takes the same hash wherever it stands.
#[derive(Clone)]
struct Pinned<X>(X);

impl<X: AudioNode> AudioNode for Pinned<X> {
    const ID: u64 = X::ID;
    type Inputs = X::Inputs;
    type Outputs = X::Outputs;

    fn reset(&mut self) {
        self.0.reset();
    }

    fn set_sample_rate(&mut self, sample_rate: f64) {
        self.0.set_sample_rate(sample_rate);
    }

    fn tick(&mut self, input: &Frame<f32, X::Inputs>) -> Frame<f32, X::Outputs> {
        self.0.tick(input)
    }

    fn process(&mut self, size: usize, input: &BufferRef, output: &mut BufferMut) {
        self.0.process(size, input, output);
    }

    fn ping(&mut self, probe: bool, hash: AttoHash) -> AttoHash {
        self.0.ping(probe, AttoHash::new(1));
        hash
    }
}

trait Pin<X: AudioNode> {
    fn pinned(self) -> An<Pinned<X>>;
}

impl<X: AudioNode> Pin<X> for An<X> {
    fn pinned(self) -> An<Pinned<X>> {
        An(Pinned(self.0))
    }
}

fn build(text: &str) -> Result<BuiltGraph, String> {
    let text = text.replace(".pinned()", "");
    let built =
        Graph::parse(&text).and_then(|it| it.build(Variables::default(), Randomness::Lowest));
    built.map_err(|error| format!("{text}: {error:?}"))
}

/// Pins every node of the network, and renders it.
fn render(mut patch: BuiltGraph) -> Vec<StereoFrame> {
    patch.net.set_sample_rate(SAMPLE_RATE_HZ.into());
    patch.net.allocate();
    for id in patch.net.ids().copied().collect::<Vec<_>>() {
        patch.net.node_mut(id).ping(false, AttoHash::new(1));
    }
    Synth::of_patch(patch, SECONDS).render()
}

/// How `text` differs from `compiled`, if it does.
fn difference(text: &str, compiled: Net) -> Result<(), String> {
    let mut unheard = build(text)?.net;
    let mut block = BufferVec::new(unheard.outputs());
    let counted = allocation_counter::measure(|| {
        for _ in 0..50 {
            unheard.process(64, &BufferRef::empty(), &mut block.buffer_mut());
        }
    });
    if counted.count_total > 0 {
        return Err(format!("{text} allocates as it plays"));
    }

    let expected = render(BuiltGraph { net: compiled, ..build("zero()")? });
    let actual = render(build(text)?);
    if !expected.as_flattened().iter().all(|sample| sample.is_finite()) {
        return Err(format!("{text} runs away in Rust"));
    }
    let loudest = peak(&expected);
    if loudest < 0.001 {
        return Err(format!("{text} is silent, which proves nothing"));
    }
    let mut pairs = actual.as_flattened().iter().zip(expected.as_flattened()).enumerate();
    let is_close = |a: f32, b: f32| (a - b).abs() < TOLERANCE * loudest.max(1.0);
    match pairs.find(|(_, (a, b))| !is_close(**a, **b)) {
        Some((index, (a, b))) => Err(format!("{text}: sample {index} is {a}, not {b}")),
        None => Ok(()),
    }
}

#[track_caller]
fn assert_none_differ(outcomes: impl IntoIterator<Item = Result<(), String>>) {
    let differences: Vec<_> = outcomes.into_iter().filter_map(Result::err).collect();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}
