//! Getting in, failing to, and what is remembered.

use std::fs;

use bankshot_system_tests::{
    desktop::{VirtualDesktop, poll},
    process::{self, GameProcess},
};
use glam::vec2;
use serde_json::json;

use crate::screen_checks::*;

const NAME_FIELD: glam::Vec2 = vec2(1056.0, 416.0);

#[test]
fn with_no_display_it_says_so_and_exits_with_1() {
    let home = tempfile::tempdir().unwrap();
    let mut game = GameProcess::spawn(process::command(home.path()).env_remove("DISPLAY"));
    assert_eq!(game.finish().code(), Some(1));
    assert!(game.log().starts_with("error: cannot open a window"), "{}", game.log());
}

#[test]
fn a_name_typed_in_the_menu_is_saved_and_played_under() {
    let desktop = VirtualDesktop::start();
    let mut window = desktop.open("home", &[]);
    see_menu(&window);
    window.click(NAME_FIELD);
    window.press("x ctrl+a A d a x BackSpace");
    window.click(PRACTICE);
    window.game.wait_for(json!({"event": "joined", "player": "Ada"}));
    // The match behind the menu has six bots of its own, and printed none of them.
    assert!(window.game.seen(json!({"event": "joined"})).len() <= 4, "{:?}", window.game.events);
    let saved = fs::read_to_string(desktop.path("home/settings.toml")).unwrap();
    assert_eq!(saved, "format = 1\nname = \"Ada\"\n");
}

#[test]
fn accented_letters_are_typed_by_their_own_keys_and_by_dead_keys() {
    let desktop = VirtualDesktop::start();
    desktop.run("setxkbmap", &["de"]);
    let mut window = desktop.open("home", &[]);
    see_menu(&window);
    window.click(NAME_FIELD);
    let is_saved =
        || fs::read_to_string(desktop.path("home/settings.toml")).unwrap().contains("öé");
    // The dead key counts only if a frame passes while it is down, as one does under any finger.
    window.until("the name", |_| {
        window.press("ctrl+a odiaeresis");
        window.hold("dead_acute");
        std::thread::sleep(std::time::Duration::from_millis(300));
        window.release("dead_acute");
        window.press("e Return Down");
        is_saved().then_some(())
    });
    window.click(PRACTICE);
    window.game.wait_for(json!({"event": "joined", "player": "öé"}));
}

#[test]
fn a_settings_file_that_cannot_be_read_is_reported_and_kept() {
    let desktop = VirtualDesktop::start();
    desktop.write("home/settings.toml", "name = Ada");
    let mut window = desktop.open("home", &[]);
    window.wait_for_log("settings.toml: line 1");
    see_menu(&window);
    window.click(NAME_FIELD);
    window.press("B o");
    window.click(PRACTICE);
    window.game.wait_for(json!({"event": "joined", "player": "Bo"}));
    assert_eq!(fs::read_to_string(desktop.path("home/settings.toml")).unwrap(), "name = Ada");
}

#[test]
fn a_ticket_for_a_closed_room_is_explained_in_the_window() {
    let desktop = VirtualDesktop::start();
    let mut host = GameProcess::start(&desktop.path("host"), &["host", "--headless"]);
    let ticket = host.ticket();
    host.signal("TERM");
    poll(|| (!host.is_running()).then_some(())).expect("the host exits");

    let window = desktop.open("home", &["join", &ticket]);
    window.see("the reason", DANGER, (300.0..980.0, 355.0..440.0));
    window.press("Escape");
    see_menu(&window);
}
