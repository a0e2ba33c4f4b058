//! Which sound an event plays, and where it is heard.

mod events;
mod listener;
mod soundtrack;
mod threat;

use std::cmp::Reverse;

use bankshot_client::{Event, View};
use bankshot_content::{Id, Sound};

pub use soundtrack::Soundtrack;
pub use threat::whine;

use crate::graph::{Variable, Variables};

/// A long frame can bring hundreds of events, which together would be only noise.
const MAX_CUES_A_FRAME: usize = 16;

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

    /// Whether hearing this says all that `other` would. A teammate's shot never hides an enemy's.
    pub(crate) fn stands_for(&self, other: &Self) -> bool {
        (self.sound, self.is_ally()) == (other.sound, other.is_ally())
    }

    fn is_ally(&self) -> bool {
        self.variables.get(Variable::Ally) > 0.0
    }
}

/// The cues for one frame's events, the most important first. Their ids are the view's content's.
pub fn cues(view: &View, events: &[Event]) -> Vec<Cue> {
    let mut cues = events::cues(view, events);
    let rank = |cue: &Cue| {
        (Reverse(view.content().sounds[cue.sound].priority), cue.sound.index(), cue.is_ally())
    };
    cues.sort_by(|a, b| rank(a).cmp(&rank(b)).then(b.gain.total_cmp(&a.gain)));
    // The nearest of each sound stands for the rest, such as the other pellets of a blast.
    cues.dedup_by(|later, kept| kept.stands_for(later));
    cues.truncate(MAX_CUES_A_FRAME);
    cues
}
