//! The mixer, with its output pulled by hand.

use std::sync::Arc;

use bankshot_audio::StereoFrame;
use bankshot_audio::cue::{Cue, HeldCue, LiveMix, StateLevel};
use bankshot_audio::graph::{Variable, Variables};
use bankshot_audio::mixer::{MAX_VOICES, Mixer, MixerOutput, Volumes};
use bankshot_audio::music::{MusicCue, Sequencer};
use bankshot_content::{Content, MixState, MixerGroup};

use crate::{SECOND, content_with, decibels, peak, rms};

const TONE: &str = "length = 1\ngraph = 'sine_hz(1000) * 0.1'";

struct MixerRig {
    content: Content,
    volumes: Volumes,
    mixer: Mixer,
    output: MixerOutput,
}

impl MixerRig {
    fn with(sounds: &[(&str, &str)]) -> Self {
        let volumes = Volumes::default();
        let (mixer, output) = Mixer::new(volumes.clone(), 1);
        Self { content: content_with(sounds), volumes, mixer, output }
    }

    fn cue(&self, id: &str) -> Cue {
        Cue::new(self.content.sounds.find(id).unwrap())
    }

    fn start(&mut self, cue: Cue) -> bool {
        self.mixer.play(&self.content, cue)
    }

    fn play(&mut self, id: &str) -> bool {
        self.start(self.cue(id))
    }

    /// Plays `id` up to `times`, far enough apart to count as separate, and says how often it did.
    fn play_repeatedly(&mut self, id: &str, times: usize) -> usize {
        let mut started = 0;
        for _ in 0..times {
            started += usize::from(self.play(id));
            self.listen(0.025);
        }
        started
    }

    fn listen(&mut self, seconds: f32) -> Vec<StereoFrame> {
        (0..(seconds * SECOND as f32) as usize).map(|_| self.output.next_frame()).collect()
    }
}

#[test]
fn a_sound_comes_out_at_its_own_level_and_ends() {
    let mut rig = MixerRig::with(&[("tone", TONE)]);
    rig.play("tone");
    assert!((peak(&rig.listen(1.2)) - 0.1).abs() < 0.005);
    assert!(peak(&rig.listen(0.1)) < 1e-5);
}

#[test]
fn pan_and_gain_place_a_sound() {
    let mut rig = MixerRig::with(&[("tone", TONE)]);
    rig.start(Cue { pan: -0.7, gain: 0.5, ..rig.cue("tone") });
    let heard = rig.listen(0.5);
    assert!((peak(&heard) - 0.05).abs() < 0.003);
    assert!(rms(&heard, 0) > 2.5 * rms(&heard, 1));
}

#[test]
fn each_group_has_its_own_volume() {
    let mut rig = MixerRig::with(&[("tone", TONE)]);
    rig.volumes.set(MixerGroup::Effects, 0.0);
    rig.listen(0.2);
    rig.play("tone");
    assert!(peak(&rig.listen(0.2)) < 1e-5);
    rig.play("ui-press");
    assert!(peak(&rig.listen(0.2)) > 0.1);
}

#[test]
fn variants_take_turns_at_random() {
    let file = "length = 0.02\nvariants = ['sine_hz(1000) * 0.1', 'zero()']";
    let mut rig = MixerRig::with(&[("either", file)]);
    let heard = (0..40).filter(|_| rig.play("either") && peak(&rig.listen(0.1)) > 0.05).count();
    assert!((10..=30).contains(&heard), "{heard}");
}

#[test]
fn a_replayed_take_is_the_same_until_a_variable_or_the_file_changes() {
    let file = |level| format!("length = 0.1\ngraph = 'sine_hz(1000) * (1 + bounces) * {level}'");
    let mut rig = MixerRig::with(&[("tone", &file(0.05))]);
    let level = |rig: &mut MixerRig, variable, value| {
        rig.start(Cue { variables: Variables::default().with(variable, value), ..rig.cue("tone") });
        (peak(&rig.listen(0.2)) * 100.0).round()
    };
    assert_eq!(level(&mut rig, Variable::Fill, 0.0), 5.0);
    rig.mixer.collect_finished();
    let one_take = rig.mixer.cached_bytes();
    assert_eq!(level(&mut rig, Variable::Fill, 1.0), 5.0);
    rig.mixer.collect_finished();
    assert!(one_take > 0 && rig.mixer.cached_bytes() == one_take);

    assert_eq!(level(&mut rig, Variable::Bounces, 1.0), 10.0);
    rig.content = content_with(&[("tone", &file(0.02))]);
    assert_eq!(level(&mut rig, Variable::Fill, 0.0), 2.0);
}

#[test]
fn replayed_takes_keep_their_chance() {
    let mut rig =
        MixerRig::with(&[("any", "length = 0.02\ngraph = 'sine_hz(1000) * rand(0, 0.2)'")]);
    let mut level = |_| (rig.play("any"), (peak(&rig.listen(0.05)) * 1000.0) as u32);
    let mut levels: Vec<_> = (0..80).map(&mut level).skip(40).collect();
    levels.sort_unstable();
    levels.dedup();
    assert!(levels.len() >= 6, "{levels:?}");
}

#[test]
fn pitch_is_as_a_tapes_speed() {
    let mut rig = MixerRig::with(&[("tone", &format!("pitch = 12\n{TONE}"))]);
    rig.play("tone");
    let heard = rig.listen(0.6);
    let half = &heard[SECOND / 10..SECOND / 5];
    let rises = half.windows(2).filter(|pair| pair[0][0] < 0.0 && pair[1][0] >= 0.0).count();
    assert!(rises.abs_diff(200) <= 1, "{rises}");
    assert!(peak(&heard[SECOND * 55 / 100..]) < 1e-3);
}

#[test]
fn a_sound_ducks_the_music_which_then_comes_back() {
    let mut rig = MixerRig::with(&[
        ("bed", "length = 9\ngroup = 'music'\ngraph = 'sine_hz(1000) * 0.1'"),
        ("shout", "length = 0.3\nduck = 12\ngraph = 'zero()'"),
    ]);
    rig.play("bed");
    rig.play("shout");
    rig.listen(0.1);
    assert!((decibels(peak(&rig.listen(0.1))) + 32.0).abs() < 0.5);
    rig.listen(1.5);
    assert!((decibels(peak(&rig.listen(0.1))) + 20.0).abs() < 0.5);
}

#[test]
fn reverb_rings_on_and_follows_its_groups_volume() {
    let mut rig = MixerRig::with(&[("wet", "length = 0.1\nreverb = 1\ngraph = 'noise() * 0.1'")]);
    rig.volumes.set(MixerGroup::Effects, 0.0);
    rig.play("wet");
    assert!(peak(&rig.listen(0.3)) < 1e-5);
    rig.volumes.set(MixerGroup::Effects, 1.0);
    rig.play("wet");
    rig.listen(0.3);
    assert!(peak(&rig.listen(0.1)) > 0.002);
}

#[test]
fn copies_at_one_moment_play_once_unless_one_is_nearer() {
    let mut rig = MixerRig::with(&[("tone", TONE)]);
    let far = Cue { gain: 0.5, ..rig.cue("tone") };
    assert_eq!([rig.start(far), rig.start(far), rig.play("tone")], [true, false, true]);
}

#[test]
fn the_least_important_voice_gives_way() {
    let mut rig = MixerRig::with(&[
        ("minor", "length = 9\npriority = 1\ngraph = 'sine_hz(1000) * 0.1'"),
        ("major", "length = 9\npriority = 2\ngraph = 'zero()'"),
    ]);
    rig.play("minor");
    assert_eq!(rig.play_repeatedly("major", MAX_VOICES - 1), MAX_VOICES - 1);
    assert!(peak(&rig.listen(0.1)) > 0.09);

    assert!(rig.play("major"));
    let fade = rig.listen(0.1);
    let largest_step = fade.windows(2).map(|w| (w[1][0] - w[0][0]).abs()).fold(0.0, f32::max);
    assert!(largest_step < 0.014, "it left with a click");
    assert!(peak(&rig.listen(0.1)) < 1e-4);
    assert!(!rig.play("minor"));
}

#[test]
fn heavy_sounds_get_fewer_voices() {
    let heavy = format!("length = 9\ngraph = 'zero(){}'", " >> moog_hz(99, 0)".repeat(100));
    let mut rig = MixerRig::with(&[("heavy", &heavy)]);
    // With the output stalled none can fade out, so the count stops at two playing and two leaving.
    let louder = |step: u8| Cue { gain: f32::from(step) / 20.0, ..rig.cue("heavy") };
    let cues: Vec<_> = (1..=20).map(louder).collect();
    assert_eq!(cues.into_iter().filter(|&cue| rig.start(cue)).count(), 4);
}

#[test]
fn a_broken_sound_is_reported_and_the_others_go_on() {
    let mut rig = MixerRig::with(&[
        ("tone", TONE),
        ("nan", "length = 0.1\ngraph = '(noise() | dc(30000)) >> lowpass_q(1)'"),
        ("typo", "length = 0.1\ngraph = 'nois()'"),
    ]);
    assert_eq!(["tone", "nan", "typo"].map(|id| rig.play(id)), [true, true, false]);
    assert!(peak(&rig.listen(0.5)) < 0.9);
    assert!((peak(&rig.listen(0.2)) - 0.1).abs() < 0.005);

    rig.mixer.collect_finished();
    let mut broken: Vec<_> = rig.mixer.broken_sounds().collect();
    broken.sort_unstable();
    assert_eq!(broken, ["nan", "typo"]);
}

#[test]
fn nothing_is_loud() {
    for graph in ["square_hz(2000) * 500", "noise() * 500", "dc(500)"] {
        let mut rig =
            MixerRig::with(&[("blare", &format!("length = 9\nvolume = 4\ngraph = '{graph}'"))]);
        rig.play("blare");
        assert!(decibels(peak(&rig.listen(0.3))) < -1.0, "{graph}");
        rig.play_repeatedly("blare", MAX_VOICES);
        assert!(decibels(rms(&rig.listen(1.0), 0)) < -14.0, "{graph}");
    }
}

#[test]
fn the_audio_thread_never_allocates_or_frees() {
    let lazy = "length = 0.2\ngraph = 'lfo(|t| t) >> feedback(pluck(99, 0.1, 0.5) * 0.001)'";
    let mut rig = MixerRig::with(&[("lazy", lazy)]);
    let (content, mut sequencer) = (Arc::new(Content::shipped()), Sequencer::default());
    let pieces: Vec<_> = content.music.ids().collect();
    for (turn, sound) in rig.content.sounds.ids().cycle().take(600).enumerate() {
        rig.start(Cue::new(sound));
        let (piece, mood) = (pieces[turn / 200], Variables::highest());
        sequencer.play(Some(&MusicCue { content: content.clone(), piece, mood }), &mut rig.mixer);
        // Every loop and state comes and goes.
        let is_on = turn % 90 < 60;
        let variables = if is_on { Variables::highest() } else { Variables::default() };
        let loops = content.sounds.iter().filter(|(_, sound)| sound.is_loop && is_on);
        let held = |(id, _)| HeldCue { source: 0, content: content.clone(), cue: Cue::new(id) };
        let state = |it: &MixState| StateLevel { effect: it.effect, level: is_on.into() };
        let states = content.mix.states.iter().map(state).collect();
        let loops = loops.map(held).collect();
        rig.mixer.follow(&LiveMix { variables, loops, states, ..LiveMix::default() });
        let counted = allocation_counter::measure(|| {
            for _ in 0..256 {
                rig.output.next_frame();
            }
        });
        assert_eq!((counted.count_total, counted.count_current), (0, 0));
    }
}
