//! Content from files, in a window.

use bankshot_system_tests::desktop::{ScreenArea, VirtualDesktop};
use serde_json::json;

use crate::screen_checks::*;

const BANNER: ScreenArea = (240.0..1040.0, 520.0..640.0);

#[test]
fn practice_follows_a_saved_file_and_keeps_the_last_good_one_while_it_is_broken() {
    let desktop = VirtualDesktop::start();
    desktop.write("bare.toml", &bare_map(BLUE));
    let window = desktop
        .open("home", &["practice", "--bots", "0", "--duration", "3600", "--map", "bare.toml"]);
    window.see("blue walls", BLUE.1, ARENA);

    desktop.write("bare.toml", &bare_map(GREEN));
    window.see("green walls", GREEN.1, ARENA);

    desktop.write("bare.toml", &bare_map(BLUE).replace("size", "sise"));
    window.wait_for_log("did you mean `size`?");
    window.until("the problem, over the green walls", |picture| {
        picture.find(DANGER, BANNER).and(picture.find(GREEN.1, ARENA))
    });

    desktop.write("bare.toml", &bare_map(BLUE));
    window.until("blue walls, and no problem", |picture| {
        picture.find(BLUE.1, ARENA).filter(|_| picture.find(DANGER, BANNER).is_none())
    });
}

#[test]
fn a_packs_map_and_weapon_are_chosen_in_the_lobby_by_keyboard_alone() {
    let desktop = VirtualDesktop::start();
    let zapper = "name = 'Zapper'\nrounds = 9\nreload = 0.3\nspeed = 40\ndamage = 100\nbounces = 2\nlife = 2";
    desktop.write("pack/weapons/zapper.toml", zapper);
    desktop.write("pack/maps/zone.toml", &bare_map(GREEN));
    desktop.write("pack/modes/deathmatch.toml", SUDDEN_DEATH);
    let mut window = desktop.open("home", &["--content", "pack"]);
    see_menu(&window);
    window.press("Down Down Down Return");
    see_lobby(&window);

    // From Ready, past Phones, Add bot and the three bots' crosses, All maps, Start a party and Share, to Map.
    // Stepping back wraps to the last ids.
    window.press(
        "Tab Tab Tab Tab Tab Tab Tab Tab Tab Left Left Left Left Left Left Left Left Down Down Left",
    );
    window.see("the pack's map", GREEN.1, MAP_THUMBNAIL);
    window.press("r");
    assert_eq!(window.game.wait_for(json!({"event": "kill"}))["weapon"], "zapper");
    assert_eq!(window.game.wait_for(json!({"event": "result"}))["map"], "zone");
}
