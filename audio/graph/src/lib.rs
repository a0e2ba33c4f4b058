//! The graph language: fundsp's operator notation, read at run time.
//!
//! Text is parsed into a [`Graph`]. Each play builds that into a fresh fundsp [`Net`], with
//! the event's variables and that play's random numbers as constants.
//!
//! ```
//! use bankshot_audio_graph::{Randomness, Graph, Variable, Variables};
//!
//! let graph = Graph::parse("sine_hz(520 + 90 * bounces) * ad(0.002, 0.2)")?;
//! let third_bounce = Variables::default().with(Variable::Bounces, 3.0);
//! let patch = graph.build(third_bounce, Randomness::seeded(7))?;
//! assert_eq!(patch.cost.nodes, 3);
//! # Ok::<(), bankshot_audio_graph::GraphError>(())
//! ```

mod builder;
mod built_ins;
mod envelope;
mod error;
mod lexer;
mod limits;
mod math;
mod nodes;
mod operators;
mod parser;
mod syntax;
mod value;
mod variables;

use fundsp::audiounit::AudioUnit;
use fundsp::net::Net;

pub use built_ins::signatures;
pub use error::{GraphError, Result, Span};
pub use limits::GraphCost;
pub use variables::{GraphInputs, Randomness, UnknownVariable, Variable, Variables};

/// Every sound is synthesized at this rate, whatever the device's.
pub const SAMPLE_RATE_HZ: u32 = 48_000;

/// A parsed graph.
#[derive(Debug, Clone)]
pub struct Graph(syntax::Program);

/// A graph built for one play: no inputs, and one or two outputs at [`SAMPLE_RATE_HZ`].
pub struct BuiltGraph {
    pub net: Net,
    pub cost: GraphCost,
    pub uses: GraphInputs,
}

impl Graph {
    /// Checks the syntax only. Names, ranges and connections are checked by [`Graph::build`],
    /// because they can depend on the variables.
    pub fn parse(text: &str) -> Result<Self> {
        parser::parse(text).map(Self)
    }

    pub fn build(&self, variables: Variables, random: Randomness) -> Result<BuiltGraph> {
        self.build_at_speed(variables, random, 1.0)
    }

    /// Works out text that comes to a number, such as `above(action, 0.5)`.
    pub fn number(&self, variables: Variables, random: Randomness) -> Result<f32> {
        let (value, ..) = builder::build(&self.0, variables, random)?;
        Ok(value.into_number(self.0.result.span)? as f32)
    }

    /// What it depends on. A broken graph depends on nothing.
    pub fn uses(&self) -> GraphInputs {
        // A note is never 0 seconds long, and may divide by that.
        let usual = (Variables::default().with(Variable::Note, 60.0))
            .with(Variable::Gate, 0.25)
            .with(Variable::Beat, 0.5);
        let built = builder::build(&self.0, usual, Randomness::Lowest);
        built.map(|(.., uses)| uses).unwrap_or_default()
    }

    /// At a `speed` of 2 it plays an octave higher, in half the time.
    pub fn build_at_speed(
        &self,
        variables: Variables,
        random: Randomness,
        speed: f32,
    ) -> Result<BuiltGraph> {
        let span = self.0.result.span;
        let (value, cost, uses) = builder::build(&self.0, variables, random)?;
        let mut net = value.into_signal(span)?.net;
        if net.inputs() > 0 {
            let inputs = error::count(net.inputs(), "input");
            let help = "start from a source, as in `noise() >> lowpass_hz(800, 1)`";
            return span.fail(format!("nothing feeds the graph's {inputs}"), help);
        }
        if !(1..=2).contains(&net.outputs()) {
            let outputs = error::count(net.outputs(), "output");
            let help = "a sound has 1 output, or 2 for stereo; `+` mixes and `|` stacks";
            return span.fail(format!("the graph has {outputs}"), help);
        }
        net.set_sample_rate(f64::from(SAMPLE_RATE_HZ) / f64::from(speed));
        net.allocate();
        Ok(BuiltGraph { net, cost, uses })
    }
}

/// Fills fundsp's wavetables, which would otherwise delay the first sound that uses each.
pub fn warm_up() {
    for node in nodes::NODES.iter().filter(|node| node.parameters.is_empty()) {
        node.make(&[], None);
    }
}
