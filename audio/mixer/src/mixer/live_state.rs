//! What the mixer remembers of the game from one frame to the next.

use bankshot_content::{MAX_MIX_STATES, SourceFile};

use super::voice::VoiceId;
use crate::cue::{HeldCue, LayerSet, StateLevel};
use crate::graph::Variables;

#[derive(Default)]
pub(super) struct LiveState {
    /// The last [`LiveMix`]'s, with the frame on which it came.
    pub latest: Option<(Variables, u64)>,
    pub held: Vec<HeldSound>,
    /// What the output was last told.
    pub states: [Option<StateLevel>; MAX_MIX_STATES],
    pub muted_layers: LayerSet,
}

pub(super) struct HeldSound {
    pub source: u32,
    /// An edit of it starts the sound afresh.
    pub file: SourceFile,
    pub is_loop: bool,
    pub voice: Option<VoiceId>,
    pub started: u64,
}

impl HeldSound {
    pub(super) fn plays(&self, wanted: &HeldCue) -> bool {
        self.source == wanted.source && self.file == wanted.content.sounds[wanted.cue.sound].file
    }
}

impl LiveState {
    pub(super) fn variables(&self) -> Option<Variables> {
        self.latest.map(|(variables, _)| variables)
    }
}
