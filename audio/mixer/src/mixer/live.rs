//! Keeps loops, variables and mix states in step with the game.

use super::Mixer;
use super::live_state::HeldSound;
use super::output::VoiceCommand;
use super::voice::VoiceMix;
use crate::cue::{HeldCue, LiveMix, StateLevel};
use crate::frames;

/// How many sounds can be held at once.
const MAX_HELD: usize = 8;
/// How quickly a held sound that is no loop fades.
const LET_GO_S: f32 = 0.06;
/// A window that has stopped drawing must not leave a drone behind.
const ABANDONED_AFTER_S: f32 = 1.0;
/// Building a graph takes time, so a sound that ended or could not start waits this long.
const RESTART_AFTER_S: f32 = 0.25;

impl Mixer {
    /// Call it every frame. The loops and states that it no longer lists are let go.
    pub fn follow(&mut self, live: &LiveMix) {
        self.live.latest = Some((live.variables, self.frames_mixed()));
        self.collect_finished();
        self.hold(&live.loops[..live.loops.len().min(MAX_HELD)]);
        self.set_states(&live.states);
        let held = || self.live.held.iter().filter_map(|held| held.voice);
        for voice in self.sounds.playing().iter().chain(self.notes.playing()) {
            if !held().any(|id| id == voice.id) {
                voice.live.follow_game(live.variables);
            }
        }
        let command = VoiceCommand::MuteLayers(live.muted_layers);
        if live.muted_layers != self.live.muted_layers && self.commands.try_send(command).is_ok() {
            self.live.muted_layers = live.muted_layers;
        }
    }

    pub(super) fn end_if_abandoned(&mut self) {
        let now = self.frames_mixed();
        if self.live.latest.take_if(|(_, at)| now > *at + frames(ABANDONED_AFTER_S)).is_some() {
            self.hold(&[]);
            self.set_states(&[]);
        }
    }

    fn hold(&mut self, wanted: &[HeldCue]) {
        let mut before = std::mem::take(&mut self.live.held);
        for wanted in wanted {
            let known = before.iter().position(|held| held.plays(wanted));
            let held = self.keep_playing(known.map(|index| before.swap_remove(index)), wanted);
            self.live.held.push(held);
        }
        for unwanted in before {
            match unwanted.voice {
                Some(id) if unwanted.is_loop => _ = self.commands.try_send(VoiceCommand::LetGo(id)),
                voice => self.release(voice, LET_GO_S),
            }
        }
    }

    fn keep_playing(&mut self, held: Option<HeldSound>, wanted: &HeldCue) -> HeldSound {
        let HeldCue { source, content, cue } = wanted;
        let (sound, now) = (&content.sounds[cue.sound], self.frames_mixed());
        if let Some(held) = held {
            if let Some(voice) = self.sounds.playing().iter().find(|it| Some(it.id) == held.voice) {
                voice.live.follow_game(cue.variables);
                let mix = VoiceMix::of_sound(sound, *cue);
                _ = self.commands.try_send(VoiceCommand::SetGains(voice.id, mix.gains, mix.duck));
                return held;
            }
            if now < held.started + frames(RESTART_AFTER_S) {
                return held;
            }
        }
        HeldSound {
            source: *source,
            file: sound.file.clone(),
            is_loop: sound.is_loop,
            voice: self.start_sound(content, *cue, now, true),
            started: now,
        }
    }

    fn set_states(&mut self, states: &[StateLevel]) {
        for (index, told) in self.live.states.iter_mut().enumerate() {
            let gone = told.map(|state| StateLevel { level: 0.0, ..state });
            if let Some(state) = states.get(index).copied().or(gone)
                && Some(state) != *told
                && self.commands.try_send(VoiceCommand::SetState(index, state)).is_ok()
            {
                *told = Some(state);
            }
        }
    }
}
