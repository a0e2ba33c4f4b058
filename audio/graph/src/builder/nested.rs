//! The forms that put a graph inside a node.

use fundsp::prelude32::{Net, reverb4_stereo_delays};

use super::GraphBuilder;
use super::calls::{FormCall, check, check_each};
use crate::connect::Channels;
use crate::error::count;
use crate::nodes::nested::{self, MAX_OVERSAMPLED, MAX_RESAMPLED, MAX_RESAMPLING_SPEED};
use crate::nodes::parameter::{METERS, Parameter, REVERB_SECONDS, range, share};
use crate::nodes::{HEAVY, REVERB, steady, wires};
use crate::value::{Operand, SignalNet, Value};
use crate::{GraphCost, Result, Span};

/// Inside a node a network runs a sample at a time, which costs this much more for each of its own.
const WORK_PER_INNER_NODE: u32 = 25;
const DIFFUSION: Parameter = share("diffusion");
const MONO: Channels = Channels::new(1, 1);

/// What a node adds to the cost of the graph in it.
struct Overhead {
    own: GraphCost,
    /// How many copies of the graph it has, or how often it runs it for each sample.
    runs: u32,
}

impl Overhead {
    fn new(work: u32, runs: u32) -> Self {
        Self { own: GraphCost::node(work), runs }
    }

    fn of_reverb(work: u32, delay_s: f32, filters: u32) -> Self {
        Self { own: GraphCost { delay_s, ..GraphCost::node(work) }, runs: filters }
    }
}

impl GraphBuilder {
    pub(super) fn nested_form<'a>(&mut self, call: &FormCall<'a>) -> Result<Value<'a>> {
        let span = call.span;
        match (call.name, call.arguments.as_slice()) {
            ("feedback", [graph]) => {
                let inner = self.looped(graph)?;
                self.nest(inner, Overhead::new(0, 1), graph.span, nested::feedback)
            }
            ("fdn", [graph]) => self.feedback_through(graph, None, true),
            ("feedback2" | "fdn2", [graph, loopback]) => {
                self.feedback_through(graph, Some(loopback), call.name == "fdn2")
            }
            ("allnest", [graph]) => {
                let inner = self.exactly(graph, MONO)?;
                self.nest(inner, Overhead::new(HEAVY, 1), span, nested::allnest)
            }
            ("allnest_c", [_, graph]) => {
                let coefficient = check(&[range("coefficient", -1.0, 1.0)], &call.arguments)?;
                let inner = self.exactly(graph, MONO)?;
                let make = |net| (wires(1, 1) | steady(&coefficient)) >> nested::allnest(net);
                self.nest(inner, Overhead::new(HEAVY, 1), span, make)
            }
            ("oversample", [graph]) => {
                let inner = self.at_most(graph, MAX_OVERSAMPLED)?;
                self.nest(inner, Overhead::new(4 * HEAVY, 2), span, nested::oversample)
            }
            ("resample", [graph]) => {
                let inner = self.at_most(graph, MAX_RESAMPLED)?;
                self.nest(inner, Overhead::new(HEAVY, MAX_RESAMPLING_SPEED), span, nested::resample)
            }
            ("reverb2_stereo", [_, _, _, _, filter]) => {
                let parameters =
                    [METERS, REVERB_SECONDS, DIFFUSION, range("modulation", 0.0, 100.0)];
                let numbers = check(&parameters, &call.arguments)?;
                let overhead = Overhead::of_reverb(2 * REVERB, 0.2 * numbers[0].max(10.0), 32);
                let inner = self.exactly(filter, MONO)?;
                self.nest(inner, overhead, span, |filter| nested::reverb2(&numbers, filter))
            }
            ("reverb3_stereo", [_, _, filter]) => {
                let numbers = check(&[REVERB_SECONDS, DIFFUSION], &call.arguments)?;
                let overhead = Overhead::of_reverb(REVERB, 1.5, 16);
                let inner = self.exactly(filter, MONO)?;
                self.nest(inner, overhead, span, |filter| nested::reverb3(&numbers, filter))
            }
            ("reverb4_stereo_delays", [delays, seconds]) => self.reverb_of_delays(delays, seconds),
            _ => Err(call.wrong_arguments()),
        }
    }

    fn feedback_through<'a>(
        &mut self,
        graph: &Operand<'a>,
        loopback: Option<&Operand<'a>>,
        is_diffused: bool,
    ) -> Result<Value<'a>> {
        let mut inner = self.looped(graph)?;
        let channels = Channels::of(&inner.net);
        let mut way_back = wires(channels.inputs, channels.inputs);
        if let Some(loopback) = loopback {
            let loopback = self.exactly(loopback, channels)?;
            inner.cost = inner.cost.plus(loopback.cost);
            way_back = loopback.net;
        }
        if is_diffused {
            let Some(matrix) = nested::hadamard(channels.inputs) else {
                let message = format!("cannot diffuse {}", count(channels.inputs, "channel"));
                return graph.span.fail(message, "use 2, 4, 8, 16 or 32");
            };
            way_back = way_back >> matrix;
        }
        let overhead = Overhead::new(HEAVY + 10 * channels.inputs as u32, 1);
        self.nest(inner, overhead, graph.span, |net| nested::feedback_through(net, way_back))
    }

    fn reverb_of_delays<'a>(
        &mut self,
        list: &Operand<'a>,
        time: &Operand<'a>,
    ) -> Result<Value<'a>> {
        let Ok(delays) = <[f32; 32]>::try_from(check_each(share("delays"), list)?) else {
            return list.span.fail("expected 32 delays", "write them as in `[0.03, 0.05, …]`");
        };
        let seconds = REVERB_SECONDS.check(time.float()?, None, time.span)?;
        let cost = GraphCost { delay_s: delays.iter().sum(), ..GraphCost::node(REVERB) };
        self.new_node(cost, list.span, || {
            Net::wrap(Box::new(reverb4_stereo_delays(delays, seconds)))
        })
    }

    fn nest<'a>(
        &mut self,
        inner: SignalNet,
        overhead: Overhead,
        span: Span,
        make: impl FnOnce(Net) -> Net,
    ) -> Result<Value<'a>> {
        let mut extra = overhead.own.plus(inner.cost.times(overhead.runs - 1));
        extra.work += WORK_PER_INNER_NODE * inner.cost.nodes * overhead.runs;
        self.total.charge(extra, span)?;
        Ok(Value::signal(make(inner.net), inner.cost.plus(extra)))
    }

    /// A graph whose outputs can go back to its inputs.
    fn looped(&mut self, graph: &Operand<'_>) -> Result<SignalNet> {
        let signal = self.signal(graph.clone())?;
        let Channels { inputs, outputs } = Channels::of(&signal.net);
        if inputs != outputs || inputs == 0 {
            let (inputs, outputs) = (count(inputs, "input"), count(outputs, "output"));
            let help = "loop a filter or a delay, as in `feedback(delay(0.1) * 0.5)`";
            return graph.span.fail(format!("cannot feed {outputs} back to {inputs}"), help);
        }
        Ok(signal)
    }

    fn exactly(&mut self, graph: &Operand<'_>, wanted: Channels) -> Result<SignalNet> {
        let signal = self.signal(graph.clone())?;
        let found = Channels::of(&signal.net);
        if found != wanted {
            let help = format!("give it {}", wanted.describe());
            return graph.span.fail(format!("this has {}", found.describe()), help);
        }
        Ok(signal)
    }

    fn at_most(&mut self, graph: &Operand<'_>, most: Channels) -> Result<SignalNet> {
        let signal = self.signal(graph.clone())?;
        let found = Channels::of(&signal.net);
        if found.inputs > most.inputs || found.outputs > most.outputs {
            let help = format!("give it at most {}", most.describe());
            return graph.span.fail(format!("this has {}", found.describe()), help);
        }
        Ok(signal)
    }
}
