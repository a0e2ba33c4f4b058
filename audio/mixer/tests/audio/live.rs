//! Sound that moves: loops, the variables that they follow, mix states, and stingers on the beat.

use std::sync::Arc;

use bankshot_audio::cue::{Cue, HeldCue, LiveMix, StateLevel};
use bankshot_audio::graph::{Variable, Variables};
use bankshot_audio::mixer::{Mixer, MixerOutput, Volumes};
use bankshot_audio::music::{MusicCue, Sequencer};
use bankshot_audio::{OwnSounds, StereoFrame};
use bankshot_content::{Content, ContentKind, MixEffect};

use crate::{SECOND, content_of, content_with, decibels, peak, rms};

const SIREN: &str =
    "loop = true\nlength = 0.2\nrelease = 0.3\ngraph = '(500 + 500 * var(speed) >> sine()) * 0.1'";
const TONE: &str = "length = 9\ngraph = 'sine_hz(4000) * 0.1'";
/// A game that draws 50 frames a second.
const FRAMES_A_SECOND: usize = 50;

struct LiveRig {
    content: Arc<Content>,
    live: LiveMix,
    mixer: Mixer,
    output: MixerOutput,
}

impl LiveRig {
    fn with(content: Content) -> Self {
        let (mixer, output) = Mixer::new(Volumes::default(), 1);
        Self { content: Arc::new(content), live: LiveMix::default(), mixer, output }
    }

    fn cue(&self, id: &str) -> Cue {
        Cue::new(self.content.sounds.find(id).unwrap())
    }

    fn play(&mut self, id: &str) {
        assert!(self.mixer.play(&self.content, self.cue(id)));
    }

    fn hold(&mut self, cue: Cue) {
        self.live.loops = vec![HeldCue { source: 0, content: self.content.clone(), cue }];
    }

    fn listen(&mut self, seconds: f32) -> Vec<StereoFrame> {
        let mut heard = Vec::new();
        for _ in 0..(seconds * FRAMES_A_SECOND as f32).round() as usize {
            self.mixer.follow(&self.live);
            heard.extend((0..SECOND / FRAMES_A_SECOND).map(|_| self.output.next_frame()));
        }
        heard
    }

    /// The effect of the shipped state with this `level`.
    fn state(&self, level: &str) -> MixEffect {
        let mut states = self.content.mix.states.iter();
        states.find(|state| state.level.as_ref().unwrap().text == level).unwrap().effect
    }
}

fn speed(value: f32) -> Variables {
    Variables::default().with(Variable::Speed, value)
}

fn hz(frames: &[StereoFrame]) -> usize {
    let rises = frames.windows(2).filter(|pair| pair[0][0] < 0.0 && pair[1][0] >= 0.0).count();
    (rises * SECOND / frames.len() + 5) / 10 * 10
}

/// A click is a sample far from where the two before it were heading.
#[track_caller]
fn assert_smooth(frames: &[StereoFrame], highest_hz: f32, amplitude: f32) {
    let bend = frames.windows(3).map(|it| (it[2][0] - 2.0 * it[1][0] + it[0][0]).abs());
    let of_a_sine = amplitude * (std::f32::consts::TAU * highest_hz / SECOND as f32).powi(2);
    let worst = bend.fold(0.0, f32::max);
    assert!(worst < 1.15 * of_a_sine, "a bend of {worst}, where a sine's is {of_a_sine}");
}

#[test]
fn a_loop_outlasts_its_length_follows_its_variable_and_fades_in_its_release() {
    let mut rig = LiveRig::with(content_with(&[("siren", SIREN)]));
    rig.hold(rig.cue("siren"));
    rig.listen(1.0);
    let slow = rig.listen(0.5);
    rig.hold(Cue { variables: speed(1.0), ..rig.cue("siren") });
    let [rising, fast] = [rig.listen(0.2), rig.listen(0.5)];
    assert_eq!([hz(&slow), hz(&fast), rig.mixer.voices()], [500, 1000, 1]);

    rig.live.loops.clear();
    let [early, late, after] = [rig.listen(0.1), rig.listen(0.22), rig.listen(0.1)];
    assert!(peak(&late) > 0.05 && peak(&late) < 0.09 && peak(&after) < 1e-4);
    assert_smooth(&[slow, rising, fast, early, late, after].concat(), 1000.0, 0.1);
    assert_eq!((rig.mixer.voices(), rig.mixer.cached_bytes()), (0, 0));
}

#[test]
fn an_event_holds_a_loop_for_its_length_and_it_follows_the_game() {
    let mut rig = LiveRig::with(content_with(&[("siren", SIREN)]));
    rig.live.variables = speed(1.0);
    rig.listen(0.02);
    rig.play("siren");
    assert!(hz(&rig.listen(0.2)) > 980);
    rig.live.variables = speed(0.0);
    rig.listen(0.1);
    assert_eq!(hz(&rig.listen(0.1)), 500);
    rig.listen(0.12);
    assert!(peak(&rig.listen(0.1)) < 1e-4);
}

#[test]
fn held_opens_and_closes_an_envelope() {
    let file = "loop = true\nlength = 1\nrelease = 5
                graph = 'sine_hz(1000) * (var(held) >> adsr_live(0.01, 0.01, 0.1, 0.05))'";
    let mut rig = LiveRig::with(content_with(&[("gated", file)]));
    rig.hold(rig.cue("gated"));
    rig.listen(1.0);
    assert!((peak(&rig.listen(0.1)) - 0.1).abs() < 0.005);
    rig.live.loops.clear();
    rig.listen(0.1);
    assert!(peak(&rig.listen(0.1)) < 1e-3);
}

#[test]
fn a_held_sound_that_is_no_loop_moves_and_stops_when_let_go() {
    let mut rig = LiveRig::with(content_with(&[("tone", TONE)]));
    for (pan, near) in [(-0.7, 0), (0.7, 1)] {
        rig.hold(Cue { pan, ..rig.cue("tone") });
        let heard = rig.listen(0.2);
        assert!(rms(&heard, near) > 2.0 * rms(&heard, 1 - near));
    }
    assert_eq!(rig.mixer.voices(), 1);
    rig.live.loops.clear();
    rig.listen(0.1);
    assert!(peak(&rig.listen(0.1)) < 1e-3);
}

#[test]
fn a_loop_ends_when_the_window_stops_asking_for_it() {
    let mut rig = LiveRig::with(content_with(&[("siren", SIREN)]));
    rig.hold(rig.cue("siren"));
    rig.listen(0.1);
    let mut next_second = || {
        rig.mixer.collect_finished();
        peak(&(0..SECOND).map(|_| rig.output.next_frame()).collect::<Vec<_>>())
    };
    assert_eq!([(); 3].map(|()| next_second() > 0.01), [true, true, false]);
}

#[test]
fn being_dead_muffles_all_but_the_interface_and_passes_without_a_click() {
    let chime = "group = 'interface'\nlength = 0.2\ngraph = 'sine_hz(4000) * 0.1'";
    let mut rig = LiveRig::with(content_with(&[("tone", TONE), ("chime", chime)]));
    rig.play("tone");
    rig.listen(0.1);
    let before = rig.listen(0.1);
    rig.live.states =
        vec![StateLevel { effect: MixEffect { reverb: 0.0, ..rig.state("dead") }, level: 1.0 }];
    let [coming, muffled] = [rig.listen(0.3), rig.listen(0.1)];
    assert!(decibels(peak(&muffled)) < decibels(peak(&before)) - 25.0);
    rig.play("chime");
    assert!(peak(&rig.listen(0.3)) > 0.09);

    rig.live.states.clear();
    let [going, after] = [rig.listen(0.4), rig.listen(0.1)];
    assert!((peak(&after) - peak(&before)).abs() < 0.005);
    assert_smooth(&[before, coming, muffled].concat(), 4000.0, 0.1);
    assert_smooth(&[going, after].concat(), 4000.0, 0.1);
}

#[test]
fn the_final_shot_slows_sounds_and_loops() {
    for id in ["tone", "siren"] {
        let tone = "length = 9\ngraph = 'sine_hz(500) * 0.1'";
        let mut rig = LiveRig::with(content_with(&[("tone", tone), ("siren", SIREN)]));
        if id == "tone" {
            rig.play(id)
        } else {
            rig.hold(rig.cue(id))
        }
        rig.listen(0.1);
        let effect = MixEffect { pitch_semitones: -12.0, reverb: 0.0, ..rig.state("final_shot") };
        rig.live.states = vec![StateLevel { effect, level: 1.0 }];
        let [coming, slowed] = [rig.listen(0.4), rig.listen(1.0)];
        rig.live.states.clear();
        let [going, after] = [rig.listen(0.3), rig.listen(1.0)];
        assert_eq!([hz(&slowed), hz(&after)], [250, 500], "{id}");
        assert_smooth(&[coming, slowed, going, after].concat(), 500.0, 0.1);
    }
}

fn rig_with_music(sounds: &str) -> (LiveRig, Sequencer, MusicCue) {
    let piece = "bpm = 120\n[[layers]]\nnotes = 'x'\npan = -1\ngraph = 'sine_hz(300) * 0.1'";
    let mut sources = content_of(ContentKind::Music, &[("plain", piece)]).sources;
    sources.lay(bankshot_content::SourceFile::new(ContentKind::Sound, "sting", sounds)).unwrap();
    let rig = LiveRig::with(Content::parse(sources).0);
    let (content, mood) = (rig.content.clone(), Variables::default());
    let music = MusicCue { piece: content.music.find("plain").unwrap(), content, mood };
    (rig, Sequencer::default(), music)
}

#[test]
fn a_stinger_waits_for_the_beat_only_while_music_plays() {
    let onset =
        |heard: &[StereoFrame], side: usize| heard.iter().position(|it| it[side].abs() > 0.02);
    let sting = "on_beat = 1\nlength = 0.1\ngraph = '(zero() | sine_hz(300) * 0.1)'";
    let (mut rig, mut sequencer, music) = rig_with_music(sting);
    sequencer.play(Some(&music), &mut rig.mixer);
    let mut heard = rig.listen(0.16);
    rig.play("sting");
    heard.extend(rig.listen(0.6));
    let apart = onset(&heard, 1).unwrap() - onset(&heard, 0).unwrap();
    assert!(apart.abs_diff(SECOND / 2) < 30, "{apart} frames after the first beat");

    sequencer.play(None, &mut rig.mixer);
    rig.play("sting");
    assert!(onset(&rig.listen(0.02), 1).is_some());
}

#[test]
fn a_muted_layer_falls_silent_in_the_middle_of_a_note_and_comes_back() {
    let (mut rig, mut sequencer, music) = rig_with_music(TONE);
    sequencer.play(Some(&music), &mut rig.mixer);
    let mut is_heard_after_a_toggle = || {
        rig.live.muted_layers.toggle(0);
        rig.listen(0.2);
        peak(&rig.listen(0.1)) > 0.001
    };
    assert_eq!([(); 2].map(|()| is_heard_after_a_toggle()), [false, true]);
}

#[test]
fn your_own_sound_plays_in_a_room_and_the_rooms_plays_where_you_have_none() {
    let room = Arc::new(content_with(&[("bounce", TONE), ("hit", TONE), ("aaa", TONE)]));
    let own = OwnSounds::new(Arc::new(content_with(&[("bounce", SIREN)])));
    let heard = |id| {
        let (content, cue) = own.sound(&room, Cue::new(room.sounds.find(id).unwrap()));
        content.sounds[cue.sound].file.text.to_string()
    };
    assert_eq!(["bounce", "hit", "aaa"].map(heard), [SIREN, TONE, TONE]);
}
