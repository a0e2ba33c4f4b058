//! What comes out of the speakers. Dropouts and delays depend on the machine, so
//! `cargo xtask listen` measures those.

use std::fs;

use bankshot_system_tests::{
    desktop::{AudioRecording, GameWindow, ScreenArea, VirtualDesktop, VirtualSpeakers, poll},
    full_match::FullMatch,
};
use glam::vec2;
use serde_json::json;

use crate::screen_checks::*;

/// In the studio.
const WAVEFORM: ScreenArea = (850.0..1250.0, 115.0..220.0);

fn open<'a>(desktop: &'a VirtualDesktop, speakers: &VirtualSpeakers, args: &str) -> GameWindow<'a> {
    let mut command = desktop.command("home", &args.split_whitespace().collect::<Vec<_>>());
    speakers.plug_into(&mut command);
    GameWindow::open(desktop, &mut command)
}

fn tone(hz: f32) -> impl Fn(&AudioRecording) -> Option<f32> {
    move |heard| heard.time_of_tone(hz)
}

#[test]
fn each_shot_is_heard_from_its_side_and_nothing_between_them() {
    let desktop = VirtualDesktop::start();
    desktop.write("home/settings.toml", "volume = { music = 0 }");
    // It is silent until it ends, four meters away.
    let gun = POPGUN.replace("speed = 5", "speed = 80") + "\nfire_sound = 'none'";
    desktop.write("pack/weapons/blaster.toml", &gun);
    desktop.write("pack/sounds/none.toml", "length = 0.01\ngraph = 'zero()'");
    desktop.write("pack/maps/crossfire.toml", &bare_map(BLUE).replace("6, 0", "1, 0"));
    let speakers = VirtualSpeakers::start(&desktop);
    let args = "practice --bots 0 --no-pickups --duration 3600 --content pack";
    let mut window = open(&desktop, &speakers, args);
    window.game.wait_for(phase("play"));
    speakers.wait_for_silence();

    for (x, side) in [(40.0, 1.0), (1240.0, -1.0)] {
        let start = speakers.now();
        window.click(vec2(x, 380.0));
        speakers.until("the shot", start, |heard| (heard.onsets() > 0).then_some(()));
        speakers.wait_for_silence();
        let heard = speakers.since(start);
        assert_eq!(heard.onsets(), 1);
        assert!(heard.leftness_db() * side > 1.5, "{} dB", heard.leftness_db());
    }
}

#[test]
fn a_full_match_never_clips_and_plays_the_last_good_edit_of_a_sound() {
    let desktop = VirtualDesktop::start();
    let game = FullMatch::start(&desktop);
    let heard = game.record(2.0);
    assert!((-24.0..-1.0).contains(&heard.peak_db()), "{} dBFS", heard.peak_db());
    assert_eq!(heard.time_of_tone(17_000.0), None);

    game.edit_and_listen(17_000.0);
    game.save_shot_sound("sine_hx(1)");
    game.window.wait_for_log("did you mean `sine_hz`?");
    game.record(0.5);
    game.speakers.until("the last good sound", game.speakers.now(), tone(17_000.0));
}

#[test]
fn a_loop_follows_your_speed_and_a_mix_state_comes_and_goes() {
    let desktop = VirtualDesktop::start();
    desktop.write("home/settings.toml", "volume = { music = 0 }");
    desktop.write("pack/maps/crossfire.toml", &bare_map(BLUE).replace("20, 11", "90, 11"));
    let hum = "var_fn(speed, |it| if it < 0.5 { 2000 } else { 3000 }) >> sine() * 0.1";
    let engine = format!("loop = true\nlevel = '1'\nlength = 1\ngraph = '{hum}'");
    desktop.write("pack/sounds/engine.toml", &engine);
    let state = "[states.fast]\nlevel = 'above(speed, 0.5)'\npitch = 12";
    desktop.write("pack/mix/game.toml", state);
    let speakers = VirtualSpeakers::start(&desktop);
    let args = "practice --bots 0 --no-pickups --duration 3600 --content pack";
    let mut window = open(&desktop, &speakers, args);
    window.game.wait_for(phase("play"));

    speakers.until("the loop at rest", speakers.now(), tone(2000.0));
    window.hold("d");
    speakers.until("it risen, and then an octave more", speakers.now(), tone(6000.0));
    window.release("d");
    speakers.until("it at rest again", speakers.now(), tone(2000.0));
}

#[test]
fn the_menus_music_follows_its_file_and_comes_back_with_a_replugged_device() {
    let desktop = VirtualDesktop::start();
    let speakers = VirtualSpeakers::start(&desktop);
    let _window = open(&desktop, &speakers, "");
    speakers.until("music", 0, |heard| (heard.onsets() > 0).then_some(()));
    let piece =
        "role = 'menu'\nbpm = 200\n[[layers]]\ngraph = 'sine_hz(16000) * 0.1'\nnotes = 'x x'";
    desktop.write("home/packs/mine/music/afterglow.toml", piece);
    speakers.until("the edit", speakers.now(), tone(16_000.0));

    drop(speakers);
    VirtualSpeakers::start(&desktop).until("the music again", 0, tone(16_000.0));
}

#[test]
fn the_studio_plays_a_saved_file_and_saves_a_change_of_pitch() {
    let desktop = VirtualDesktop::start();
    let beep = |hz| format!("# Mine\nlength = 0.3\ngraph = 'sine_hz({hz}) * 0.1'\n");
    desktop.write("pack/sounds/beep.toml", &beep(1000));
    let speakers = VirtualSpeakers::start(&desktop);
    let window = open(&desktop, &speakers, "sound studio beep --content pack");
    window.see("the waveform", ACCENT, WAVEFORM);
    desktop.write("pack/sounds/beep.toml", &beep(3000));
    speakers.until("the saved sound", 0, tone(3000.0));
    window.press("b");
    speakers.until("the one before", 0, tone(1000.0));

    // The right end of the pitch slider.
    window.click(vec2(1200.0, 535.0));
    speakers.until("it an octave higher", 0, tone(6000.0));
    window.press("s");
    let file = || fs::read_to_string(desktop.path("pack/sounds/beep.toml")).unwrap();
    poll(|| (file() != beep(3000)).then_some(())).expect("it is saved");
    assert_eq!(file(), beep(3000) + "pitch = 12.0\n");
}

#[test]
fn a_preset_is_mutated_dragged_and_saved_with_its_comment_and_the_game_plays_it() {
    let desktop = VirtualDesktop::start();
    desktop.write("home/settings.toml", "volume = { music = 0 }");
    let speakers = VirtualSpeakers::start(&desktop);
    let window = open(&desktop, &speakers, "sound studio");
    window.see("the waveform", ACCENT, WAVEFORM);
    window.press("n");
    window.see("the first preset", ACCENT, (355.0..540.0, 345.0..400.0));
    window.click(vec2(600.0, 262.0));
    window.press("f i r e minus b l a s t e r");
    window.click(vec2(448.0, 494.0));
    speakers.until("the blip", 0, tone(1250.0));
    window.press("m");
    // Its first number, far enough to double it twice.
    window.drag(vec2(318.0, 175.0), vec2(558.0, 175.0));
    window.press("s");

    let path = desktop.path("home/packs/studio/sounds/fire-blaster.toml");
    let saved = poll(|| fs::read_to_string(&path).ok()).expect("it is saved");
    drop(window);
    let unmutated = "(sine_hz(5000) + sine_hz(2500) * 0.25) * ahd(0.002, 0.02, 0.08) * 0.1\n";
    assert!(saved.starts_with("# A blip") && !saved.contains(unmutated), "{saved}");
    let hz: f32 = saved.split(['(', ')']).nth(2).unwrap().parse().unwrap();
    assert!(hz > 3500.0, "{saved}");

    let mut window = open(&desktop, &speakers, "practice --bots 0 --duration 3600");
    window.game.wait_for(phase("play"));
    let start = speakers.now();
    window.click(vec2(640.0, 380.0));
    speakers.until("the new shot", start, tone(hz));
}

#[test]
fn with_no_sound_device_a_match_is_played_to_its_end() {
    let desktop = VirtualDesktop::start();
    let mut window = desktop.open("home", &["practice", "--duration", "1"]);
    window.game.wait_for(json!({"event": "result"}));
    window.game.signal("TERM");
    assert!(window.game.finish().success());
    assert!(!window.game.log().contains("ALSA lib"), "{}", window.game.log());
}
