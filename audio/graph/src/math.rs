//! Functions of numbers, and formulas of time for `lfo(|t| …)`.

use std::f64::consts::{PI, TAU};

use fundsp::math::{bpm_hz, db_amp, midi_hz, semitone_ratio};

/// Variables have 32 bits and the text's numbers 64, and 0.7 must still reach 0.7.
const SLACK: f64 = 1e-6;

pub(super) const CONSTANTS: [(&str, f64); 2] = [("PI", PI), ("TAU", TAU)];

/// Takes up to three arguments; those it has no use for are 0.
pub(super) type Calculation = fn([f64; 3]) -> f64;

type Names = &'static [&'static str];

pub(super) struct MathFunction {
    pub name: &'static str,
    pub parameters: Names,
    pub calculate: Calculation,
}

impl MathFunction {
    pub(super) fn signature(&self) -> String {
        format!("{}({})", self.name, self.parameters.join(", "))
    }
}

const fn function(name: &'static str, parameters: Names, calculate: Calculation) -> MathFunction {
    MathFunction { name, parameters, calculate }
}

pub(super) const FUNCTIONS: &[MathFunction] = &[
    function("midi_hz", &["note"], |[note, ..]| midi_hz(note)),
    function("semitone_ratio", &["semitones"], |[semitones, ..]| semitone_ratio(semitones)),
    function("db_amp", &["db"], |[db, ..]| db_amp(db)),
    function("bpm_hz", &["bpm"], |[bpm, ..]| bpm_hz(bpm)),
    function("lerp", &["a", "b", "x"], |[a, b, x]| a + (b - a) * x),
    function("xerp", &["a", "b", "x"], |[a, b, x]| a * (b / a).powf(x)),
    function("clamp", &["low", "high", "x"], |[low, high, x]| x.max(low).min(high)),
    function("min", &["a", "b"], |[a, b, _]| a.min(b)),
    function("max", &["a", "b"], |[a, b, _]| a.max(b)),
    function("above", &["x", "edge"], |[x, edge, _]| f64::from(x >= edge - SLACK)),
    function("within", &["x", "low", "high"], |[x, low, high]| {
        f64::from((low - SLACK..=high + SLACK).contains(&x))
    }),
    function("rem", &["x", "period"], |[x, period, _]| x.rem_euclid(period)),
    function("pow", &["x", "power"], |[x, power, _]| x.powf(power)),
    function("abs", &["x"], |[x, ..]| x.abs()),
    function("floor", &["x"], |[x, ..]| x.floor()),
    function("round", &["x"], |[x, ..]| x.round()),
    function("sqrt", &["x"], |[x, ..]| x.sqrt()),
    function("exp", &["x"], |[x, ..]| x.exp()),
    function("sin", &["x"], |[x, ..]| x.sin()),
    function("cos", &["x"], |[x, ..]| x.cos()),
    function("sin_hz", &["hz", "t"], |[hz, t, _]| (TAU * hz * t).sin()),
];

/// A number that depends on the time since the sound began.
#[derive(Debug, Clone)]
pub(super) enum Formula {
    Time,
    Constant(f64),
    Apply(Calculation, Vec<Formula>),
}

impl Formula {
    pub(super) fn at(&self, time_s: f64) -> f64 {
        match self {
            Self::Time => time_s,
            Self::Constant(number) => *number,
            Self::Apply(calculate, arguments) => calculate(std::array::from_fn(|index| {
                arguments.get(index).map_or(0.0, |argument| argument.at(time_s))
            })),
        }
    }

    pub(super) fn terms(&self) -> u32 {
        match self {
            Self::Time | Self::Constant(_) => 1,
            Self::Apply(_, arguments) => 1 + arguments.iter().map(Self::terms).sum::<u32>(),
        }
    }
}
