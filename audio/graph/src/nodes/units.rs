//! Units whose channels are counted at run time, where fundsp counts them in types.

use fundsp::prelude32::{AudioUnit, BufferMut, BufferRef, Routing, Setting, SignalFrame};

use crate::connect::Channels;
use crate::limits::MAX_CHANNELS;

/// Calls a function for each frame.
#[derive(Clone)]
pub(super) struct FrameFunction<F> {
    pub channels: Channels,
    pub function: F,
}

impl<F: FnMut(&[f32], &mut [f32]) + Clone + Send + Sync> AudioUnit for FrameFunction<F> {
    fn tick(&mut self, input: &[f32], output: &mut [f32]) {
        (self.function)(input, output);
    }

    fn process(&mut self, size: usize, input: &BufferRef, output: &mut BufferMut) {
        let (mut inputs, mut outputs) = ([0.0; MAX_CHANNELS], [0.0; MAX_CHANNELS]);
        let inputs = &mut inputs[..self.channels.inputs];
        let outputs = &mut outputs[..self.channels.outputs];
        for frame in 0..size {
            for (channel, sample) in inputs.iter_mut().enumerate() {
                *sample = input.at_f32(channel, frame);
            }
            (self.function)(inputs, outputs);
            for (channel, &sample) in outputs.iter().enumerate() {
                output.set_f32(channel, frame, sample);
            }
        }
    }

    fn inputs(&self) -> usize {
        self.channels.inputs
    }

    fn outputs(&self) -> usize {
        self.channels.outputs
    }

    fn route(&mut self, input: &SignalFrame, _frequency: f64) -> SignalFrame {
        Routing::Arbitrary(0.0).route(input, self.outputs())
    }

    fn get_id(&self) -> u64 {
        u64::from_be_bytes(*b"function")
    }

    fn footprint(&self) -> usize {
        size_of::<Self>()
    }
}

/// One unit for each output, all with the same inputs and the same hash. The hash decides when an
/// `lfo` is sampled, so together they are one `lfo` with several outputs.
#[derive(Clone)]
pub(super) struct Lockstep(pub Vec<Box<dyn AudioUnit>>);

impl AudioUnit for Lockstep {
    fn reset(&mut self) {
        for unit in &mut self.0 {
            unit.reset();
        }
    }

    fn set_sample_rate(&mut self, sample_rate: f64) {
        for unit in &mut self.0 {
            unit.set_sample_rate(sample_rate);
        }
    }

    fn tick(&mut self, input: &[f32], output: &mut [f32]) {
        for (unit, output) in self.0.iter_mut().zip(output.chunks_mut(1)) {
            unit.tick(input, output);
        }
    }

    fn process(&mut self, size: usize, input: &BufferRef, output: &mut BufferMut) {
        for (channel, unit) in self.0.iter_mut().enumerate() {
            unit.process(size, input, &mut output.subset(channel, 1));
        }
    }

    fn set(&mut self, setting: Setting) {
        for unit in &mut self.0 {
            unit.set(setting.clone());
        }
    }

    fn set_hash(&mut self, hash: u64) {
        for unit in &mut self.0 {
            unit.set_hash(hash);
        }
    }

    fn inputs(&self) -> usize {
        self.0[0].inputs()
    }

    fn outputs(&self) -> usize {
        self.0.len()
    }

    fn route(&mut self, input: &SignalFrame, _frequency: f64) -> SignalFrame {
        Routing::Generator(0.0).route(input, self.outputs())
    }

    fn get_id(&self) -> u64 {
        u64::from_be_bytes(*b"lockstep")
    }

    fn footprint(&self) -> usize {
        size_of::<Self>()
    }
}
