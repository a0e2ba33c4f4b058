//! Which voices play, and which are stolen when there is no room.

use super::voice::VoiceId;
use crate::graph::LiveVariables;
use crate::{cue::Cue, frames};

/// Voices that are fading out to give way still take time and memory.
pub(super) const MAX_FADING: usize = 16;
/// In estimated nanoseconds a sample: about half of one core.
const MAX_WORK: u32 = 10_000;
/// Copies of a sound that start this close together are heard as one, only louder.
const SAME_MOMENT_S: f32 = 0.02;

pub(super) struct ActiveVoice {
    pub id: VoiceId,
    /// A note has none.
    pub cue: Option<Cue>,
    pub priority: u8,
    pub work: u32,
    /// Its first frame, on the output's clock.
    pub start: u64,
    pub live: LiveVariables,
}

pub(super) struct VoiceAllocator {
    places: usize,
    playing: Vec<ActiveVoice>,
    fading: Vec<ActiveVoice>,
}

impl VoiceAllocator {
    pub(super) fn new(places: usize) -> Self {
        Self { places, playing: Vec::new(), fading: Vec::new() }
    }

    pub(super) fn has_just_started(&self, cue: &Cue, now: u64) -> bool {
        let new = self.playing.iter().filter(|it| now < it.start + frames(SAME_MOMENT_S));
        new.filter_map(|voice| voice.cue).any(|it| it.stands_for(cue) && it.gain >= cue.gain)
    }

    /// Adds `voice`, at the expense of the least important and then the oldest, and returns those
    /// to fade out. Changes nothing if that would take a more important one.
    pub(super) fn admit(&mut self, voice: ActiveVoice) -> Option<Vec<VoiceId>> {
        self.playing.sort_by_key(|voice| (voice.priority, voice.start));
        let fits_beside = |others: &[ActiveVoice]| {
            others.len() < self.places && total_work(others) + voice.work <= MAX_WORK
        };
        let count = (0..=self.playing.len()).find(|&count| fits_beside(&self.playing[count..]))?;
        let displaced = &self.playing[..count];
        if displaced.iter().any(|other| other.priority > voice.priority)
            || self.fading.len() + count > MAX_FADING
            || total_work(&self.fading) + total_work(displaced) > MAX_WORK
        {
            return None;
        }

        let ids = displaced.iter().map(|voice| voice.id).collect();
        self.fading.extend(self.playing.drain(..count));
        self.playing.push(voice);
        Some(ids)
    }

    pub(super) fn playing(&self) -> &[ActiveVoice] {
        &self.playing
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = VoiceId> {
        self.playing.iter().map(|voice| voice.id)
    }

    pub(super) fn remove(&mut self, id: VoiceId) {
        self.playing.retain(|voice| voice.id != id);
        self.fading.retain(|voice| voice.id != id);
    }
}

fn total_work(voices: &[ActiveVoice]) -> u32 {
    voices.iter().map(|voice| voice.work).sum()
}
