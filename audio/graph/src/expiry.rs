//! Stops the nodes that an envelope has silenced for good. A sound's click and its body end long before
//! its tail does, and would otherwise be synthesized, and multiplied by zero, to the end.

use fundsp::prelude32::{AttoHash, AudioUnit, BufferMut, BufferRef, Net, Setting, SignalFrame};

const ID: u64 = u64::from_be_bytes(*b"expiring");
/// An envelope rounds each of its segments to whole samples.
const MARGIN_SAMPLES: u64 = 4;
/// Their sum is an `f32`, whose rounding grows with the envelope's length.
const MARGIN_FACTOR: f64 = 1.0001;

/// Makes every node of `net` give silence, at no cost, from `seconds` on.
pub(crate) fn expire_after(net: &mut Net, seconds: f32) {
    for id in Vec::from_iter(net.ids().copied()) {
        // Once is enough, and layers of these would be work that no limit counts.
        if net.node(id).get_id() != ID {
            let stand_in = Net::new(net.inputs_in(id), net.outputs_in(id));
            let unit = net.replace(id, Box::new(stand_in));
            // The net gives it its sample rate, and so its lifetime.
            net.replace(id, Box::new(Expiring { unit, seconds, lifetime: 0, age: 0 }));
        }
    }
}

#[derive(Clone)]
struct Expiring {
    unit: Box<dyn AudioUnit>,
    seconds: f32,
    /// In samples, as is the next.
    lifetime: u64,
    age: u64,
}

impl AudioUnit for Expiring {
    fn reset(&mut self) {
        self.age = 0;
        self.unit.reset();
    }

    fn set_sample_rate(&mut self, sample_rate: f64) {
        self.lifetime =
            (f64::from(self.seconds) * sample_rate * MARGIN_FACTOR) as u64 + MARGIN_SAMPLES;
        self.unit.set_sample_rate(sample_rate);
    }

    fn tick(&mut self, input: &[f32], output: &mut [f32]) {
        if self.age < self.lifetime {
            self.age += 1;
            self.unit.tick(input, output);
        } else {
            output.fill(0.0);
        }
    }

    fn process(&mut self, size: usize, input: &BufferRef, output: &mut BufferMut) {
        if self.age < self.lifetime {
            self.age += size as u64;
            self.unit.process(size, input, output);
        } else {
            for channel in 0..output.channels() {
                output.channel_f32_mut(channel).fill(0.0);
            }
        }
    }

    fn set(&mut self, setting: Setting) {
        self.unit.set(setting);
    }

    fn inputs(&self) -> usize {
        self.unit.inputs()
    }

    fn outputs(&self) -> usize {
        self.unit.outputs()
    }

    fn route(&mut self, input: &SignalFrame, frequency: f64) -> SignalFrame {
        self.unit.route(input, frequency)
    }

    fn get_id(&self) -> u64 {
        ID
    }

    /// The hash decides phases and seeds, so it must come out as it would without this wrapper.
    fn ping(&mut self, probe: bool, hash: AttoHash) -> AttoHash {
        self.unit.ping(probe, hash)
    }

    fn footprint(&self) -> usize {
        size_of::<Self>()
    }

    fn allocate(&mut self) {
        self.unit.allocate();
    }
}
