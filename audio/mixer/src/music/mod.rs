//! Music: layers of notes, each a graph, which come and go with the mood of the match.
//!
//! The [`Sequencer`] hands the mixer each note a little before its time, with the exact frame on
//! which it starts.

mod beat;
mod notation;
mod score;
mod sections;

use std::sync::Arc;

use bankshot_content::{Content, Id, MusicPiece};

pub(crate) use beat::BeatGrid;
pub use notation::{NotePattern, PatternNote};
pub use score::{ParsedPiece, ScheduledNote};

use crate::{frames, graph::Variables, mixer::Mixer};

/// How far ahead notes are readied, and so how long the sound thread may be held up unheard.
const LOOKAHEAD_S: f32 = 0.25;
/// Time to ready a piece's first notes.
const COUNT_IN_S: f32 = 0.03;

/// A request for a piece to be playing.
#[derive(Debug, Clone)]
pub struct MusicCue {
    pub content: Arc<Content>,
    pub piece: Id<MusicPiece>,
    pub mood: Variables,
}

impl MusicCue {
    pub fn id(&self) -> &str {
        self.content.music[self.piece].id()
    }

    fn text(&self) -> &str {
        &self.content.music[self.piece].file.text
    }
}

impl PartialEq for MusicCue {
    fn eq(&self, other: &Self) -> bool {
        self.content.is_same_load(&other.content)
            && (self.piece, self.mood) == (other.piece, other.mood)
    }
}

/// Plays one piece at a time on one mixer.
#[derive(Default)]
pub struct Sequencer {
    /// With no score, the piece is broken.
    playing: Option<(MusicCue, Option<ParsedPiece>)>,
    /// The notes before this frame are with the mixer.
    readied: u64,
}

impl Sequencer {
    /// Call it many times a second. Another piece starts from its top, and an edit of the same
    /// one goes on from the same beat.
    pub fn play(&mut self, cue: Option<&MusicCue>, mixer: &mut Mixer) {
        let now = mixer.frames_mixed();
        if self.playing.as_ref().map(|(playing, _)| playing.id()) != cue.map(MusicCue::id) {
            mixer.end_notes();
            self.playing = None;
            self.readied = now + frames(COUNT_IN_S);
        }
        let Some(cue) = cue else { return mixer.set_beat(None) };
        if self.playing.as_ref().is_none_or(|(playing, _)| playing.text() != cue.text()) {
            let score = ParsedPiece::new(&cue.content.music[cue.piece], self.readied);
            let mut score = score.inspect_err(|error| mixer.report(cue.id(), &error.message)).ok();
            if let (Some(score), Some((_, Some(before)))) = (&mut score, &self.playing) {
                score.take_over_from(before, self.readied);
            }
            self.playing = Some((cue.clone(), score));
        }

        mixer.collect_finished();
        mixer.set_beat(self.playing.as_ref().and_then(|(_, it)| Some(it.as_ref()?.beat_grid())));
        // After a stall, what was missed is skipped, so the beat stays where it was.
        let due = self.readied.max(now)..now + frames(LOOKAHEAD_S);
        self.readied = self.readied.max(due.end);
        if let Some((_, Some(score))) = &mut self.playing {
            score.play(due, cue.mood, |note| mixer.play_note(cue.id(), &note));
        }
    }
}
