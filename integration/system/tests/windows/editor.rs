//! Making a map.

use std::fs;

use bankshot_system_tests::desktop::{GameWindow, VirtualDesktop, poll};
use glam::{Vec2, vec2};
use serde_json::json;

use crate::screen_checks::*;

const MAP_TAB: Vec2 = vec2(1083.0, 91.0);
const NAME_FIELD: Vec2 = vec2(1100.0, 139.0);

/// Where a point of a map that is 30 m wide is.
fn at(x: f32, y: f32) -> Vec2 {
    vec2(545.0, 364.0) + vec2(x, -y) * 26.47
}

/// Waits for the Play button.
#[track_caller]
fn see_editor(window: &GameWindow<'_>) {
    window.see("the editor", ACCENT, (1160.0..1185.0, 16.0..46.0));
}

#[test]
fn a_map_is_built_by_mouse_and_keys_outlives_a_crash_and_is_saved_and_played() {
    let desktop = VirtualDesktop::start();
    desktop.write("home/packs/quick/modes/deathmatch.toml", SUDDEN_DEATH);
    let edit = ["edit", "home/packs/mine/maps/yard.toml"];
    let window = desktop.open("home", &edit);
    see_editor(&window);

    window.press("m w");
    window.drag(at(4.0, 2.0), at(8.0, 2.0));
    window.press("q q Up p");
    window.click(at(0.0, -5.0));
    window.press("s");
    window.click(at(6.0, 2.5));
    window.see("the buried spawn", DANGER, (660.0..750.0, 270.0..330.0));
    window.press("ctrl+z");
    window.click(MAP_TAB);
    window.click(NAME_FIELD);
    window.press("Y a r d Return");
    let drafted = || {
        let drafts = fs::read_dir(desktop.path("home/drafts")).ok()?.flatten();
        let drafts = drafts.map(|it| it.path()).filter(|it| it.extension().is_some());
        drafts.filter_map(|it| fs::read_to_string(it).ok()).find(|text| text.contains("Yard"))
    };
    poll(drafted).expect("a draft");
    // Dropping it kills the game.
    drop(window);

    let mut window = desktop.open("home", &edit);
    see_editor(&window);
    window.press("ctrl+s");
    let saved = poll(|| fs::read_to_string(desktop.path(edit[1])).ok()).expect("a file");
    let pieces = "[[walls]]\ncenter = [6, 2.5]\nsize = [4, 0.7]\nyaw = 30\n\n\
        [[walls]]\ncenter = [-6, 2.5]\nsize = [4, 0.7]\nyaw = -30\n\n\
        [[pickups]]\nat = [0, -5]\ngives = [\"powerups\"]\n";
    assert!(saved.starts_with("name = \"Yard\"") && saved.ends_with(pieces), "{saved}");

    window.press("F5");
    assert_eq!(window.game.wait_for(json!({"event": "result"}))["map"], "yard");
    window.press("F5");
    see_editor(&window);
    assert_eq!(drafted(), None);
}
