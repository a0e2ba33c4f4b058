//! Which sound an event plays, and where it is heard.

use bankshot_content::{Id, Sound};

use crate::graph::Variables;

/// A request to play one sound.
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
}
