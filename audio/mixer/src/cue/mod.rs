//! Which sound an event plays, and where it is heard.

mod ambience;
mod events;
mod listener;
mod live_mix;
mod request;
mod situation;
mod soundtrack;
mod threat;

use std::cmp::Reverse;

use bankshot_client::{Event, View};

pub(crate) use ambience::MAX_LEVELED_SOUNDS;
pub use ambience::{Ambience, is_held_instead};
pub use live_mix::{HeldCue, LayerSet, LiveMix, StateLevel};
pub use request::Cue;
pub use soundtrack::Soundtrack;
pub use threat::whine;

use crate::graph::Variable;

/// A long frame can bring hundreds of events, which together would be only noise.
const MAX_CUES_A_FRAME: usize = 16;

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
    let situation = situation::situation(view).rounded();
    for cue in &mut cues {
        cue.variables = cue.variables.with_those_of(situation, &Variable::OF_THE_LISTENER);
    }
    cues
}
