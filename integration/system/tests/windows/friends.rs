//! Two people, two windows and one ticket.

use std::time::Duration;

use bankshot_system_tests::desktop::{GameWindow, VirtualDesktop, poll};
use glam::vec2;
use serde_json::{Value, json};

use crate::screen_checks::*;

const PRIVATE: glam::Vec2 = vec2(640.0, 325.0);
const QUIT: glam::Vec2 = vec2(1040.0, 633.0);

#[test]
fn friends_share_a_ticket_and_play_a_match_through_to_the_next_lobby() {
    let desktop = VirtualDesktop::start();
    desktop.write("pack/maps/crossfire.toml", &bare_map(BLUE));
    desktop.write("pack/maps/foundry.toml", &bare_map(GREEN));
    desktop.write("pack/modes/deathmatch.toml", SUDDEN_DEATH);
    desktop.write("ada/settings.toml", "name = 'Ada'");
    desktop.write("bo/settings.toml", IMP);
    let mut ada = desktop.open("ada", &["--content", "pack"]);
    let mut bo = desktop.open("bo", &[]);

    share_a_ticket(&desktop, &mut ada, &bo);
    ada.game.wait_for(json!({"event": "joined", "player": "Bo"}));
    see_lobby(&bo);
    ada.click(vec2(1138.0, 674.0));
    bo.see("that Ada is ready", GOOD, (500.0..590.0, 138.0..186.0));
    bo.press("r");
    ada.game.wait_for(phase("play"));
    bo.game.wait_for(phase("play"));

    let start = see_imp(&ada);
    bo.hold("w");
    ada.until("Bo move up", |picture| {
        picture.find(MAGENTA, ARENA).filter(|now| now.y < start.y - 60.0)
    });
    bo.release("w");
    let kill = hunt_bo(&mut ada);
    assert_eq!((&kill["killer"], &kill["victim"]), (&json!("Ada"), &json!("Bo")));
    assert_eq!(bo.game.wait_for(json!({"event": "kill", "victim": "Bo"})), kill);

    let result = ada.game.wait_for(json!({"event": "result", "winner": "Ada"}));
    assert_eq!(bo.game.wait_for(json!({"event": "result"})), result);
    ada.see("that she has won", GOLD, (500.0..780.0, 20.0..80.0));
    // A vote in the first moment of the results is taken for a stray shot, so each tries until it shows.
    let second_card = (922.0..1242.0, 280.0..380.0);
    ada.until("her vote", |picture| {
        ada.click(vec2(1080.0, 330.0));
        picture.find(GOLD, second_card.clone())
    });
    bo.press("2");
    for window in [&mut ada, &mut bo] {
        window.game.wait_for(phase("lobby"));
        see_lobby(window);
        window.see("the map that was voted for", GREEN.1, MAP_THUMBNAIL);
    }

    // Close room, and then Quit in the main menu.
    ada.press("Escape Up Up Right Return");
    see_menu(&ada);
    ada.click(QUIT);
    assert!(ada.game.finish().success());
    bo.wait_for_log("the host closed the room");
    bo.see("why the room is gone", DANGER, (700.0..1140.0, 150.0..270.0));
}

fn share_a_ticket(desktop: &VirtualDesktop, host: &mut GameWindow<'_>, guest: &GameWindow<'_>) {
    see_menu(guest);
    guest.click(JOIN);
    guest.see("the Join button", ACCENT, (780.0..830.0, 450.0..480.0));

    see_menu(host);
    host.click(HOST);
    host.click(PRIVATE);
    let ticket = host.game.ticket();
    see_lobby(host);
    host.click(vec2(1138.0, 48.0));
    host.see("that it is copied", GOOD, (616.0..1008.0, 18.0..78.0));
    assert_eq!(desktop.clipboard(), ticket);
    guest.press("ctrl+v Return");
}

/// Fires at Bo until he is hit.
fn hunt_bo(drone_shooter: &mut GameWindow<'_>) -> Value {
    let kill = poll(|| {
        if let Some(orb) = drone_shooter.picture().find(MAGENTA, ARENA) {
            drone_shooter.click(orb);
        }
        let event = drone_shooter.game.next_event(Duration::from_millis(500));
        event.filter(|event| event["event"] == "kill" && event["victim"] == "Bo")
    });
    kill.expect("a shot hits Bo")
}
