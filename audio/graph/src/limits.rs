//! A graph may come from a stranger's room, so everything it can ask for has a limit.

use super::{GraphError, Result, Span};

pub(crate) const MAX_NODES: u32 = 512;
pub(crate) const MAX_DEPTH: usize = 64;
pub(super) const MAX_TEXT_BYTES: usize = 16 * 1024;
pub(super) const MAX_NAME_BYTES: usize = 40;
/// The widest of fundsp's feedback delay networks.
pub(super) const MAX_CHANNELS: usize = 32;
/// Sub-graphs can call each other, so a short text can ask for exponential work.
pub(super) const MAX_STEPS: u32 = 8_192;
/// How often `busi` and its kin may call their closure, and how long a list may be.
pub(super) const MAX_REPEATS: usize = 128;
/// A formula is evaluated on the audio thread, by recursion.
pub(super) const MAX_TERMS: u32 = 512;
pub(super) const MAX_FORMULA_INPUTS: usize = 8;
pub(super) const MAX_OCTAVES: u32 = 16;
const MAX_WORK: u32 = 6_000;
const MAX_DELAY_S: f32 = 10.0;

/// What a graph takes to play.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct GraphCost {
    /// Nodes and operators.
    pub nodes: u32,
    /// A rough estimate of the nanoseconds that one sample takes.
    pub work: u32,
    /// The total length of its delay lines, which is nearly all of its memory.
    pub delay_s: f32,
}

impl GraphCost {
    pub(super) const fn node(work: u32) -> Self {
        Self { nodes: 1, work, delay_s: 0.0 }
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            nodes: self.nodes + other.nodes,
            work: self.work + other.work,
            delay_s: self.delay_s + other.delay_s,
        }
    }

    pub(super) fn times(self, count: u32) -> Self {
        Self {
            nodes: self.nodes * count,
            work: self.work * count,
            delay_s: self.delay_s * count as f32,
        }
    }

    /// Adds `extra`, which the text at `span` asks for, unless that passes a limit.
    pub(super) fn charge(&mut self, extra: Self, span: Span) -> Result<()> {
        *self = self.plus(extra);
        if self.nodes > MAX_NODES {
            span.fail(format!("the graph has more than {MAX_NODES} nodes"), "use fewer layers")
        } else if self.work > MAX_WORK {
            let help =
                "mix the layers first, so that they share reverbs, filters and feedback loops";
            span.fail(format!("the graph would take more than {MAX_WORK} ns a sample"), help)
        } else if self.delay_s > MAX_DELAY_S {
            let message = format!("the graph's delay lines add up to more than {MAX_DELAY_S} s");
            span.fail(message, "use fewer or shorter delays and reverbs")
        } else {
            Ok(())
        }
    }
}

pub(super) fn too_deep(span: Span) -> GraphError {
    let message = format!("the graph is nested more than {MAX_DEPTH} deep");
    GraphError::new(span, message, "name the inner parts with `let`")
}
