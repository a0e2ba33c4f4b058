//! One sound or note as it plays.

use std::f32::consts::{FRAC_PI_4, SQRT_2};

use bankshot_content::{MixerGroup, Sound};
use fundsp::math::db_amp;

use super::sample_cache::VoiceSource;
use crate::{BLOCK, StereoFrame, cue::Cue};

/// The share of the way to a new gain that each block goes, so that no change crackles.
const GLIDE: f32 = 0.12;

/// One block of each side.
pub(super) type StereoBus = [[f32; BLOCK]; 2];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct VoiceId(pub u64);

/// How a voice goes into the mix.
#[derive(Debug, Clone, Copy)]
pub(super) struct VoiceMix {
    pub group: MixerGroup,
    pub gains: StereoFrame,
    pub reverb: f32,
    /// A factor on the music, while this plays.
    pub duck: f32,
    /// For a note, its layer's place in the piece.
    pub layer: Option<usize>,
}

impl VoiceMix {
    pub(super) fn of_sound(sound: &Sound, cue: Cue) -> Self {
        Self {
            group: sound.group,
            gains: panned(cue.pan, cue.gain * sound.volume),
            reverb: sound.reverb,
            duck: db_amp(-sound.duck_db * cue.gain),
            layer: None,
        }
    }
}

/// What the settings and the mix states do to a voice in one block.
#[derive(Debug, Clone, Copy)]
pub(super) struct GroupMix {
    pub volume: f32,
    /// The frames of the sound that go by in one frame of the output.
    pub rate: f64,
    /// Added to the voice's own.
    pub reverb: f32,
}

/// Equal power toward the far ear. The near one stays level, so the center is as designed.
pub(super) fn panned(pan: f32, gain: f32) -> StereoFrame {
    let angle = (pan + 1.0) * FRAC_PI_4;
    [angle.cos(), angle.sin()].map(|side| (side * SQRT_2).min(1.0) * gain)
}

pub(super) struct Voice {
    pub id: VoiceId,
    /// The id of its sound or piece.
    pub name: String,
    pub source: VoiceSource,
    pub routing: VoiceMix,
    /// Its first frame, on the output's clock.
    start: u64,
    /// In the sound's own frames.
    played: f64,
    /// The gains that the last block ended on.
    reached: Option<StereoFrame>,
    fade: f32,
    fade_each_block: f32,
}

impl Voice {
    pub(super) fn new(
        id: VoiceId,
        name: &str,
        source: VoiceSource,
        routing: VoiceMix,
        at: u64,
    ) -> Self {
        Self {
            id,
            name: name.to_owned(),
            source,
            routing,
            start: at,
            played: 0.0,
            reached: None,
            fade: 1.0,
            fade_each_block: 0.0,
        }
    }

    /// Fades it out within `frames`. One that has yet to start never does.
    pub(super) fn release(&mut self, frames: u64) {
        self.fade_each_block = self.fade_each_block.max(BLOCK as f32 / frames as f32);
        if self.played == 0.0 {
            self.fade = 0.0;
        }
    }

    /// Begins a loop's own release.
    pub(super) fn let_go(&mut self) {
        if let VoiceSource::Synthesized(lazy, _) = &mut self.source {
            lazy.let_go();
        }
    }

    pub(super) fn has_started(&self, now: u64) -> bool {
        self.start < now + BLOCK as u64
    }

    pub(super) fn is_over(&self) -> bool {
        self.fade <= 0.0 || self.played >= self.source.buffer().frames as f64
    }

    /// Adds the block that begins at the frame `now` to the buses.
    pub(super) fn mix(
        &mut self,
        now: u64,
        group: GroupMix,
        dry: &mut StereoBus,
        wet: &mut StereoBus,
    ) {
        if !self.has_started(now) || self.is_over() {
            return;
        }
        let wait = self.start.saturating_sub(now) as usize;
        let end = self.played + (BLOCK - wait) as f64 * group.rate;
        if let VoiceSource::Synthesized(lazy, _) = &mut self.source {
            // Reading between two frames takes the two after them as well.
            lazy.render_to(end as usize + 3);
        }

        let wanted = self.routing.gains.map(|gain| gain * group.volume);
        let from = self.reached.unwrap_or(wanted);
        let faded_from = self.fade;
        let to = [0, 1].map(|side| from[side] + (wanted[side] - from[side]) * GLIDE);
        self.fade = (self.fade - self.fade_each_block).max(0.0);
        let reverb = (self.routing.reverb + group.reverb).min(1.0);
        let mut block = [0.0; BLOCK];
        let samples = &mut block[wait..];
        for side in 0..2 {
            self.source.buffer().read(side, self.played, group.rate, samples);
            let first = from[side] * faded_from;
            let slope = (to[side] * self.fade - first) / BLOCK as f32;
            let buses = dry[side][wait..].iter_mut().zip(&mut wet[side][wait..]);
            for ((sample, frame), (dry, wet)) in samples.iter().zip(&RAMP).zip(buses) {
                let sample = (sample * (first + slope * frame)).clamp(-1.0, 1.0);
                *dry += sample;
                *wet += sample * reverb;
            }
        }
        self.played = end;
        self.reached = Some(to);
    }
}

/// 0, 1, 2 and so on. Counting in the loop would keep it from being vectorized.
const RAMP: [f32; BLOCK] = {
    let (mut ramp, mut frame) = ([0.0; BLOCK], 0);
    while frame < BLOCK {
        ramp[frame] = frame as f32;
        frame += 1;
    }
    ramp
};
