//! The fullest mix.

use std::hint::black_box;
use std::sync::Arc;

use bankshot_audio::SAMPLE_RATE_HZ;
use bankshot_audio::cue::Cue;
use bankshot_audio::graph::{Variable, Variables};
use bankshot_audio::mixer::{MAX_VOICES, Mixer, MixerOutput, Volumes};
use bankshot_audio::music::{MusicCue, Sequencer};
use bankshot_content::{Content, Id, MixerGroup, Sound};

const BUFFER_FRAMES: u32 = 480;

/// Keeps every voice busy with the shipped effects, over music with all of its layers in.
pub struct MixerLoad {
    pub mixer: Mixer,
    output: MixerOutput,
    sequencer: Sequencer,
    music: MusicCue,
    effects: Vec<Id<Sound>>,
    rng: fastrand::Rng,
}

impl MixerLoad {
    pub fn new(content: &Arc<Content>) -> Self {
        let (mixer, output) = Mixer::new(Volumes::default(), 1);
        let piece = content.music.find("ricochet").unwrap();
        let mood = Variables::highest().with(Variable::Seconds, 5.0);
        let effects = content.sounds.iter().filter(|(_, it)| it.group == MixerGroup::Effects);
        Self {
            mixer,
            output,
            sequencer: Sequencer::default(),
            music: MusicCue { content: content.clone(), piece, mood },
            effects: effects.map(|(id, _)| id).collect(),
            rng: fastrand::Rng::with_seed(1),
        }
    }

    pub fn play_a_second(&mut self) {
        for _ in 0..SAMPLE_RATE_HZ / BUFFER_FRAMES {
            self.sequencer.play(Some(&self.music), &mut self.mixer);
            while self.mixer.voices() < MAX_VOICES {
                let cue = self.any_cue();
                self.mixer.play(&self.music.content, cue);
            }
            for _ in 0..BUFFER_FRAMES {
                black_box(self.output.next_frame());
            }
        }
    }

    fn any_cue(&mut self) -> Cue {
        let rng = &mut self.rng;
        let variables = (Variables::default().with(Variable::Bounces, rng.u8(1..=5).into()))
            .with(Variable::Combo, rng.u8(..3).into())
            .with([Variable::Own, Variable::Ally][rng.usize(..2)], rng.u8(..2).into());
        let sound = self.effects[rng.usize(..self.effects.len())];
        Cue { sound, variables, pan: rng.f32() - 0.5, gain: 0.25 + 0.75 * rng.f32() }
    }
}
