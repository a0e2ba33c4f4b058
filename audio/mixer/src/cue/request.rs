//! A request to play one sound.

use bankshot_content::{Id, Sound, SpatialMix};
use glam::Vec2;

use crate::graph::{Variable, Variables};

/// Which sound to play, and how.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cue {
    pub sound: Id<Sound>,
    pub variables: Variables,
    /// From −1, on the left, to 1.
    pub pan: f32,
    /// From 0 to 1.
    pub gain: f32,
}

impl Cue {
    /// In the center, at full volume.
    pub fn new(sound: Id<Sound>) -> Self {
        Self { sound, variables: Variables::default(), pan: 0.0, gain: 1.0 }
    }

    /// As heard from `offset` meters away.
    #[must_use]
    pub fn at(self, offset: Vec2, listener: SpatialMix) -> Self {
        let pan = (offset.x / listener.widest_pan_at).clamp(-1.0, 1.0) * listener.widest_pan;
        Self { pan, gain: gain_at(offset, listener), ..self }
    }

    /// Whether hearing this says all that `other` would. A teammate's shot never hides an enemy's.
    pub(crate) fn stands_for(&self, other: &Self) -> bool {
        (self.sound, self.is_ally()) == (other.sound, other.is_ally())
    }

    pub(super) fn is_ally(&self) -> bool {
        self.variables.get(Variable::Ally) > 0.0
    }
}

pub(super) fn gain_at(offset: Vec2, listener: SpatialMix) -> f32 {
    let nearness = 1.0 / (1.0 + offset.length_squared() / listener.half_gain_at.powi(2));
    listener.farthest_gain + (1.0 - listener.farthest_gain) * nearness
}
