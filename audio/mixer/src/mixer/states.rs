//! Mix states on the audio thread: each moves toward its level, and together they color the mix.

use bankshot_content::{MAX_MIX_STATES, MixEffect, MixerGroup, OPEN_LOWPASS_HZ};
use fundsp::math::{db_amp, semitone_ratio, smooth3, xerp};
use fundsp::prelude32::{AudioNode, FixedSvf, LowpassMode, lowpass_hz};

use super::voice::{GroupMix, StereoBus};
use crate::cue::StateLevel;
use crate::{BLOCK, SAMPLE_RATE_HZ};

const BLOCK_S: f32 = BLOCK as f32 / SAMPLE_RATE_HZ as f32;
/// However many states add up, a voice reads at most two blocks for one.
const SEMITONES: std::ops::RangeInclusive<f32> = -24.0..=12.0;
const MAX_BOOST_DB: f32 = 6.0;
/// The lowpass is faded in while it is still this open, since even there it shifts the phase.
const FULLY_FILTERED_HZ: f32 = 16_000.0;

#[derive(Clone, Copy)]
struct MovingState {
    wanted: StateLevel,
    level: f32,
}

pub(super) struct MixStates {
    states: [Option<MovingState>; MAX_MIX_STATES],
    lowpasses: [FixedSvf<f32, LowpassMode<f32>>; 2],
    /// The share of the filtered signal that the last block ended on.
    filtered: f32,
}

impl MixStates {
    pub(super) fn new() -> Self {
        let mut lowpass = lowpass_hz(OPEN_LOWPASS_HZ, 0.7).0;
        lowpass.set_sample_rate(SAMPLE_RATE_HZ.into());
        Self { states: [None; _], lowpasses: [lowpass.clone(), lowpass], filtered: 0.0 }
    }

    pub(super) fn set(&mut self, index: usize, wanted: StateLevel) {
        let level = self.states[index].map_or(0.0, |state| state.level);
        self.states[index] = Some(MovingState { wanted, level });
    }

    /// Lets one block's time pass.
    pub(super) fn advance(&mut self) {
        for MovingState { wanted, level } in self.states.iter_mut().flatten() {
            let rise = BLOCK_S / wanted.effect.attack_seconds;
            let fall = BLOCK_S / wanted.effect.release_seconds;
            *level = wanted.level.clamp(*level - fall, *level + rise);
        }
    }

    /// What they do to `group`, whose own volume is `volume`. The interface is left alone.
    pub(super) fn of_group(&self, group: MixerGroup, volume: f32) -> GroupMix {
        let decibels = match group {
            MixerGroup::Effects => self.sum(|effect| effect.effects_db),
            MixerGroup::Music => self.sum(|effect| effect.music_db),
            MixerGroup::Interface => return GroupMix { volume, rate: 1.0, reverb: 0.0 },
        };
        let semitones = self.sum(|effect| effect.pitch_semitones);
        GroupMix {
            volume: volume * db_amp(decibels.min(MAX_BOOST_DB)),
            rate: semitone_ratio(semitones.clamp(*SEMITONES.start(), *SEMITONES.end())).into(),
            reverb: self.sum(|effect| effect.reverb),
        }
    }

    pub(super) fn muffle(&mut self, bus: &mut StereoBus) {
        let cutoffs = self.active().map(|(it, level)| xerp(OPEN_LOWPASS_HZ, it.lowpass_hz, level));
        let cutoff_hz = cutoffs.fold(OPEN_LOWPASS_HZ, f32::min);
        // A hertz of slack, since the interpolation does not end exactly.
        let closed = (OPEN_LOWPASS_HZ - 1.0 - cutoff_hz) / (OPEN_LOWPASS_HZ - FULLY_FILTERED_HZ);
        let to = closed.clamp(0.0, 1.0);
        let from = std::mem::replace(&mut self.filtered, to);
        if from == 0.0 && to == 0.0 {
            return;
        }
        for (lowpass, samples) in self.lowpasses.iter_mut().zip(bus) {
            if from == 0.0 {
                lowpass.reset();
            }
            lowpass.set_cutoff(cutoff_hz);
            for (frame, sample) in samples.iter_mut().enumerate() {
                let share = from + (to - from) * frame as f32 / BLOCK as f32;
                *sample += (lowpass.filter_mono(*sample) - *sample) * share;
            }
        }
    }

    fn sum(&self, amount: impl Fn(MixEffect) -> f32) -> f32 {
        self.active().map(|(effect, level)| amount(effect) * level).sum()
    }

    /// Each with its level, eased at both ends.
    fn active(&self) -> impl Iterator<Item = (MixEffect, f32)> {
        let states = self.states.iter().flatten().filter(|state| state.level > 0.0);
        states.map(|state| (state.wanted.effect, smooth3(state.level)))
    }
}
