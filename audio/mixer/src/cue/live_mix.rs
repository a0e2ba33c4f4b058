//! What the mixer is told on every frame.

use std::sync::Arc;

use bankshot_content::{Content, MixEffect};

use super::request::Cue;
use crate::graph::Variables;

/// All that lasts, as against a [`Cue`], which is played once.
#[derive(Debug, Clone, Default)]
pub struct LiveMix {
    /// What `var` follows, in any sound or note.
    pub variables: Variables,
    /// The most important first.
    pub loops: Vec<HeldCue>,
    /// In the order of the mix file.
    pub states: Vec<StateLevel>,
    pub muted_layers: LayerSet,
}

/// A sound that plays for as long as it is asked for, and follows its cue.
#[derive(Debug, Clone)]
pub struct HeldCue {
    /// Tells apart two of the same sound, such as two players' bows.
    pub source: u32,
    pub content: Arc<Content>,
    pub cue: Cue,
}

/// How much of a mix state is wanted, from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct StateLevel {
    pub effect: MixEffect,
    pub level: f32,
}

/// Some of a piece's layers, by their places in its file.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct LayerSet(u64);

impl LayerSet {
    pub fn contains(self, layer: usize) -> bool {
        self.0 & Self::bit(layer) != 0
    }

    pub fn toggle(&mut self, layer: usize) {
        self.0 ^= Self::bit(layer);
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[must_use]
    pub fn complement(self) -> Self {
        Self(!self.0)
    }

    fn bit(layer: usize) -> u64 {
        1_u64.checked_shl(layer as u32).unwrap_or(0)
    }
}
