//! One play of a sound, built and not yet heard.

use bankshot_content::Sound;
use fundsp::prelude32::{AudioUnit, BufferRef, BufferVec, MAX_BUFFER_SIZE};

use crate::graph::{Dice, Graph, GraphError, Patch, Variables};
use crate::{StereoFrame, frames};

/// Far above full scale: a graph that gets here has become unstable.
const RUNAWAY_LEVEL: f32 = 1000.0;

pub struct Take {
    pub patch: Patch,
    pub length_s: f32,
    pub volume: f32,
}

impl Take {
    /// Builds `graph`, which is the text of one of `sound`'s variants.
    pub fn new(
        sound: &Sound,
        graph: &str,
        variables: Variables,
        dice: Dice,
    ) -> Result<Self, GraphError> {
        let patch = Graph::parse(graph)?.build(variables, dice)?;
        Ok(Self { patch, length_s: sound.length_seconds, volume: sound.volume })
    }

    /// The sound as designed, with none of the mixer's guards.
    ///
    /// Reverb and feedback leave the thread flushing tiny floats to zero, so never call this on
    /// one that runs the rules.
    pub fn render(mut self) -> Vec<StereoFrame> {
        let net = &mut self.patch.net;
        let (length, right) = (frames(self.length_s) as usize, net.outputs() - 1);
        let mut block = BufferVec::new(net.outputs());
        let mut rendered = Vec::with_capacity(length);
        while rendered.len() < length {
            let size = MAX_BUFFER_SIZE.min(length - rendered.len());
            net.process(size, &BufferRef::empty(), &mut block.buffer_mut());
            let frame = |index| [0, right].map(|side| block.at_f32(side, index) * self.volume);
            rendered.extend((0..size).map(frame));
        }
        rendered
    }
}

/// False for NaN too.
pub(crate) fn is_stable(sample: f32) -> bool {
    sample.abs() < RUNAWAY_LEVEL
}
