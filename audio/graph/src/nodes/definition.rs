//! A node whose arguments are numbers: what it takes, what it costs, and how it is made.

use fundsp::prelude32::{AudioUnit, Meter, Net, NodeId, meter, shape};

use super::parameter::Parameter;
use super::shape::AnyShape;
use super::wiring::{steady, wires};
use crate::GraphCost;
use crate::connect::Channels;

/// The estimated nanoseconds a sample, by how much a node calculates.
pub(crate) const LIGHT: u32 = 3;
pub(crate) const MEDIUM: u32 = 10;
pub(crate) const HEAVY: u32 = 40;
pub(crate) const REVERB: u32 = 400;

pub(crate) type BoxedUnit = Box<dyn AudioUnit>;
type Parameters = &'static [Parameter];

pub(crate) struct NodeDef {
    pub name: &'static str,
    pub parameters: Parameters,
    pub factory: NodeFactory,
    pub setting: Option<SettingKind>,
    /// For a node whose first argument is a count, its channels at that count. The count can then
    /// be left out, to be inferred.
    pub channels: Option<fn(usize) -> Channels>,
    work: u32,
    /// The seconds of delay line that its arguments ask for.
    delay_s: fn(&[f32]) -> f32,
}

/// Each fundsp type costs compile time, so nodes are put together from a few where they can be.
pub(crate) enum NodeFactory {
    /// The arguments are fed, as constants, to the unit's last inputs.
    Fed(fn() -> BoxedUnit),
    /// The same, for a unit that takes a shape before them.
    Shaped(fn(AnyShape) -> BoxedUnit),
    Unit(fn(&[f32]) -> BoxedUnit),
    Net(fn(&[f32]) -> Net),
    /// Takes a number, or a tuple with one for each channel.
    EachChannel(fn(f32) -> Net),
    /// As `Unit`, for a tuple of any length.
    List(fn(&[f32]) -> BoxedUnit),
    Shape(fn(&[f32]) -> AnyShape),
    Meter(fn(&[f32]) -> Meter),
    /// As `Unit`, for an envelope that ends at 0 after all the seconds that are its arguments.
    Envelope(fn(&[f32]) -> BoxedUnit),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SettingKind {
    Phase,
    Seed,
    Interval,
}

/// What can be done with a node until an operator has made it part of something.
#[derive(Clone, Default)]
pub(crate) enum NodeRole {
    #[default]
    Plain,
    Settable(NodeId, SettingKind),
    /// `Tanh(2)` is a node, and also an argument of `dlowpass`.
    Shape(AnyShape),
    Meter(Meter),
    /// An envelope that is 0 from this many seconds on.
    Ends(f32),
}

impl NodeDef {
    pub(super) const fn new(
        name: &'static str,
        parameters: Parameters,
        work: u32,
        factory: NodeFactory,
    ) -> Self {
        Self { name, parameters, factory, setting: None, channels: None, work, delay_s: |_| 0.0 }
    }

    pub(super) const fn delaying(self, delay_s: fn(&[f32]) -> f32) -> Self {
        Self { delay_s, ..self }
    }

    pub(super) const fn counted(self, channels: fn(usize) -> Channels) -> Self {
        Self { channels: Some(channels), ..self }
    }

    pub(super) const fn with_setting(self, setting: SettingKind) -> Self {
        Self { setting: Some(setting), ..self }
    }

    pub(crate) fn signature(&self) -> String {
        let shape = matches!(self.factory, NodeFactory::Shaped(_)).then_some("shaper");
        let numbers = self.parameters.iter().map(|parameter| parameter.name);
        let names: Vec<_> = shape.into_iter().chain(numbers).collect();
        format!("{}({})", self.name, names.join(", "))
    }

    pub(crate) fn cost(&self, arguments: &[f32]) -> GraphCost {
        let copies = match self.factory {
            NodeFactory::EachChannel(_) => arguments.len(),
            // Wires are nearly free, so their work is that of eight channels.
            _ if self.channels.is_some() && self.work <= LIGHT => {
                (arguments[0] as usize).div_ceil(8)
            }
            _ if self.channels.is_some() => arguments[0] as usize,
            _ => 1,
        };
        let cost = GraphCost::node(self.work).times(copies as u32);
        GraphCost { delay_s: (self.delay_s)(arguments), ..cost }
    }

    /// `arguments` have been checked, and there is a `shape` if the node takes one.
    pub(crate) fn make(&self, arguments: &[f32], shaper: Option<AnyShape>) -> (Net, NodeRole) {
        let mut role = NodeRole::Plain;
        let (unit, constants): (BoxedUnit, &[f32]) = match (&self.factory, shaper) {
            (NodeFactory::Fed(make), _) => (make(), arguments),
            (NodeFactory::Shaped(make), Some(shaper)) => (make(shaper), arguments),
            (NodeFactory::Shaped(_), None) => unreachable!("`{}` takes a shape", self.name),
            (NodeFactory::Unit(make) | NodeFactory::List(make), _) => (make(arguments), &[]),
            (NodeFactory::Net(make), _) => return (make(arguments), role),
            (NodeFactory::EachChannel(make), _) => {
                let stack = arguments.iter().fold(Net::new(0, 0), |all, &it| all | make(it));
                return (stack, role);
            }
            (NodeFactory::Shape(make), _) => {
                role = NodeRole::Shape(make(arguments));
                (Box::new(shape(make(arguments))), &[])
            }
            (NodeFactory::Envelope(make), _) => {
                role = NodeRole::Ends(arguments.iter().sum());
                (make(arguments), &[])
            }
            (NodeFactory::Meter(make), _) => {
                role = NodeRole::Meter(make(arguments));
                (Box::new(meter(make(arguments))), &[])
            }
        };
        let open_inputs = unit.inputs() - constants.len();
        let (net, id) = Net::wrap_id(unit);
        if let Some(setting) = self.setting {
            role = NodeRole::Settable(id, setting);
        }
        ((wires(open_inputs, open_inputs) | steady(constants)) >> net, role)
    }
}

pub(super) const fn fed(
    name: &'static str,
    parameters: Parameters,
    work: u32,
    make: fn() -> BoxedUnit,
) -> NodeDef {
    NodeDef::new(name, parameters, work, NodeFactory::Fed(make))
}

pub(super) const fn unit(
    name: &'static str,
    parameters: Parameters,
    work: u32,
    make: fn(&[f32]) -> BoxedUnit,
) -> NodeDef {
    NodeDef::new(name, parameters, work, NodeFactory::Unit(make))
}

pub(super) const fn network(
    name: &'static str,
    parameters: Parameters,
    work: u32,
    make: fn(&[f32]) -> Net,
) -> NodeDef {
    NodeDef::new(name, parameters, work, NodeFactory::Net(make))
}
