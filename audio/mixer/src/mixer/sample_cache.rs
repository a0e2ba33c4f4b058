//! The samples of what has been played. A match repeats the same few hundred sounds and notes, and
//! replaying one costs a small part of what synthesizing it does.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use super::sample_buffer::{LazySamples, SampleBuffer};
use crate::graph::{GraphError, GraphInputs, LiveVariables, Randomness, Variable};
use crate::{Synth, SynthSpec};

/// How many different renderings are kept of a graph that uses `rand` or `pick`.
const RANDOM_VARIATIONS: u8 = 8;
const MAX_BYTES: usize = 64 << 20;
const MAX_ENTRIES: usize = 2048;
/// A buffer's memory is rationed along with time: each of its seconds counts as this much work.
const WORK_OF_A_SECOND: f32 = 25.0;

/// A hash of all that decides the samples, so an edited sound never finds old ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct SampleKey(u64);

pub(super) enum VoiceSource {
    /// Being synthesized. Once complete it is cached under this key, if it has one.
    Synthesized(Box<LazySamples>, Option<SampleKey>),
    Cached(Arc<SampleBuffer>),
}

impl VoiceSource {
    pub(super) fn buffer(&self) -> &SampleBuffer {
        match self {
            Self::Synthesized(lazy, _) => &lazy.buffer,
            Self::Cached(buffer) => buffer,
        }
    }
}

/// What a new voice plays.
pub(super) struct VoiceSamples {
    pub source: VoiceSource,
    /// The estimated nanoseconds that each sample needs.
    pub work: u32,
    pub live: LiveVariables,
}

impl VoiceSamples {
    /// For a sound that is never the same twice.
    pub(super) fn streamed(synth: Synth) -> Self {
        let (work, live) = (synth.patch.cost.work, synth.patch.live.clone());
        let source = VoiceSource::Synthesized(Box::new(LazySamples::streamed(synth)), None);
        Self { source, work, live }
    }

    fn whole(source: VoiceSource, work: u32, spec: &SynthSpec<'_>) -> Self {
        let work = work + (spec.length_s * WORK_OF_A_SECOND) as u32;
        Self { source, work, live: LiveVariables::default() }
    }
}

#[derive(Default)]
pub(super) struct SampleCache {
    hasher: RandomState,
    /// By the hash of a graph's text.
    uses: HashMap<u64, GraphInputs>,
    /// Each with the request at which it was last used.
    buffers: HashMap<SampleKey, (Arc<SampleBuffer>, u64)>,
    requests: u64,
    bytes: usize,
}

impl SampleCache {
    pub(super) fn fetch(
        &mut self,
        spec: &SynthSpec<'_>,
        rng: &mut fastrand::Rng,
    ) -> Result<VoiceSamples, GraphError> {
        self.requests += 1;
        let graph = self.hasher.hash_one(spec.graph);
        let roll = rng.u8(..RANDOM_VARIATIONS);
        let key = |uses: GraphInputs| {
            let values: Vec<_> =
                uses.variables().map(|variable| spec.variables.get(variable).to_bits()).collect();
            let timing = [spec.length_s, spec.speed, spec.release.seconds].map(f32::to_bits);
            let shape = (timing, spec.release.fades);
            SampleKey(self.hasher.hash_one((graph, values, shape, uses.chance.then_some(roll))))
        };
        let known = self.uses.get(&graph).map(|&uses| key(uses));
        if let Some((buffer, last_used)) = known.and_then(|key| self.buffers.get_mut(&key)) {
            *last_used = self.requests;
            return Ok(VoiceSamples::whole(VoiceSource::Cached(Arc::clone(buffer)), 0, spec));
        }

        let synth = spec.build(Randomness::Random(rng.fork()))?;
        if synth.patch.live.variables().any(Variable::is_live) {
            return Ok(VoiceSamples::streamed(synth));
        }
        let uses = synth.patch.uses;
        let work = synth.patch.cost.work;
        if self.uses.len() >= MAX_ENTRIES {
            self.uses.clear();
        }
        self.uses.insert(graph, uses);
        let source = VoiceSource::Synthesized(Box::new(LazySamples::whole(synth)), Some(key(uses)));
        Ok(VoiceSamples::whole(source, work, spec))
    }

    /// Makes room for `buffer` at the expense of those unused for longest.
    pub(super) fn insert(&mut self, key: SampleKey, buffer: SampleBuffer) {
        self.bytes += buffer.bytes();
        if let Some((twin, _)) = self.buffers.insert(key, (Arc::new(buffer), self.requests)) {
            self.bytes -= twin.bytes();
        }
        while (self.bytes > MAX_BYTES || self.buffers.len() > MAX_ENTRIES)
            && let Some((&stalest, _)) = self.buffers.iter().min_by_key(|(_, (_, used))| *used)
            && let Some((buffer, _)) = self.buffers.remove(&stalest)
        {
            self.bytes -= buffer.bytes();
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }
}
