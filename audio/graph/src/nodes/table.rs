//! Every node, by name. A new one needs a line here and a line in `docs/sound.md`.

use fundsp::prelude32 as dsp;
use fundsp::prelude32::{An, Frame, Net, U1, WaveSynth};

use super::{BoxedUnit, NodeDef, NodeFactory, PHASE, Parameter, SEED, steady, wires};
use crate::envelope::{Curve, Envelope, EnvelopeSegment};
use crate::limits::MAX_CHANNELS;

type UnitFactory = fn() -> BoxedUnit;
type UnitBuilder = fn(&[f32]) -> BoxedUnit;

const MAX_HZ: f32 = 20_000.0;

const HZ: Parameter = range("hz", 0.0, MAX_HZ);
const CUTOFF: Parameter = range("hz", 1.0, MAX_HZ);
const FROM_HZ: Parameter = range("from", 0.001, MAX_HZ);
const TO_HZ: Parameter = range("to", 0.001, MAX_HZ);
const Q: Parameter = range("q", 0.01, 100.0);
const RESONANCE: Parameter = range("resonance", 0.0, 1.0);
const GAIN: Parameter = range("gain", 0.001, 100.0);
const LEVEL: Parameter = level("level");
const ATTACK: Parameter = time("attack");
const DECAY: Parameter = time("decay");
const SECONDS: Parameter = time("seconds");
const CHANNELS: Parameter = range("channels", 1.0, MAX_CHANNELS as f32);
const HARDNESS: Parameter = range("hardness", 0.01, 100.0);
const DAMPING: Parameter = range("damping", 0.0, 1.0);

/// The estimated nanoseconds a sample, by how much a node calculates.
const LIGHT: u32 = 3;
const MEDIUM: u32 = 10;
const HEAVY: u32 = 40;
const REVERB: u32 = 400;

pub(crate) const NODES: &[NodeDef] = &[
    // Oscillators
    oscillator("sine", &[], sine),
    oscillator("sine_hz", &[HZ], sine),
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
    oscillator("poly_pulse", &[], || Box::new(dsp::poly_pulse())),
    oscillator("poly_pulse_hz", &[HZ, range("width", 0.0, 1.0)], || Box::new(dsp::poly_pulse())),
    unit(
        "pluck",
        &[range("hz", 20.0, 10_000.0), range("sustain", 0.0, 1.0), DAMPING],
        HEAVY,
        |a| Box::new(dsp::pluck(a[0], a[1], a[2])),
    ),
    // Noise
    noise("noise", || Box::new(dsp::noise())),
    noise("white", || Box::new(dsp::noise())),
    noise("pink", || Box::new(dsp::pink())),
    noise("brown", || Box::new(dsp::brown())),
    // Envelopes and sweeps
    unit("ad", &[ATTACK, DECAY], LIGHT, |a| envelope(a[0], 0.0, a[1])),
    unit("ahd", &[ATTACK, time("hold"), DECAY], LIGHT, |a| envelope(a[0], a[1], a[2])),
    unit("line", &[level("from"), level("to"), SECONDS], LIGHT, |a| glide(Curve::Straight, a)),
    unit("fall", &[level("from"), level("to"), SECONDS], LIGHT, |a| glide(Curve::Decay, a)),
    unit("sweep", &[FROM_HZ, TO_HZ, SECONDS], LIGHT, |a| glide(Curve::Exponential, a)),
    // Filters. With inputs for its settings, a filter may redo its coefficients every sample.
    fed("lowpass", &[], HEAVY, lowpass),
    fed("lowpass_q", &[Q], HEAVY, lowpass),
    fed("lowpass_hz", &[CUTOFF, Q], MEDIUM, lowpass),
    fed("highpass", &[], HEAVY, highpass),
    fed("highpass_q", &[Q], HEAVY, highpass),
    fed("highpass_hz", &[CUTOFF, Q], MEDIUM, highpass),
    fed("bandpass", &[], HEAVY, bandpass),
    fed("bandpass_q", &[Q], HEAVY, bandpass),
    fed("bandpass_hz", &[CUTOFF, Q], MEDIUM, bandpass),
    fed("notch_hz", &[CUTOFF, Q], MEDIUM, || Box::new(dsp::notch())),
    fed("bell_hz", &[CUTOFF, Q, GAIN], MEDIUM, || Box::new(dsp::bell())),
    fed("resonator_hz", &[CUTOFF, Q], MEDIUM, || Box::new(dsp::resonator())),
    fed("moog", &[], HEAVY, moog),
    fed("moog_q", &[RESONANCE], HEAVY, moog),
    fed("moog_hz", &[CUTOFF, RESONANCE], HEAVY, moog),
    fed("lowpole", &[], HEAVY, || Box::new(dsp::lowpole())),
    fed("lowpole_hz", &[CUTOFF], MEDIUM, || Box::new(dsp::lowpole())),
    fed("highpole", &[], HEAVY, || Box::new(dsp::highpole())),
    fed("highpole_hz", &[CUTOFF], MEDIUM, || Box::new(dsp::highpole())),
    fed("dcblock", &[], LIGHT, || Box::new(dsp::dcblock())),
    // Shapers
    unit("Tanh", &[HARDNESS], HEAVY, |a| Box::new(dsp::shape(dsp::Tanh(a[0])))),
    unit("Softsign", &[HARDNESS], LIGHT, |a| Box::new(dsp::shape(dsp::Softsign(a[0])))),
    unit("Crush", &[range("levels", 1.0, 65_536.0)], LIGHT, |a| {
        Box::new(dsp::shape(dsp::Crush(a[0])))
    }),
    fed("clip", &[], LIGHT, || Box::new(dsp::clip())),
    unit("hold_hz", &[CUTOFF, range("variability", 0.0, 1.0)], MEDIUM, |a| {
        Box::new(dsp::hold_hz(a[0], a[1]))
    }),
    // Time and space
    NodeDef { delay_s: 1.0, ..unit("delay", &[SECONDS], LIGHT, |a| Box::new(dsp::delay(a[0]))) },
    NodeDef {
        delay_s: 0.2,
        ..unit(
            "reverb_stereo",
            &[range("meters", 1.0, 30.0), range("seconds", 0.05, 30.0), DAMPING],
            REVERB,
            |a| Box::new(dsp::reverb_stereo(a[0], a[1], a[2])),
        )
    },
    unit("pan", &[range("position", -1.0, 1.0)], LIGHT, |a| Box::new(dsp::pan(a[0]))),
    fed("panner", &[], HEAVY, || Box::new(dsp::panner())),
    // Routing
    routing("zero", &[], |_| steady(&[0.0])),
    routing("pass", &[], |_| wires(1, 1)),
    routing("sink", &[], |_| wires(1, 0)),
    routing("mul", &[LEVEL], |a| wires(1, 1) * a[0]),
    routing("add", &[LEVEL], |a| wires(1, 1) + a[0]),
    routing("multipass", &[CHANNELS], |a| wires(a[0] as usize, a[0] as usize)),
    routing("split", &[CHANNELS], |a| wires(1, a[0] as usize)),
    routing("join", &[CHANNELS], |a| average(a[0] as usize)),
];

const fn range(name: &'static str, min: f32, max: f32) -> Parameter {
    Parameter { name, min, max }
}

const fn time(name: &'static str) -> Parameter {
    range(name, 0.0, 30.0)
}

const fn level(name: &'static str) -> Parameter {
    range(name, -1e6, 1e6)
}

type Parameters = &'static [Parameter];

const fn node(name: &'static str, parameters: Parameters, work: u32, make: NodeFactory) -> NodeDef {
    NodeDef { name, parameters, constructor: make, work, delay_s: 0.0, setting: None }
}

const fn fed(name: &'static str, parameters: Parameters, work: u32, make: UnitFactory) -> NodeDef {
    node(name, parameters, work, NodeFactory::Fed(make))
}

const fn unit(name: &'static str, parameters: Parameters, work: u32, make: UnitBuilder) -> NodeDef {
    node(name, parameters, work, NodeFactory::Unit(make))
}

const fn routing(name: &'static str, parameters: Parameters, make: fn(&[f32]) -> Net) -> NodeDef {
    node(name, parameters, LIGHT, NodeFactory::Net(make))
}

const fn oscillator(name: &'static str, parameters: Parameters, make: UnitFactory) -> NodeDef {
    NodeDef { setting: Some(PHASE), ..fed(name, parameters, MEDIUM, make) }
}

const fn noise(name: &'static str, make: UnitFactory) -> NodeDef {
    NodeDef { setting: Some(SEED), ..fed(name, &[], MEDIUM, make) }
}

fn sine() -> BoxedUnit {
    Box::new(dsp::sine())
}

fn lowpass() -> BoxedUnit {
    Box::new(dsp::lowpass())
}

fn highpass() -> BoxedUnit {
    Box::new(dsp::highpass())
}

fn bandpass() -> BoxedUnit {
    Box::new(dsp::bandpass())
}

fn moog() -> BoxedUnit {
    Box::new(dsp::moog())
}

/// fundsp turns a wavetable's phase into an index with an unchecked cast, so the frequency must
/// never be NaN or infinite.
fn wavetable(synth: An<WaveSynth<U1>>) -> BoxedUnit {
    let finite = |hz: &Frame<f32, U1>| if hz[0].abs() < 1e6 { hz[0] } else { 0.0 };
    Box::new(dsp::map(finite) >> synth)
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

fn average(channels: usize) -> Net {
    (1..channels).fold(wires(1, 1), |sum, _| sum + wires(1, 1)) * (channels as f32).recip()
}
