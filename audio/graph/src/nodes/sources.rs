//! Oscillators, noises and envelopes.

use fundsp::prelude32 as dsp;
use fundsp::prelude32::{An, Frame, U1, U2, WaveSynth};

use super::definition::{
    BoxedUnit, HEAVY, LIGHT, MEDIUM, NodeDef, NodeFactory, SettingKind, fed, unit,
};
use super::parameter::{
    ATTACK, DAMPING, DECAY, FROM_HZ, HZ, Parameter, RELEASE, SECONDS, TO_HZ, level, range, share,
    time,
};
use crate::envelope::{Curve, Envelope, EnvelopeSegment};

const ROUGHNESS: Parameter = share("roughness");

pub(super) const NODES: &[NodeDef] = &[
    oscillator("sine", &[], || Box::new(dsp::sine())),
    oscillator("sine_hz", &[HZ], || Box::new(dsp::sine())),
    oscillator("triangle", &[], || wavetable(dsp::triangle())),
    oscillator("triangle_hz", &[HZ], || wavetable(dsp::triangle())),
    oscillator("saw", &[], || wavetable(dsp::saw())),
    oscillator("saw_hz", &[HZ], || wavetable(dsp::saw())),
    oscillator("soft_saw", &[], || wavetable(dsp::soft_saw())),
    oscillator("soft_saw_hz", &[HZ], || wavetable(dsp::soft_saw())),
    oscillator("square", &[], || wavetable(dsp::square())),
    oscillator("square_hz", &[HZ], || wavetable(dsp::square())),
    oscillator("organ", &[], || wavetable(dsp::organ())),
    oscillator("organ_hz", &[HZ], || wavetable(dsp::organ())),
    oscillator("hammond", &[], || wavetable(dsp::hammond())),
    oscillator("hammond_hz", &[HZ], || wavetable(dsp::hammond())),
    oscillator("ramp", &[], || Box::new(dsp::ramp())),
    oscillator("ramp_hz", &[HZ], || Box::new(dsp::ramp())),
    oscillator("poly_saw", &[], || Box::new(dsp::poly_saw())),
    oscillator("poly_saw_hz", &[HZ], || Box::new(dsp::poly_saw())),
    oscillator("poly_square", &[], || Box::new(dsp::poly_square())),
    oscillator("poly_square_hz", &[HZ], || Box::new(dsp::poly_square())),
    oscillator("poly_pulse", &[], || Box::new(dsp::poly_pulse())),
    oscillator("poly_pulse_hz", &[HZ, share("width")], || Box::new(dsp::poly_pulse())),
    fed("pulse", &[], HEAVY, pulse).with_setting(SettingKind::Phase),
    summation("dsf_saw", &[], || Box::new(dsp::dsf_saw())),
    summation("dsf_saw_r", &[ROUGHNESS], || Box::new(dsp::dsf_saw())),
    summation("dsf_square", &[], || Box::new(dsp::dsf_square())),
    summation("dsf_square_r", &[ROUGHNESS], || Box::new(dsp::dsf_square())),
    fed("rossler", &[], MEDIUM, || Box::new(dsp::rossler())),
    fed("lorenz", &[], MEDIUM, || Box::new(dsp::lorenz())),
    unit("pluck", &[range("hz", 20.0, 10_000.0), share("sustain"), DAMPING], HEAVY, |a| {
        Box::new(dsp::pluck(a[0], a[1], a[2]))
    }),
    // Noise
    noise("noise", || Box::new(dsp::noise())),
    noise("white", || Box::new(dsp::noise())),
    noise("pink", || Box::new(dsp::pink())),
    noise("brown", || Box::new(dsp::brown())),
    noise("mls", || Box::new(dsp::mls())),
    unit("mls_bits", &[range("bits", 1.0, 31.0)], MEDIUM, |a| Box::new(dsp::mls_bits(a[0] as u64)))
        .with_setting(SettingKind::Seed),
    // Envelopes and sweeps
    NodeDef::new(
        "ad",
        &[ATTACK, DECAY],
        LIGHT,
        NodeFactory::Envelope(|a| envelope(a[0], 0.0, a[1])),
    ),
    NodeDef::new(
        "ahd",
        &[ATTACK, time("hold"), DECAY],
        LIGHT,
        NodeFactory::Envelope(|a| envelope(a[0], a[1], a[2])),
    ),
    unit("line", &[level("from"), level("to"), SECONDS], LIGHT, |a| glide(Curve::Straight, a)),
    unit("fall", &[level("from"), level("to"), SECONDS], LIGHT, |a| glide(Curve::Decay, a)),
    unit("sweep", &[FROM_HZ, TO_HZ, SECONDS], LIGHT, |a| glide(Curve::Exponential, a)),
    unit("adsr_live", &[ATTACK, DECAY, share("sustain"), RELEASE], MEDIUM, |a| {
        Box::new(dsp::adsr_live(a[0], a[1], a[2], a[3]))
    }),
];

const fn oscillator(
    name: &'static str,
    parameters: &'static [Parameter],
    make: fn() -> BoxedUnit,
) -> NodeDef {
    fed(name, parameters, MEDIUM, make).with_setting(SettingKind::Phase)
}

/// An oscillator that works out five sines and a power for each sample.
const fn summation(
    name: &'static str,
    parameters: &'static [Parameter],
    make: fn() -> BoxedUnit,
) -> NodeDef {
    fed(name, parameters, 4 * HEAVY, make).with_setting(SettingKind::Phase)
}

const fn noise(name: &'static str, make: fn() -> BoxedUnit) -> NodeDef {
    fed(name, &[], MEDIUM, make).with_setting(SettingKind::Seed)
}

/// fundsp turns a wavetable's phase into an index with an unchecked cast, so what moves the phase
/// must never be NaN or infinite.
fn finite(input: f32) -> f32 {
    if input.abs() < 1e6 { input } else { 0.0 }
}

fn wavetable(synth: An<WaveSynth<U1>>) -> BoxedUnit {
    Box::new(dsp::map(|hz: &Frame<f32, U1>| finite(hz[0])) >> synth)
}

fn pulse() -> BoxedUnit {
    Box::new(dsp::map(|it: &Frame<f32, U2>| (finite(it[0]), finite(it[1]))) >> dsp::pulse())
}

fn envelope(attack_s: f32, hold_s: f32, decay_s: f32) -> BoxedUnit {
    let segments = vec![
        EnvelopeSegment { curve: Curve::Straight, to: 1.0, duration_s: attack_s },
        EnvelopeSegment { curve: Curve::Straight, to: 1.0, duration_s: hold_s },
        EnvelopeSegment { curve: Curve::Decay, to: 0.0, duration_s: decay_s },
    ];
    Box::new(An(Envelope::new(0.0, segments)))
}

fn glide(curve: Curve, arguments: &[f32]) -> BoxedUnit {
    let segment = EnvelopeSegment { curve, to: arguments[1], duration_s: arguments[2] };
    Box::new(An(Envelope::new(arguments[0], vec![segment])))
}
