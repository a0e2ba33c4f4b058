//! Finding a room, talking in it, keeping order, and outliving its host.

use bankshot_system_tests::{
    desktop::{GameWindow, VirtualDesktop},
    process::GameProcess,
};
use glam::vec2;
use serde_json::json;

use crate::screen_checks::*;

/// Ada in her own lobby, and Bo, who has joined it with no window.
fn ada_and_bo(desktop: &VirtualDesktop) -> (GameWindow<'_>, GameProcess) {
    let mut ada = desktop.open("ada", &["host", "--name", "Ada", "--duration", "3600"]);
    let ticket = ada.game.ticket();
    let join = ["join", &ticket, "--headless", "--name", "Bo"];
    let mut bo = GameProcess::start(&desktop.path("bo"), &join);
    for game in [&mut ada.game, &mut bo] {
        game.wait_for(json!({"event": "joined", "player": "Bo"}));
    }
    see_lobby(&ada);
    (ada, bo)
}

#[test]
fn chat_typed_in_the_lobby_and_in_play_reaches_the_others() {
    let desktop = VirtualDesktop::start();
    let (mut ada, mut bo) = ada_and_bo(&desktop);
    let said = |text| json!({"event": "chat", "player": "Ada", "text": text, "team": false});
    // Outside the field, each of these letters is a shortcut.
    ada.press("t c r i b Return");
    assert_eq!(bo.wait_for(json!({"event": "chat"})), said("crib"));

    // From Ready to Start now.
    ada.press("Escape Left Return");
    ada.game.wait_for(phase("play"));
    ada.press("Return n o Escape Return g o space g o Return");
    assert_eq!(bo.wait_for(json!({"event": "chat"})), said("go go"));
}

#[test]
fn the_leader_kicks_someone_from_their_menu() {
    let desktop = VirtualDesktop::start();
    let (mut ada, mut bo) = ada_and_bo(&desktop);
    // People, Bo, and past Mute to Kick.
    ada.press("p Return Down Return");
    ada.game.wait_for(json!({"event": "left", "player": "Bo"}));
    bo.finish();
    assert!(bo.log().contains("you were kicked"), "{}", bo.log());
}

#[test]
fn the_leader_clicks_lock_mute_and_ban() {
    let desktop = VirtualDesktop::start();
    let (ada, mut bo) = ada_and_bo(&desktop);
    let ticket = ada.game.seen(json!({"event": "ready"}))[0]["ticket"].as_str().unwrap().to_owned();
    let refusal = |home: &str| {
        let mut game = GameProcess::start(&desktop.path(home), &["join", &ticket, "--headless"]);
        game.finish();
        game.log()
    };
    ada.click(vec2(260.0, 113.0));
    ada.see("Lock switched on", ACCENT, (300.0..326.0, 106.0..120.0));
    assert!(refusal("cleo").contains("the room is locked"));

    let (bos_row, mute, ban) = (vec2(300.0, 208.0), vec2(640.0, 330.0), vec2(820.0, 425.0));
    ada.click(bos_row);
    ada.click(mute);
    ada.see("Mute switched on", ACCENT, (960.0..982.0, 322.0..340.0));
    ada.click(ban);
    // From Cancel.
    ada.press("Left Return");
    bo.finish();
    assert!(bo.log().contains("you were banned"), "{}", bo.log());
    assert!(refusal("bo").contains("you are banned"));
}

#[test]
fn a_window_inherits_the_room_and_gives_out_its_first_ticket() {
    let desktop = VirtualDesktop::start();
    let mut host =
        GameProcess::start(&desktop.path("host"), &["host", "--headless", "--bots", "1"]);
    let first_ticket = host.ticket();
    let mut ada = desktop.open("ada", &["join", &first_ticket, "--name", "Ada"]);
    see_lobby(&ada);
    ada.press("r");
    ada.game.wait_for(phase("play"));

    host.signal("INT");
    let (changed, ready) = (json!({"event": "host-changed"}), json!({"event": "ready"}));
    // The two come in either order.
    ada.game.wait_for(changed.clone());
    if ada.game.seen(ready.clone()).is_empty() {
        ada.game.wait_for(ready.clone());
    }
    assert_eq!(ada.game.seen(changed)[0]["player"], "Ada");
    assert_eq!(ada.game.seen(ready)[0]["ticket"], first_ticket);

    // The pause menu, past Settings, Scores, Share and People to Invite, and Copy ticket.
    ada.press("Escape Down Down Down Down Down Return");
    ada.until("the ticket on the clipboard", |_| {
        ada.press("c");
        (desktop.clipboard() == first_ticket).then_some(())
    });
}

#[test]
fn quick_match_hosts_when_it_finds_no_room() {
    let desktop = VirtualDesktop::start();
    let mut window = desktop.open("home", &[]);
    see_menu(&window);
    window.click(QUICK_MATCH);
    let join = ["join", &window.game.ticket(), "--headless", "--name", "Bo"];
    let _bo = GameProcess::start(&desktop.path("bo"), &join);
    window.game.wait_for(json!({"event": "joined", "player": "Bo"}));
    see_lobby(&window);
}
