//! The graph language: fundsp's operator notation, read at run time.
//!
//! Text is parsed into a [`Graph`]. Each play builds that into a fresh fundsp [`Net`], with
//! the event's variables and that play's random numbers as constants. Those that it reads with
//! `var` stay open, as its [`LiveVariables`].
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
mod connect;
mod envelope;
mod error;
mod expiry;
mod formula;
mod level;
mod lexer;
mod limits;
mod math;
mod nodes;
mod number;
mod operator;
mod parser;
mod refused;
mod syntax;
mod uses;
mod value;
mod variables;

use fundsp::audiounit::AudioUnit;
use fundsp::net::Net;

use builder::GraphBuilder;
pub use built_ins::signatures;
pub use error::{GraphError, Result, Span};
pub use level::Level;
pub use limits::GraphCost;
pub use refused::REFUSED;
use value::Scope;
pub use variables::{GraphInputs, LiveVariables, Randomness, UnknownVariable, Variable, Variables};

/// Every sound is synthesized at this rate, whatever the device's.
pub const SAMPLE_RATE_HZ: u32 = 48_000;

/// A parsed graph.
#[derive(Debug, Clone)]
pub struct Graph(syntax::Block);

/// A graph built for one play: no inputs, and one or two outputs at [`SAMPLE_RATE_HZ`].
pub struct BuiltGraph {
    pub net: Net,
    pub cost: GraphCost,
    pub uses: GraphInputs,
    pub live: LiveVariables,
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
        let result = GraphBuilder::new(variables, random).block(&self.0, &Scope::default())?;
        Ok(result.float()? as f32)
    }

    /// Compiles text that comes to a number, with every variable left open.
    pub fn level(&self) -> Result<Level> {
        let mut builder = GraphBuilder::with_open_variables();
        let formula = builder.block(&self.0, &Scope::default())?.formula()?;
        Ok(Level { formula, live: builder.live })
    }

    /// What it depends on.
    pub fn uses(&self) -> GraphInputs {
        uses::find(&self.0)
    }

    /// At a `speed` of 2 it plays an octave higher, in half the time.
    pub fn build_at_speed(
        &self,
        variables: Variables,
        random: Randomness,
        speed: f32,
    ) -> Result<BuiltGraph> {
        let mut builder = GraphBuilder::new(variables, random);
        let result = builder.block(&self.0, &Scope::default())?;
        let span = result.span;
        let mut net = builder.signal(result)?.net;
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
        Ok(BuiltGraph { net, cost: builder.total, uses: self.uses(), live: builder.live })
    }
}

/// Fills fundsp's wavetables, which would otherwise delay the first sound that uses each.
pub fn warm_up() {
    let with_tables = ["saw", "square", "triangle", "soft_saw", "organ", "hammond"];
    for node in with_tables.into_iter().filter_map(nodes::named) {
        node.make(&[], None);
    }
}
