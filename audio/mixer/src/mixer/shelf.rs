//! The takes that have been heard. A match repeats the same few hundred sounds and notes, and
//! replaying one costs a small part of what synthesizing it does.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use super::tape::{Recorder, Tape};
use super::voice::Source;
use crate::Recipe;
use crate::graph::{Dice, GraphError, Uses};

/// How many different takes are kept of a graph that uses `rand` or `pick`.
const TAKES_OF_CHANCE: u8 = 8;
const MAX_BYTES: usize = 64 << 20;
const MAX_ENTRIES: usize = 2048;

/// Names a take by its recipe, so an edited sound never finds an old one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Label(u64);

#[derive(Default)]
pub(super) struct Shelf {
    hasher: RandomState,
    /// By the hash of a graph's text.
    uses: HashMap<u64, Uses>,
    /// Each with the request at which it was last used.
    tapes: HashMap<Label, (Arc<Tape>, u64)>,
    requests: u64,
    bytes: usize,
}

impl Shelf {
    /// A take of `recipe`, and the estimated nanoseconds that each of its samples needs.
    pub(super) fn fetch(
        &mut self,
        recipe: &Recipe<'_>,
        rng: &mut fastrand::Rng,
    ) -> Result<(Source, u32), GraphError> {
        self.requests += 1;
        let (graph, roll) = (self.hasher.hash_one(recipe.graph), rng.u8(..TAKES_OF_CHANCE));
        let label = |uses: Uses| {
            let values: Vec<_> =
                uses.variables().map(|variable| recipe.variables.get(variable).to_bits()).collect();
            let shape = (recipe.length_s.to_bits(), recipe.speed.to_bits());
            Label(self.hasher.hash_one((graph, values, shape, uses.chance.then_some(roll))))
        };
        let known = self.uses.get(&graph).map(|&uses| label(uses));
        if let Some((tape, last_used)) = known.and_then(|label| self.tapes.get_mut(&label)) {
            *last_used = self.requests;
            return Ok((Source::Replay(Arc::clone(tape)), 0));
        }

        let take = recipe.build(Dice::Fair(rng.fork()))?;
        let (uses, work) = (take.patch.uses, take.patch.cost.work);
        if self.uses.len() >= MAX_ENTRIES {
            self.uses.clear();
        }
        self.uses.insert(graph, uses);
        Ok((Source::Fresh(Box::new(Recorder::new(take)), label(uses)), work))
    }

    /// Makes room for `tape` at the expense of those unused for longest.
    pub(super) fn keep(&mut self, label: Label, tape: Tape) {
        self.bytes += tape.bytes();
        if let Some((twin, _)) = self.tapes.insert(label, (Arc::new(tape), self.requests)) {
            self.bytes -= twin.bytes();
        }
        while (self.bytes > MAX_BYTES || self.tapes.len() > MAX_ENTRIES)
            && let Some((&stalest, _)) = self.tapes.iter().min_by_key(|(_, (_, used))| *used)
            && let Some((tape, _)) = self.tapes.remove(&stalest)
        {
            self.bytes -= tape.bytes();
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }
}
