//! The nodes that play a closure.

use fundsp::prelude32 as dsp;
use fundsp::prelude32::{AudioUnit, Frame, Net, U8};

use super::units::{FrameFunction, Lockstep};
use crate::connect::Channels;
use crate::formula::Formula;
use crate::limits::MAX_FORMULA_INPUTS;

/// An `lfo` with an output for each formula. With `has_inputs` it has the most that one can.
pub(crate) fn lfo(formulas: Vec<Formula>, has_inputs: bool) -> Box<dyn AudioUnit> {
    const { assert!(MAX_FORMULA_INPUTS == 8) };
    let one = |formula: Formula| -> Box<dyn AudioUnit> {
        if has_inputs {
            Box::new(dsp::lfo_in(move |t, inputs: &Frame<f32, U8>| formula.sample(t, inputs)))
        } else {
            Box::new(dsp::lfo(of_time(formula)))
        }
    };
    let mut units: Vec<_> = formulas.into_iter().map(one).collect();
    if units.len() == 1 { units.remove(0) } else { Box::new(Lockstep(units)) }
}

/// Evaluates each formula for every sample.
pub(crate) fn map(formulas: Vec<Formula>, inputs: usize) -> Net {
    let channels = Channels::new(inputs, formulas.len());
    let function = move |inputs: &[f32], outputs: &mut [f32]| {
        for (output, formula) in outputs.iter_mut().zip(&formulas) {
            *output = formula.sample(0.0, inputs);
        }
    };
    Net::wrap(Box::new(FrameFunction { channels, function }))
}

pub(crate) fn flanger(feedback: f32, shortest_s: f32, longest_s: f32, delay: Formula) -> Net {
    Net::wrap(Box::new(dsp::flanger(feedback, shortest_s, longest_s, of_time(delay))))
}

pub(crate) fn phaser(feedback: f32, phase: Formula) -> Net {
    Net::wrap(Box::new(dsp::phaser(feedback, of_time(phase))))
}

fn of_time(formula: Formula) -> impl Fn(f32) -> f32 + Clone + Send + Sync {
    move |time_s| formula.sample(time_s, &[])
}
