//! Who is playing, and who gives way when there is no room.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use bankshot_content::MixerGroup;
use fundsp::sequencer::EventId;

use crate::frames;

pub const MAX_VOICES: usize = 32;
/// Voices that are fading out to give way still take time and memory.
const MAX_LEAVING: usize = 16;
/// In estimated nanoseconds a sample: about half of one core.
const MAX_WORK: u32 = 10_000;
/// Copies of a sound that start this close together are heard as one, only louder.
const SAME_MOMENT_S: f32 = 0.02;
/// A voice this near its end is left to finish. The sequencer never forgets an edit that comes
/// too late.
const NEARLY_OVER_S: f32 = 0.05;

pub(super) struct Playing {
    pub sound: String,
    pub group: MixerGroup,
    pub event: EventId,
    pub priority: u8,
    pub gain: f32,
    pub work: u32,
    /// When it plays, on the output's clock.
    pub frames: Range<u64>,
    pub unstable: Arc<AtomicBool>,
}

#[derive(Default)]
pub(super) struct Roster {
    playing: Vec<Playing>,
    leaving: Vec<Playing>,
}

impl Roster {
    pub(super) fn add(&mut self, voice: Playing) {
        self.playing.push(voice);
    }

    pub(super) fn has_just_started(&self, sound: &str, gain: f32, now: u64) -> bool {
        let is_new = |voice: &Playing| now < voice.frames.start + frames(SAME_MOMENT_S);
        self.playing.iter().any(|voice| is_new(voice) && voice.sound == sound && voice.gain >= gain)
    }

    /// Makes room for a voice, at the expense of the least important and then the oldest, and
    /// returns the events to fade out. Changes nothing if that would take a more important one.
    pub(super) fn make_room(
        &mut self,
        priority: u8,
        work: u32,
        now: u64,
    ) -> Option<Vec<(MixerGroup, EventId)>> {
        self.playing.sort_by_key(|voice| (voice.priority, voice.frames.start));
        let fits_beside =
            |others: &[Playing]| others.len() < MAX_VOICES && total_work(others) + work <= MAX_WORK;
        let count = (0..=self.playing.len()).find(|&count| fits_beside(&self.playing[count..]))?;
        let displaced = &self.playing[..count];
        if displaced.iter().any(|voice| voice.priority > priority)
            || self.leaving.len() + count > MAX_LEAVING
            || total_work(&self.leaving) + total_work(displaced) > MAX_WORK
        {
            return None;
        }

        let (mut fades, soon) = (Vec::new(), now + frames(NEARLY_OVER_S));
        for mut voice in self.playing.drain(..count) {
            if voice.frames.end > soon {
                voice.frames.end = now + frames(super::GIVE_WAY_S);
                fades.push((voice.group, voice.event));
            }
            self.leaving.push(voice);
        }
        Some(fades)
    }

    pub(super) fn remove_ended(&mut self, now: u64) -> Vec<Playing> {
        let has_ended = |voice: &mut Playing| voice.frames.end <= now;
        let ended = self.playing.extract_if(.., has_ended);
        ended.chain(self.leaving.extract_if(.., has_ended)).collect()
    }
}

fn total_work(voices: &[Playing]) -> u32 {
    voices.iter().map(|voice| voice.work).sum()
}
