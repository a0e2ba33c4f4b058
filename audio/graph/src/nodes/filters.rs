//! Filters. With inputs for its settings, one may redo its coefficients for every sample.

use fundsp::prelude32 as dsp;

use super::definition::{BoxedUnit, HEAVY, LIGHT, MEDIUM, NodeDef, NodeFactory, fed, unit};
use super::parameter::{
    ATTACK, CUTOFF, GAIN, Parameter, Q, RELEASE, RESONANCE, SECONDS, level, range,
};
use super::shape::AnyShape;
use super::units::FrameFunction;
use crate::connect::Channels;

pub(super) const NODES: &[NodeDef] = &[
    fed("lowpass", &[], HEAVY, || Box::new(dsp::lowpass())),
    fed("lowpass_q", &[Q], HEAVY, || Box::new(dsp::lowpass())),
    fed("lowpass_hz", &[CUTOFF, Q], MEDIUM, || Box::new(dsp::lowpass())),
    fed("highpass", &[], HEAVY, || Box::new(dsp::highpass())),
    fed("highpass_q", &[Q], HEAVY, || Box::new(dsp::highpass())),
    fed("highpass_hz", &[CUTOFF, Q], MEDIUM, || Box::new(dsp::highpass())),
    fed("bandpass", &[], HEAVY, || Box::new(dsp::bandpass())),
    fed("bandpass_q", &[Q], HEAVY, || Box::new(dsp::bandpass())),
    fed("bandpass_hz", &[CUTOFF, Q], MEDIUM, || Box::new(dsp::bandpass())),
    fed("notch", &[], HEAVY, || Box::new(dsp::notch())),
    fed("notch_q", &[Q], HEAVY, || Box::new(dsp::notch())),
    fed("notch_hz", &[CUTOFF, Q], MEDIUM, || Box::new(dsp::notch())),
    fed("peak", &[], HEAVY, || Box::new(dsp::peak())),
    fed("peak_q", &[Q], HEAVY, || Box::new(dsp::peak())),
    fed("peak_hz", &[CUTOFF, Q], MEDIUM, || Box::new(dsp::peak())),
    fed("allpass", &[], HEAVY, || Box::new(dsp::allpass())),
    fed("allpass_q", &[Q], HEAVY, || Box::new(dsp::allpass())),
    fed("allpass_hz", &[CUTOFF, Q], MEDIUM, || Box::new(dsp::allpass())),
    fed("bell", &[], HEAVY, || Box::new(dsp::bell())),
    fed("bell_q", &[Q, GAIN], HEAVY, || Box::new(dsp::bell())),
    fed("bell_hz", &[CUTOFF, Q, GAIN], MEDIUM, || Box::new(dsp::bell())),
    fed("lowshelf", &[], HEAVY, || Box::new(dsp::lowshelf())),
    fed("lowshelf_q", &[Q, GAIN], HEAVY, || Box::new(dsp::lowshelf())),
    fed("lowshelf_hz", &[CUTOFF, Q, GAIN], MEDIUM, || Box::new(dsp::lowshelf())),
    fed("highshelf", &[], HEAVY, || Box::new(dsp::highshelf())),
    fed("highshelf_q", &[Q, GAIN], HEAVY, || Box::new(dsp::highshelf())),
    fed("highshelf_hz", &[CUTOFF, Q, GAIN], MEDIUM, || Box::new(dsp::highshelf())),
    fed("moog", &[], HEAVY, || Box::new(dsp::moog())),
    fed("moog_q", &[RESONANCE], HEAVY, || Box::new(dsp::moog())),
    fed("moog_hz", &[CUTOFF, RESONANCE], HEAVY, || Box::new(dsp::moog())),
    fed("lowrez", &[], HEAVY, || Box::new(dsp::lowrez())),
    fed("lowrez_q", &[RESONANCE], HEAVY, || Box::new(dsp::lowrez())),
    fed("lowrez_hz", &[CUTOFF, RESONANCE], HEAVY, || Box::new(dsp::lowrez())),
    fed("bandrez", &[], HEAVY, || Box::new(dsp::bandrez())),
    fed("bandrez_q", &[RESONANCE], HEAVY, || Box::new(dsp::bandrez())),
    fed("bandrez_hz", &[CUTOFF, RESONANCE], HEAVY, || Box::new(dsp::bandrez())),
    fed("lowpole", &[], HEAVY, || Box::new(dsp::lowpole())),
    fed("lowpole_hz", &[CUTOFF], MEDIUM, || Box::new(dsp::lowpole())),
    fed("highpole", &[], HEAVY, || Box::new(dsp::highpole())),
    fed("highpole_hz", &[CUTOFF], MEDIUM, || Box::new(dsp::highpole())),
    fed("butterpass", &[], HEAVY, || Box::new(dsp::butterpass())),
    fed("butterpass_hz", &[CUTOFF], MEDIUM, || Box::new(dsp::butterpass())),
    fed("resonator", &[], HEAVY, || Box::new(dsp::resonator())),
    fed("resonator_hz", &[CUTOFF, Q], MEDIUM, || Box::new(dsp::resonator())),
    fed("morph", &[], HEAVY, || Box::new(dsp::morph())),
    fed("morph_hz", &[CUTOFF, Q, range("morph", -1.0, 1.0)], MEDIUM, || Box::new(dsp::morph())),
    fed("allpole", &[], MEDIUM, || Box::new(dsp::allpole())),
    fed("allpole_delay", &[range("samples", 0.001, 1000.0)], MEDIUM, || Box::new(dsp::allpole())),
    fed("pinkpass", &[], MEDIUM, || Box::new(dsp::pinkpass())),
    fed("dcblock", &[], LIGHT, || Box::new(dsp::dcblock())),
    unit("dcblock_hz", &[CUTOFF], LIGHT, |a| Box::new(dsp::dcblock_hz(a[0]))),
    unit(
        "biquad",
        &[level("a1"), level("a2"), level("b0"), level("b1"), level("b2")],
        MEDIUM,
        |a| Box::new(dsp::biquad(a[0], a[1], a[2], a[3], a[4])),
    ),
    NodeDef::new("fir", &[level("weights")], HEAVY, NodeFactory::List(fir)),
    unit("fir3", &[range("gain", 0.0, 1.0)], LIGHT, |a| Box::new(dsp::fir3(a[0]))),
    unit("follow", &[SECONDS], MEDIUM, |a| Box::new(dsp::follow(a[0]))),
    unit("afollow", &[ATTACK, RELEASE], MEDIUM, |a| Box::new(dsp::afollow(a[0], a[1]))),
    // Filters that distort
    shaped("dlowpass", &[], |shape| Box::new(dsp::dlowpass(shape))),
    shaped("dlowpass_hz", &[CUTOFF, Q], |shape| Box::new(dsp::dlowpass(shape))),
    shaped("flowpass", &[], |shape| Box::new(dsp::flowpass(shape))),
    shaped("flowpass_hz", &[CUTOFF, Q], |shape| Box::new(dsp::flowpass(shape))),
    shaped("dhighpass", &[], |shape| Box::new(dsp::dhighpass(shape))),
    shaped("dhighpass_hz", &[CUTOFF, Q], |shape| Box::new(dsp::dhighpass(shape))),
    shaped("fhighpass", &[], |shape| Box::new(dsp::fhighpass(shape))),
    shaped("fhighpass_hz", &[CUTOFF, Q], |shape| Box::new(dsp::fhighpass(shape))),
    shaped("dresonator", &[], |shape| Box::new(dsp::dresonator(shape))),
    shaped("dresonator_hz", &[CUTOFF, Q], |shape| Box::new(dsp::dresonator(shape))),
    shaped("fresonator", &[], |shape| Box::new(dsp::fresonator(shape))),
    shaped("fresonator_hz", &[CUTOFF, Q], |shape| Box::new(dsp::fresonator(shape))),
    shaped("dbell", &[], |shape| Box::new(dsp::dbell(shape))),
    shaped("dbell_hz", &[CUTOFF, Q, GAIN], |shape| Box::new(dsp::dbell(shape))),
    shaped("fbell", &[], |shape| Box::new(dsp::fbell(shape))),
    shaped("fbell_hz", &[CUTOFF, Q, GAIN], |shape| Box::new(dsp::fbell(shape))),
];

const fn shaped(
    name: &'static str,
    parameters: &'static [Parameter],
    make: fn(AnyShape) -> BoxedUnit,
) -> NodeDef {
    NodeDef::new(name, parameters, 3 * HEAVY, NodeFactory::Shaped(make))
}

/// The last weight is that of the newest sample.
fn fir(weights: &[f32]) -> BoxedUnit {
    let weights = weights.to_vec();
    let mut recent = vec![0.0; weights.len()];
    let function = move |input: &[f32], output: &mut [f32]| {
        recent.copy_within(1.., 0);
        recent[weights.len() - 1] = input[0];
        output[0] = weights.iter().zip(&recent).map(|(weight, sample)| weight * sample).sum();
    };
    Box::new(FrameFunction { channels: Channels::new(1, 1), function })
}
