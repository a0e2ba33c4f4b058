//! Shapers, dynamics, delays and space.

use fundsp::prelude32 as dsp;
use fundsp::prelude32::{Meter, Net};

use super::definition::{
    BoxedUnit, HEAVY, LIGHT, MEDIUM, NodeDef, NodeFactory, REVERB, fed, network, unit,
};
use super::parameter::{
    ATTACK, CHANNELS, CUTOFF, DAMPING, HZ, LONGEST, METERS, Parameter, RELEASE, REVERB_SECONDS,
    SECONDS, SHORTEST, level, range, share,
};
use super::shape::AnyShape;
use super::wiring::route;
use crate::connect::Channels;

const HARDNESS: Parameter = range("hardness", 0.01, 100.0);
const LEVELS: Parameter = range("levels", 1.0, 65_536.0);
const VARIABILITY: Parameter = share("variability");
const LOW_AND_HIGH: &[Parameter] = &[level("low"), level("high").at_least_the_previous()];
const TAPS: &[Parameter] = &[CHANNELS, SHORTEST, LONGEST];
const CHORUS: &[Parameter] =
    &[range("seed", 0.0, 1e7), share("separation"), share("variation"), HZ];

pub(super) const NODES: &[NodeDef] = &[
    shape("Tanh", &[HARDNESS], HEAVY, |a| AnyShape::Tanh(dsp::Tanh(a[0]))),
    shape("Atan", &[HARDNESS], MEDIUM, |a| AnyShape::Atan(dsp::Atan(a[0]))),
    shape("Softsign", &[HARDNESS], LIGHT, |a| AnyShape::Softsign(dsp::Softsign(a[0]))),
    shape("Clip", &[HARDNESS], LIGHT, |a| AnyShape::Clip(dsp::Clip(a[0]))),
    shape("ClipTo", LOW_AND_HIGH, LIGHT, |a| AnyShape::ClipTo(dsp::ClipTo(a[0], a[1]))),
    shape("Crush", &[LEVELS], LIGHT, |a| AnyShape::Crush(dsp::Crush(a[0]))),
    shape("SoftCrush", &[LEVELS], MEDIUM, |a| AnyShape::SoftCrush(dsp::SoftCrush(a[0]))),
    shape("clip", &[], LIGHT, |_| AnyShape::Clip(dsp::Clip(1.0))),
    shape("clip_to", LOW_AND_HIGH, LIGHT, |a| AnyShape::ClipTo(dsp::ClipTo(a[0], a[1]))),
    unit("hold", &[VARIABILITY], MEDIUM, |a| Box::new(dsp::hold(a[0]))),
    unit("hold_hz", &[CUTOFF, VARIABILITY], MEDIUM, |a| Box::new(dsp::hold_hz(a[0], a[1]))),
    // Dynamics
    fed("declick", &[], LIGHT, || Box::new(dsp::declick())),
    unit("declick_s", &[SECONDS], LIGHT, |a| Box::new(dsp::declick_s(a[0]))),
    unit("limiter", &[ATTACK, RELEASE], 2 * HEAVY, |a| Box::new(dsp::limiter(a[0], a[1])))
        .delaying(|a| 4.0 * a[0]),
    unit("limiter_stereo", &[ATTACK, RELEASE], 2 * HEAVY, |a| {
        Box::new(dsp::limiter_stereo(a[0], a[1]))
    })
    .delaying(|a| 5.0 * a[0]),
    meter("Meter::Sample", &[], |_| Meter::Sample),
    meter("Meter::Peak", &[SECONDS], |a| Meter::Peak(a[0].into())),
    meter("Meter::Rms", &[SECONDS], |a| Meter::Rms(a[0].into())),
    // Delays
    unit("delay", &[SECONDS], LIGHT, |a| Box::new(dsp::delay(a[0]))).delaying(|a| a[0]),
    unit("tap", &[SHORTEST, LONGEST], HEAVY, tap).delaying(|a| a[1]),
    unit("tap_linear", &[SHORTEST, LONGEST], HEAVY, linear_tap).delaying(|a| a[1]),
    network("multitap", TAPS, HEAVY, |a| taps(tap, a))
        .counted(|taps| Channels::new(taps + 1, 1))
        .delaying(|a| a[0] * a[2]),
    network("multitap_linear", TAPS, HEAVY, |a| taps(linear_tap, a))
        .counted(|taps| Channels::new(taps + 1, 1))
        .delaying(|a| a[0] * a[2]),
    unit("chorus", CHORUS, 3 * HEAVY, |a| Box::new(dsp::chorus(a[0] as u64, a[1], a[2], a[3])))
        .delaying(|a| 4.0 * a[1] + a[2]),
    // Space
    unit("reverb_stereo", &[METERS, REVERB_SECONDS, DAMPING], REVERB, |a| {
        Box::new(dsp::reverb_stereo(a[0], a[1], a[2]))
    })
    .delaying(|a| 0.2 * a[0]),
    unit("reverb4_stereo", &[METERS, REVERB_SECONDS], REVERB, |a| {
        Box::new(dsp::reverb4_stereo(a[0], a[1]))
    })
    .delaying(|a| 0.2 * a[0].max(15.0)),
    unit("pan", &[range("position", -1.0, 1.0)], LIGHT, |a| Box::new(dsp::pan(a[0]))),
    fed("panner", &[], HEAVY, || Box::new(dsp::panner())),
    unit("rotate", &[level("angle"), level("gain")], MEDIUM, |a| Box::new(dsp::rotate(a[0], a[1]))),
];

const fn shape(
    name: &'static str,
    parameters: &'static [Parameter],
    work: u32,
    make: fn(&[f32]) -> AnyShape,
) -> NodeDef {
    NodeDef::new(name, parameters, work, NodeFactory::Shape(make))
}

const fn meter(
    name: &'static str,
    parameters: &'static [Parameter],
    make: fn(&[f32]) -> Meter,
) -> NodeDef {
    NodeDef::new(name, parameters, MEDIUM, NodeFactory::Meter(make))
}

fn tap(range_s: &[f32]) -> BoxedUnit {
    Box::new(dsp::tap(range_s[0], range_s[1]))
}

fn linear_tap(range_s: &[f32]) -> BoxedUnit {
    Box::new(dsp::tap_linear(range_s[0], range_s[1]))
}

/// The sum of several taps, each of which gets the signal and its own delay.
fn taps(make: fn(&[f32]) -> BoxedUnit, arguments: &[f32]) -> Net {
    let count = arguments[0] as usize;
    let one = || Net::wrap(make(&arguments[1..]));
    let source = |output: usize| if output.is_multiple_of(2) { 0 } else { 1 + output / 2 };
    route(count + 1, 2 * count, source) >> (1..count).fold(one(), |sum, _| sum + one())
}
