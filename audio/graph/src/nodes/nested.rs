//! The nodes that have a graph inside. The caller has checked that graph's channels.

use fundsp::prelude32 as dsp;
use fundsp::prelude32::{
    An, AudioNode, AudioUnit, FeedbackUnit, Frame, FrameHadamard, FrameUnop, Net, Size, U0, U1, U2,
    U4, U8, U16, U32,
};

use super::wiring::{narrow, resize, widen, wires};
use crate::connect::Channels;

pub(crate) const MAX_OVERSAMPLED: Channels = Channels::new(4, 2);
pub(crate) const MAX_RESAMPLED: Channels = Channels::new(0, 2);
/// `resample` runs its graph this many times a sample, at most.
pub(crate) const MAX_RESAMPLING_SPEED: u32 = 8;

pub(crate) fn feedback(graph: Net) -> Net {
    Net::wrap(Box::new(FeedbackUnit::new(0.0, Box::new(graph))))
}

/// Gives the output of `graph`, which comes back to its input through `loopback`.
pub(crate) fn feedback_through(graph: Net, loopback: Net) -> Net {
    // The first half of the channels goes round the loop, and the second carries the output.
    let count = graph.inputs();
    let inner = resize(2 * count, count) >> graph >> (loopback ^ wires(count, count));
    resize(count, 2 * count) >> feedback(inner) >> (wires(count, 0) | wires(count, count))
}

/// Mixes every channel into every other. There is none unless `channels` is a power of two.
pub(crate) fn hadamard(channels: usize) -> Option<Net> {
    fn of<N: Size<f32>>() -> Net {
        let mix = |frame: &Frame<f32, N>| FrameHadamard::<N>::new().frame(frame);
        Net::wrap(Box::new(dsp::map(mix)))
    }
    Some(match channels {
        1 => wires(1, 1),
        2 => of::<U2>(),
        4 => of::<U4>(),
        8 => of::<U8>(),
        16 => of::<U16>(),
        32 => of::<U32>(),
        _ => return None,
    })
}

pub(crate) fn allnest(graph: Net) -> Net {
    Net::wrap(Box::new(dsp::allnest(mono(graph))))
}

pub(crate) fn oversample(graph: Net) -> Net {
    let Channels { inputs, outputs } = Channels::of(&graph);
    let unit: Box<dyn AudioUnit> = if inputs <= 1 && outputs <= 1 {
        Box::new(dsp::oversample(dsp::unit::<U1, U1>(widen(graph, 1, 1))))
    } else {
        Box::new(dsp::oversample(dsp::unit::<U4, U2>(widen(graph, 4, 2))))
    };
    narrow(unit, inputs, outputs)
}

pub(crate) fn resample(graph: Net) -> Net {
    let outputs = graph.outputs();
    // NaN becomes the highest speed.
    let limit = dsp::map(|speed: &Frame<f32, U1>| speed[0].min(MAX_RESAMPLING_SPEED as f32));
    let resampled = dsp::resample(dsp::unit::<U0, U2>(widen(graph, 0, 2)));
    narrow(Box::new(limit >> resampled), 1, outputs)
}

/// `numbers` are the meters, seconds, diffusion and speed of modulation.
pub(crate) fn reverb2(numbers: &[f32], filter: Net) -> Net {
    let reverb = dsp::reverb2_stereo(numbers[0], numbers[1], numbers[2], numbers[3], mono(filter));
    Net::wrap(Box::new(reverb))
}

/// `numbers` are the seconds and diffusion.
pub(crate) fn reverb3(numbers: &[f32], filter: Net) -> Net {
    Net::wrap(Box::new(dsp::reverb3_stereo(numbers[0], numbers[1], mono(filter))))
}

fn mono(graph: Net) -> An<MonoNet> {
    An(MonoNet(graph))
}

/// A network with one input and one output. Unlike `unit`, it allocates as soon as it knows its
/// sample rate, because `reverb3_stereo` never asks its filters to.
#[derive(Clone)]
struct MonoNet(Net);

impl AudioNode for MonoNet {
    const ID: u64 = u64::from_be_bytes(*b"mono net");
    type Inputs = U1;
    type Outputs = U1;

    fn reset(&mut self) {
        self.0.reset();
    }

    fn set_sample_rate(&mut self, sample_rate: f64) {
        self.0.set_sample_rate(sample_rate);
        self.0.allocate();
    }

    fn tick(&mut self, input: &Frame<f32, U1>) -> Frame<f32, U1> {
        let mut output = Frame::default();
        self.0.tick(input, &mut output);
        output
    }
}
