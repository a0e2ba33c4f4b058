//! The nodes whose arguments are numbers: what each takes, what it costs, and how it is made.

mod table;

use fundsp::prelude32::{AudioUnit, Net, Setting, dc};

pub(super) use table::NODES;

use super::{GraphCost, Result, Span, syntax::Identifier};

type BoxedUnit = Box<dyn AudioUnit>;

pub(super) struct NodeDef {
    pub name: &'static str,
    pub parameters: &'static [Parameter],
    constructor: NodeFactory,
    work: u32,
    /// Seconds of delay line for each unit of the first argument.
    delay_s: f32,
    setting: Option<Parameter>,
}

/// Each fundsp type costs compile time, so nodes are put together from a few where they can be.
enum NodeFactory {
    /// The arguments are fed, as constants, to the unit's last inputs.
    Fed(fn() -> BoxedUnit),
    Unit(fn(&[f32]) -> BoxedUnit),
    Net(fn(&[f32]) -> Net),
}

/// fundsp trusts its arguments: out of range they panic or give NaN.
#[derive(Clone, Copy)]
pub(super) struct Parameter {
    name: &'static str,
    min: f32,
    max: f32,
}

const PHASE: Parameter = Parameter { name: "phase", min: 0.0, max: 1.0 };
const SEED: Parameter = Parameter { name: "seed", min: 0.0, max: 1e7 };

impl Parameter {
    pub(super) fn check(self, number: f64, span: Span) -> Result<f32> {
        let Self { name, min, max } = self;
        let number = number as f32;
        if (min..=max).contains(&number) {
            return Ok(number);
        }
        let message = format!("`{name}` is out of range: {number}");
        span.fail(message, format!("keep it from {min} to {max}"))
    }
}

impl NodeDef {
    pub(super) fn signature(&self) -> String {
        let names: Vec<_> = self.parameters.iter().map(|parameter| parameter.name).collect();
        format!("{}({})", self.name, names.join(", "))
    }

    pub(super) fn cost(&self, arguments: &[f32]) -> GraphCost {
        let delay_s = arguments.first().map_or(0.0, |first| first.abs() * self.delay_s);
        GraphCost { delay_s, ..GraphCost::node(self.work) }
    }

    /// Checks `.name(number)`, with the number written at `span`.
    pub(super) fn setting(&self, name: &Identifier, number: f64, span: Span) -> Result<Setting> {
        let Some(parameter) = self.setting.filter(|parameter| parameter.name == name.text) else {
            let message = format!("`{}` has no setting `{}`", self.name, name.text);
            return name.span.fail(message, "oscillators take `.phase(…)`, and noises `.seed(…)`");
        };
        let number = parameter.check(number, span)?;
        // Addressed as in fundsp: an oscillator ends its pipe, and a noise starts it.
        Ok(if parameter.name == PHASE.name {
            Setting::phase(number).right()
        } else {
            Setting::seed(number as u64).left()
        })
    }

    /// `arguments` must hold one checked number for each parameter.
    pub(super) fn make(&self, arguments: &[f32], setting: Option<Setting>) -> Net {
        debug_assert_eq!(arguments.len(), self.parameters.len());
        let (mut unit, constants) = match self.constructor {
            NodeFactory::Fed(make) => (make(), arguments),
            NodeFactory::Unit(make) => (make(arguments), &[][..]),
            NodeFactory::Net(make) => return make(arguments),
        };
        if let Some(setting) = setting {
            unit.set(setting);
            unit.reset();
        }
        let open_inputs = unit.inputs() - constants.len();
        (wires(open_inputs, open_inputs) | steady(constants)) >> Net::wrap(unit)
    }
}

/// One constant channel for each of `levels`.
pub(super) fn steady(levels: &[f32]) -> Net {
    let mut net = Net::new(0, levels.len());
    for (channel, &level) in levels.iter().enumerate() {
        let node = net.push(Box::new(dc(level)));
        net.connect_output(node, 0, channel);
    }
    net
}

/// Bare connections: the outputs take the inputs in turn, starting over when those run out.
fn wires(inputs: usize, outputs: usize) -> Net {
    let mut net = Net::new(inputs, outputs);
    for output in 0..outputs {
        net.pass_through(output % inputs, output);
    }
    net
}
