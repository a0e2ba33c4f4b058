//! The nodes that move channels about, or apply a number to them.

use fundsp::prelude32 as dsp;
use fundsp::prelude32::{Net, U1};

use super::definition::{LIGHT, MEDIUM, NodeDef, NodeFactory, fed, network};
use super::parameter::{CHANNELS, LEVEL, Parameter, range};
use super::wiring::{average, route, steady, wires};
use crate::connect::Channels;
use crate::limits::MAX_CHANNELS;

const GROUPS: &[Parameter] = &[CHANNELS, range("groups", 1.0, MAX_CHANNELS as f32)];

pub(super) const NODES: &[NodeDef] = &[
    network("zero", &[], LIGHT, |_| steady(&[0.0])),
    network("pass", &[], LIGHT, |_| wires(1, 1)),
    network("sink", &[], LIGHT, |_| wires(1, 0)),
    fed("tick", &[], LIGHT, || Box::new(dsp::tick())),
    each_channel("mul", |level| wires(1, 1) * level),
    each_channel("add", |level| wires(1, 1) + level),
    each_channel("sub", |level| wires(1, 1) - level),
    counted("multizero", |n| Channels::new(0, n), |a| Net::scalar(count(a), 0.0)),
    counted("multipass", |n| Channels::new(n, n), |a| wires(count(a), count(a))),
    counted("multisink", |n| Channels::new(n, 0), |a| wires(count(a), 0)),
    counted("split", |n| Channels::new(1, n), |a| wires(1, count(a))),
    counted("join", |n| Channels::new(n, 1), |a| average(1, count(a))),
    counted("reverse", |n| Channels::new(n, n), |a| reverse(count(a))),
    counted("impulse", |n| Channels::new(0, n), |a| dsp::impulse::<U1>() >> wires(1, count(a))),
    network("multitick", &[CHANNELS], MEDIUM, |a| ticks(count(a))).counted(|n| Channels::new(n, n)),
    network("multisplit", GROUPS, MEDIUM, |a| wires(count(a), count(a) * a[1] as usize)),
    network("multijoin", GROUPS, 5 * MEDIUM, |a| average(count(a), a[1] as usize)),
];

const fn each_channel(name: &'static str, make: fn(f32) -> Net) -> NodeDef {
    NodeDef::new(name, &[LEVEL], LIGHT, NodeFactory::EachChannel(make))
}

const fn counted(
    name: &'static str,
    channels: fn(usize) -> Channels,
    make: fn(&[f32]) -> Net,
) -> NodeDef {
    network(name, &[CHANNELS], LIGHT, make).counted(channels)
}

fn count(arguments: &[f32]) -> usize {
    arguments[0] as usize
}

fn reverse(channels: usize) -> Net {
    route(channels, channels, |output| channels - 1 - output)
}

fn ticks(channels: usize) -> Net {
    (0..channels).fold(Net::new(0, 0), |stack, _| stack | dsp::tick())
}
