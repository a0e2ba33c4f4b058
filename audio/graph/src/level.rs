//! A formula that is worked out on every frame.

use crate::formula::Formula;
use crate::{LiveVariables, Variables};

/// How much of a loop or a mix state is heard. It is compiled once, since it may be a stranger's.
pub struct Level {
    pub(crate) formula: Formula,
    pub(crate) live: LiveVariables,
}

impl Level {
    /// From 0 to 1.
    pub fn at(&self, variables: Variables) -> f32 {
        self.live.follow_game(variables);
        let level = self.formula.sample(0.0, &[]);
        if level.is_nan() { 0.0 } else { level.clamp(0.0, 1.0) }
    }
}
