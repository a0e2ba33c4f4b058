//! The constants, and the functions of numbers. A new one needs a line in `docs/sound.md`.

use std::f64::consts::{self, TAU};

use fundsp::math as dsp;

use crate::limits::MAX_OCTAVES;
use crate::number::Number;

pub(crate) const MAX_ARGUMENTS: usize = 5;
/// Variables have 32 bits and the text's numbers 64, and 0.7 must still reach 0.7.
const SLACK: f64 = 1e-6;

pub(crate) const CONSTANTS: [(&str, Number); 10] = [
    ("PI", Number::Float(consts::PI)),
    ("TAU", Number::Float(TAU)),
    ("E", Number::Float(consts::E)),
    ("SQRT_2", Number::Float(consts::SQRT_2)),
    ("LN_2", Number::Float(consts::LN_2)),
    ("FRAC_PI_2", Number::Float(consts::FRAC_PI_2)),
    ("FRAC_PI_4", Number::Float(consts::FRAC_PI_4)),
    ("FRAC_1_SQRT_2", Number::Float(consts::FRAC_1_SQRT_2)),
    ("true", Number::Whole(1.0)),
    ("false", Number::Whole(0.0)),
];

type Names = &'static [&'static str];
/// The arguments that a function has no use for are 0.
type OnFloats = fn([f64; MAX_ARGUMENTS]) -> f64;
type OnNumbers = fn([Number; MAX_ARGUMENTS]) -> Number;

pub(crate) struct MathFunction {
    pub name: &'static str,
    pub parameters: Names,
    /// How many terms of a formula it counts as.
    pub size: u32,
    calculation: Calculation,
}

enum Calculation {
    Float(OnFloats),
    /// Gives an integer for integers.
    Integral(OnFloats),
    /// For seeds, which have more digits than a float.
    Exact(OnNumbers),
}

impl MathFunction {
    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        FUNCTIONS.iter().find(|function| function.name == name)
    }

    pub(crate) fn signature(&self) -> String {
        format!("{}({})", self.name, self.parameters.join(", "))
    }

    pub(crate) fn calculate(&self, arguments: [Number; MAX_ARGUMENTS]) -> Number {
        match self.calculation {
            Calculation::Integral(calculate) if Number::are_integers(&arguments) => {
                Number::Integer(calculate(arguments.map(Number::float)) as i128)
            }
            Calculation::Float(calculate) | Calculation::Integral(calculate) => {
                Number::Float(calculate(arguments.map(Number::float)))
            }
            Calculation::Exact(calculate) => calculate(arguments),
        }
    }
}

/// fundsp panics at none, and loops over them.
pub(crate) fn octaves(count: Number) -> i64 {
    count.integer().clamp(1, MAX_OCTAVES.into()) as i64
}

const fn float(name: &'static str, parameters: Names, calculate: OnFloats) -> MathFunction {
    MathFunction { name, parameters, size: 1, calculation: Calculation::Float(calculate) }
}

const fn integral(name: &'static str, parameters: Names, calculate: OnFloats) -> MathFunction {
    MathFunction { name, parameters, size: 1, calculation: Calculation::Integral(calculate) }
}

const fn exact(name: &'static str, parameters: Names, calculate: OnNumbers) -> MathFunction {
    MathFunction { name, parameters, size: 2, calculation: Calculation::Exact(calculate) }
}

pub(crate) const FUNCTIONS: &[MathFunction] = &[
    // Units
    float("midi_hz", &["note"], |[note, ..]| dsp::midi_hz(note)),
    float("semitone_ratio", &["semitones"], |[semitones, ..]| dsp::semitone_ratio(semitones)),
    float("db_amp", &["db"], |[db, ..]| dsp::db_amp(db)),
    float("amp_db", &["gain"], |[gain, ..]| dsp::amp_db(gain)),
    float("bpm_hz", &["bpm"], |[bpm, ..]| dsp::bpm_hz(bpm)),
    float("a_weight", &["hz"], |[hz, ..]| dsp::a_weight(hz)),
    float("m_weight", &["hz"], |[hz, ..]| dsp::m_weight(hz)),
    float("dissonance", &["a", "b"], |[a, b, ..]| dsp::dissonance(a, b)),
    float("dissonance_max", &["hz"], |[hz, ..]| dsp::dissonance_max(hz)),
    // Interpolation
    float("lerp", &["a", "b", "x"], |[a, b, x, ..]| a + (b - a) * x),
    float("xerp", &["a", "b", "x"], |[a, b, x, ..]| a * (b / a).powf(x)),
    float("lerp11", &["a", "b", "x"], |[a, b, x, ..]| dsp::lerp11(a, b, x)),
    float("xerp11", &["a", "b", "x"], |[a, b, x, ..]| dsp::xerp11(a, b, x)),
    float("delerp", &["a", "b", "x"], |[a, b, x, ..]| dsp::delerp(a, b, x)),
    float("delerp11", &["a", "b", "x"], |[a, b, x, ..]| dsp::delerp11(a, b, x)),
    float("dexerp", &["a", "b", "x"], |[a, b, x, ..]| dsp::dexerp(a, b, x)),
    float("dexerp11", &["a", "b", "x"], |[a, b, x, ..]| dsp::dexerp11(a, b, x)),
    float("spline", &["a", "b", "c", "d", "x"], |[a, b, c, d, x]| dsp::spline(a, b, c, d, x)),
    float("spline_mono", &["a", "b", "c", "d", "x"], |[a, b, c, d, x]| {
        dsp::spline_mono(a, b, c, d, x)
    }),
    float("softmix", &["a", "b", "bias"], |[a, b, bias, ..]| dsp::softmix(a, b, bias)),
    // Limits and comparisons
    integral("clamp", &["low", "high", "x"], |[low, high, x, ..]| x.max(low).min(high)),
    integral("min", &["a", "b"], |[a, b, ..]| a.min(b)),
    integral("max", &["a", "b"], |[a, b, ..]| a.max(b)),
    float("above", &["x", "edge"], |[x, edge, ..]| f64::from(x >= edge - SLACK)),
    float("within", &["x", "low", "high"], |[x, low, high, ..]| {
        f64::from((low - SLACK..=high + SLACK).contains(&x))
    }),
    integral("rem", &["x", "period"], |[x, period, ..]| x.rem_euclid(period)),
    integral("pow", &["x", "power"], |[x, power, ..]| x.powf(power)),
    // Functions of one number
    integral("abs", &["x"], |[x, ..]| x.abs()),
    integral("signum", &["x"], |[x, ..]| dsp::signum(x)),
    float("floor", &["x"], |[x, ..]| x.floor()),
    float("ceil", &["x"], |[x, ..]| dsp::ceil(x)),
    float("round", &["x"], |[x, ..]| x.round()),
    float("sqrt", &["x"], |[x, ..]| x.sqrt()),
    float("exp", &["x"], |[x, ..]| x.exp()),
    float("exp2", &["x"], |[x, ..]| dsp::exp2(x)),
    float("exp10", &["x"], |[x, ..]| dsp::exp10(x)),
    float("log", &["x"], |[x, ..]| dsp::log(x)),
    float("log2", &["x"], |[x, ..]| dsp::log2(x)),
    float("log10", &["x"], |[x, ..]| dsp::log10(x)),
    float("sin", &["x"], |[x, ..]| x.sin()),
    float("cos", &["x"], |[x, ..]| x.cos()),
    float("tan", &["x"], |[x, ..]| dsp::tan(x)),
    float("tanh", &["x"], |[x, ..]| dsp::tanh(x)),
    float("atan", &["x"], |[x, ..]| dsp::atan(x)),
    float("clamp01", &["x"], |[x, ..]| dsp::clamp01(x)),
    float("clamp11", &["x"], |[x, ..]| dsp::clamp11(x)),
    integral("identity", &["x"], |[x, ..]| dsp::identity(x)),
    integral("squared", &["x"], |[x, ..]| dsp::squared(x)),
    integral("cubed", &["x"], |[x, ..]| dsp::cubed(x)),
    float("softsign", &["x"], |[x, ..]| dsp::softsign(x)),
    float("softexp", &["x"], |[x, ..]| dsp::softexp(x)),
    float("smooth3", &["x"], |[x, ..]| dsp::smooth3(x)),
    float("smooth5", &["x"], |[x, ..]| dsp::smooth5(x)),
    float("smooth7", &["x"], |[x, ..]| dsp::smooth7(x)),
    float("smooth9", &["x"], |[x, ..]| dsp::smooth9(x)),
    float("uparc", &["x"], |[x, ..]| dsp::uparc(x)),
    float("downarc", &["x"], |[x, ..]| dsp::downarc(x)),
    float("sine_ease", &["x"], |[x, ..]| dsp::sine_ease(x)),
    float("mirror", &["x"], |[x, ..]| dsp::mirror(x)),
    float("wrap", &["x"], |[x, ..]| dsp::wrap(x)),
    // Waves and noise
    float("sin_hz", &["hz", "t"], |[hz, t, ..]| (TAU * hz * t).sin()),
    float("cos_hz", &["hz", "t"], |[hz, t, ..]| dsp::cos_hz(hz, t)),
    float("sqr_hz", &["hz", "t"], |[hz, t, ..]| dsp::sqr_hz(hz, t)),
    float("tri_hz", &["hz", "t"], |[hz, t, ..]| dsp::tri_hz(hz, t)),
    exact("rnd1", &["seed"], |[seed, ..]| Number::Float(dsp::rnd1(seed.seed()))),
    exact("rnd2", &["seed"], |[seed, ..]| Number::Float(dsp::rnd2(seed.seed()))),
    exact("hash1", &["seed"], |[seed, ..]| Number::Integer(dsp::hash1(seed.seed()).into())),
    exact("hash2", &["seed"], |[seed, ..]| Number::Integer(dsp::hash2(seed.seed()).into())),
    exact("spline_noise", &["seed", "x"], |[seed, x, ..]| {
        Number::Float(dsp::spline_noise(seed.seed(), x.float()))
    }),
    MathFunction {
        size: 3 * MAX_OCTAVES,
        ..exact(
            "fractal_noise",
            &["seed", "octaves", "roughness", "x"],
            |[seed, count, roughness, x, _]| {
                Number::Float(dsp::fractal_noise(
                    seed.seed(),
                    octaves(count),
                    roughness.float(),
                    x.float(),
                ))
            },
        )
    },
    // The methods of Rust's floats that fundsp has no function for
    float("ln", &["x"], |[x, ..]| x.ln()),
    float("fract", &["x"], |[x, ..]| x.fract()),
    float("trunc", &["x"], |[x, ..]| x.trunc()),
    float("recip", &["x"], |[x, ..]| x.recip()),
    float("cbrt", &["x"], |[x, ..]| x.cbrt()),
    float("asin", &["x"], |[x, ..]| x.asin()),
    float("acos", &["x"], |[x, ..]| x.acos()),
    float("sinh", &["x"], |[x, ..]| x.sinh()),
    float("cosh", &["x"], |[x, ..]| x.cosh()),
    float("powf", &["x", "power"], |[x, power, ..]| x.powf(power)),
    float("powi", &["x", "power"], |[x, power, ..]| x.powi(power as i32)),
    float("atan2", &["y", "x"], |[y, x, ..]| y.atan2(x)),
    float("hypot", &["x", "y"], |[x, y, ..]| x.hypot(y)),
    integral("rem_euclid", &["x", "period"], |[x, period, ..]| x.rem_euclid(period)),
    float("mul_add", &["x", "factor", "offset"], |[x, factor, offset, ..]| x * factor + offset),
];
