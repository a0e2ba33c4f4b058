//! What comes out of the speakers.

use bankshot_integration::desktop::{Desktop, Speakers, Window, poll};
use glam::vec2;
use serde_json::json;

use crate::sights::*;

#[test]
fn each_shot_is_heard_and_nothing_between_them() {
    let desktop = Desktop::start();
    desktop.write("pack/weapons/blaster.toml", POPGUN);
    let speakers = Speakers::start(&desktop);
    let args =
        ["practice", "--bots", "0", "--no-pickups", "--duration", "3600", "--content", "pack"];
    let mut command = desktop.command("home", &args);
    speakers.plug_into(&mut command);
    let mut window = Window::open(&desktop, &mut command);
    window.game.wait_for(phase("play"));
    speakers.wait_for_silence();

    let before = speakers.onsets();
    for shots in 1..=3 {
        window.click(vec2(640.0, 360.0));
        poll(|| (speakers.onsets() >= before + shots).then_some(())).expect("the shot is heard");
        speakers.wait_for_silence();
        assert_eq!(speakers.onsets(), before + shots);
    }
}

#[test]
fn with_no_sound_device_a_match_is_played_to_its_end() {
    let desktop = Desktop::start();
    let mut window = desktop.open("home", &["practice", "--duration", "1"]);
    window.game.wait_for(json!({"event": "result"}));
    window.game.signal("TERM");
    assert!(window.game.finish().success());
    assert!(!window.game.log().contains("ALSA lib"), "{}", window.game.log());
}
