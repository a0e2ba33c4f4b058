//! Networks that only route channels. They stand in for the types that fundsp has for each count.

use fundsp::prelude32::{AudioUnit, Net, dc};

/// One constant channel for each of `levels`.
pub(crate) fn steady(levels: &[f32]) -> Net {
    let mut net = Net::new(0, levels.len());
    for (channel, &level) in levels.iter().enumerate() {
        let node = net.push(Box::new(dc(level)));
        net.connect_output(node, 0, channel);
    }
    net
}

/// Bare connections: the outputs take the inputs in turn, starting over when those run out.
pub(crate) fn wires(inputs: usize, outputs: usize) -> Net {
    route(inputs, outputs, |output| output % inputs)
}

/// Connects each output to the input that `source` gives for it.
pub(super) fn route(inputs: usize, outputs: usize, source: impl Fn(usize) -> usize) -> Net {
    let mut net = Net::new(inputs, outputs);
    for output in 0..outputs {
        net.pass_through(source(output), output);
    }
    net
}

/// Passes on as many channels as fit. Further outputs are silent.
pub(super) fn resize(inputs: usize, outputs: usize) -> Net {
    let mut net = Net::new(inputs, outputs);
    for channel in 0..inputs.min(outputs) {
        net.pass_through(channel, channel);
    }
    net
}

/// `net`, with silent outputs and unread inputs added up to these counts.
pub(super) fn widen(net: Net, inputs: usize, outputs: usize) -> Box<dyn AudioUnit> {
    let (own_inputs, own_outputs) = (net.inputs(), net.outputs());
    Box::new(resize(inputs, own_inputs) >> net >> resize(own_outputs, outputs))
}

/// `unit`, with only its first inputs and outputs.
pub(crate) fn narrow(unit: Box<dyn AudioUnit>, inputs: usize, outputs: usize) -> Net {
    let (own_inputs, own_outputs) = (unit.inputs(), unit.outputs());
    resize(inputs, own_inputs) >> Net::wrap(unit) >> resize(own_outputs, outputs)
}

/// Averages `groups` groups of `channels` channels into one.
pub(super) fn average(channels: usize, groups: usize) -> Net {
    let group = || wires(channels, channels);
    (1..groups).fold(group(), |sum, _| sum + group()) * (groups as f32).recip()
}
