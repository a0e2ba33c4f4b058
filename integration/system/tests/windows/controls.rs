//! Keys and clicks in a match.

use bankshot_system_tests::desktop::{GameWindow, VirtualDesktop};
use glam::vec2;
use serde_json::json;

use crate::screen_checks::*;

/// The magenta orb, alone in an empty room, for this many seconds.
fn practice<'a>(desktop: &'a VirtualDesktop, seconds: &str) -> GameWindow<'a> {
    desktop.write("pack/maps/crossfire.toml", &bare_map(BLUE));
    desktop.write("pack/weapons/blaster.toml", POPGUN);
    desktop.write("home/settings.toml", IMP);
    let args = ["practice", "--bots", "0", "--duration", seconds, "--content", "pack"];
    let mut window = desktop.open("home", &args);
    window.game.wait_for(phase("play"));
    window
}

#[test]
fn the_key_where_w_would_be_moves_up_on_azerty_and_dvorak() {
    for (layout, key) in [(&["fr"][..], "z"), (&["us", "dvorak"], "comma")] {
        let desktop = VirtualDesktop::start();
        desktop.run("setxkbmap", layout);
        let window = practice(&desktop, "3600");
        let start = see_imp(&window);
        window.hold(key);
        window.until("the orb move up", |picture| {
            picture.find(MAGENTA, ARENA).filter(|now| now.y < start.y - 150.0)
        });
    }
}

#[test]
fn losing_the_focus_lets_go_of_a_held_key() {
    let desktop = VirtualDesktop::start();
    let window = practice(&desktop, "3600");
    window.hold("w");
    window.see("the orb at the top wall", MAGENTA, (0.0..1280.0, 85.0..150.0));
    window.blur();
    window.release("w");
    // Were W still held, S would only cancel it.
    window.hold("s");
    window.see("the orb at the bottom wall", MAGENTA, (0.0..1280.0, 600.0..670.0));
}

#[test]
fn the_click_that_resumes_a_match_does_not_fire() {
    let desktop = VirtualDesktop::start();
    let mut window = practice(&desktop, "8");
    let resume = (362.0..420.0, 218.0..253.0);
    window.press("Escape");
    window.see("the Resume button", ACCENT, resume.clone());
    window.click(vec2(530.0, 235.0));
    window
        .until("the match", |picture| picture.find(ACCENT, resume.clone()).is_none().then_some(()));
    window.click(vec2(640.0, 600.0));
    assert_eq!(window.game.wait_for(json!({"event": "result"}))["players"][0]["shots"], 1);
}
