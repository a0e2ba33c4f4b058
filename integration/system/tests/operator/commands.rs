//! Each command but those for bans, and the flags for a community's host.

use std::fs;

use bankshot_system_tests::in_process_player::InProcessPlayer;
use bankshot_system_tests::{desktop::poll, netlab::LabLan, process::GameProcess};
use serde_json::json;
use tempfile::tempdir;

use crate::host::{Outcome, admin, assert_sent_away, call, enter, host, join};

#[test]
fn the_operator_sees_tells_and_kicks_the_players_of_each_room() {
    let home = &tempdir().unwrap();
    let home = home.path();
    let (_host, tickets) = host::<3>(home, "--rooms 3 --bots 1 --motd Welcome");
    let mut first = enter(home, &tickets[0], "Ada");
    first.wait_for(json!({"event": "message", "text": "Welcome"}));
    let mut second = enter(&home.join("other"), &tickets[1], "Ada");

    let status = admin(home, "status").event();
    let [bot, ada] = &status["rooms"][0]["players"].as_array().unwrap()[..] else {
        panic!("{status}")
    };
    assert_eq!((&bot["state"], &bot["key"]), (&json!("bot"), &json!(null)));
    assert_eq!((&ada["name"], &ada["has_controls"]), (&json!("Ada"), &json!(true)));
    assert_eq!(status["rooms"][2]["ticket"], tickets[2]);
    let key = ada["key"].as_str().unwrap();
    let shown = Outcome::of(&mut call(home, "admin status --room 1")).stdout;
    assert!(shown.contains(&key[..12]) && !shown.contains("Room 2"), "{shown}");

    assert_eq!(admin(home, "say only you --room 2").event()["people"], 1);
    assert_eq!(admin(home, "say good night").event()["people"], 2);
    second.wait_for(json!({"event": "message", "text": "only you"}));
    assert_eq!(first.wait_for(json!({"event": "message"}))["text"], "good night");

    admin(home, &format!("say {}", "a".repeat(201))).assert_fails(1, "limit of 200 characters");
    admin(home, "kick Ada").assert_fails(1, "fits several: add --room");
    admin(home, "kick Ada --room 3").assert_fails(1, "no person in room 3");
    admin(home, "kick Ada --room 4").assert_fails(1, "there is no room 4");
    admin(home, "drain --room 1").assert_fails(1, "leave --room out");
    assert_eq!(admin(home, &format!("kick {key:.4}")).event()["room"], 1);
    assert_sent_away(first, "you were kicked");
    assert_eq!(admin(home, "kick Ada").event()["room"], 2);
    enter(home, &tickets[0], "Ada");
}

#[tokio::test]
async fn chat_is_printed_only_on_request() {
    let home = &tempdir().unwrap();
    let home = home.path();
    fs::write(home.join("host.toml"), "").unwrap();
    let (mut host, [ticket]) = host(home, "--config host.toml");
    let mut ada = InProcessPlayer::join(&ticket, "Ada").await;
    let mut bo = join(home, &ticket, "Bo", "");
    ada.until(|room| (room.members.len() == 2).then_some(())).await;
    for text in ["between us", "on the record"] {
        ada.client.chat(text, false);
        ada.until(|_| bo.next_event(Default::default()).filter(|it| it["text"] == text)).await;
        fs::write(home.join("host.toml"), "log-chat = true").unwrap();
        admin(home, "reload").event();
    }
    let chat = json!({"event": "chat", "player": "Ada", "text": "on the record", "team": false});
    assert_eq!(host.wait_for(json!({"event": "chat"})), chat);
}

#[test]
fn a_reload_changes_an_empty_room_at_once_and_a_busy_one_after_its_match() {
    let home = &tempdir().unwrap();
    let home = home.path();
    let config = home.join("host.toml");
    fs::write(&config, "rooms = 2\nbots = 1\nduration = 3600\ntarget = 0\nmap = 'foundry'")
        .unwrap();
    let (mut host, [ticket, other]) = host(home, "--config host.toml");
    let _ada = join(home, &ticket, "Ada", "--autopilot hard");
    host.wait_for(json!({"phase": "play"}));
    let maps = || {
        let status = admin(home, "status").event();
        [0, 1].map(|index| status["rooms"][index]["map"].as_str().unwrap().to_owned())
    };

    let map = include_str!("../../../../app/fixtures/0.1/map.toml");
    fs::create_dir_all(home.join("mine/maps")).unwrap();
    fs::write(home.join("mine/maps/yard.toml"), map).unwrap();
    fs::write(&config, "rooms = 3\nlocal = true\ncontent = 'mine'\nmap = 'yard'\nmotd = 'New map'")
        .unwrap();
    let reloaded =
        json!({"event": "reloaded", "waiting_rooms": [1], "needs_restart": ["local", "rooms"]});
    assert_eq!(admin(home, "reload").event(), reloaded);
    assert_eq!(maps(), ["foundry", "yard"]);
    enter(home, &other, "Bo").wait_for(json!({"event": "message", "text": "New map"}));

    admin(home, "kick Ada").event();
    host.wait_for(json!({"phase": "lobby", "room": 1}));
    assert!(poll(|| (maps() == ["yard", "yard"]).then_some(())).is_some());
}

#[test]
fn a_bad_file_is_reported_to_whoever_reloads_and_changes_nothing() {
    let home = &tempdir().unwrap();
    let home = home.path();
    let config = home.join("host.toml");
    fs::write(&config, "map = 'foundry'").unwrap();
    let _host = host::<1>(home, "--config host.toml");
    for (text, cause) in [
        ("map = 'cell'\nbost = 1", "host.toml:2:1"),
        ("map = 'nowhere'", "nowhere"),
        ("mode = 'duel'\nbots = 9", "at most 2 bots"),
        ("map = 'cell'\ncontent = 'gone'", "gone"),
    ] {
        fs::write(&config, text).unwrap();
        admin(home, "reload").assert_fails(1, cause);
    }
    fs::write(&config, "map = 'cell'").unwrap();
    fs::create_dir_all(home.join("packs/mine/maps")).unwrap();
    fs::write(home.join("packs/mine/maps/half.toml"), "size = [").unwrap();
    admin(home, "reload").assert_fails(1, "half.toml:1");
    fs::remove_file(&config).unwrap();
    admin(home, "reload").assert_fails(1, "nothing was changed");
    assert_eq!(admin(home, "status").event()["rooms"][0]["map"], "foundry");
}

#[test]
fn a_drain_lets_the_match_end_and_returns_once_the_host_has_exited() {
    let home = &tempdir().unwrap();
    let home = home.path();
    let (mut host, [ticket, other]) = host(home, "--rooms 2 --bots 1 --duration 5");
    let waiting = enter(home, &other, "Bo");
    let mut ada = join(home, &ticket, "Ada", "--autopilot hard");
    host.wait_for(json!({"phase": "countdown"}));

    let events = admin(home, "drain").events();
    assert_eq!(
        events,
        [json!({"event": "draining", "waiting_rooms": [1]}), json!({"event": "drained"})]
    );
    admin(home, "status").assert_fails(1, "no dedicated host runs");
    assert!(host.finish().success() && ada.finish().success(), "{}", host.log());
    let mut result = host.seen(json!({"event": "result"}))[0].clone();
    result.as_object_mut().unwrap().remove("room");
    assert_eq!(ada.seen(json!({"event": "result"})), [&result]);
    assert_sent_away(waiting, "the host closed the room");
}

#[test]
fn a_draining_host_is_listed_as_locked_takes_nobody_and_says_if_it_is_cut_short() {
    let lan = LabLan::isolated("loopback");
    let machine = lan.machine();
    let args = "host --headless --public --rooms 2 --bots 1 --duration 3600 --target 0";
    let mut host = machine.start(&Vec::from_iter(args.split(' ')));
    let ticket = host.ticket();
    let _ada = machine.start(&["join", &ticket, "--headless", "--autopilot", "hard"]);
    host.wait_for(json!({"phase": "countdown"}));

    let mut drain = machine.start(&["admin", "drain"]);
    drain.wait_for(json!({"event": "draining"}));
    assert_eq!(admin(machine.home(), "status").event()["draining"], true);
    assert_sent_away(machine.start(&["join", &ticket, "--headless"]), "takes nobody new");
    let rooms = poll(|| Some(machine.rooms(2)).filter(|rooms| !rooms.is_empty())).unwrap();
    assert!(rooms.len() == 1 && rooms[0]["is_locked"] == true, "{rooms:?}");

    host.signal("TERM");
    assert_eq!(drain.finish().code(), Some(1));
    assert!(drain.log().contains("before its matches had ended"), "{}", drain.log());
}

#[test]
fn an_idle_host_drains_at_once() {
    let home = tempdir().unwrap();
    let (mut host, [_]) = host(home.path(), "");
    let mut drain = GameProcess::spawn(&mut call(home.path(), "admin drain"));
    assert!(drain.finish().success() && host.finish().success(), "{}", drain.log());
    assert_eq!(drain.events[0]["waiting_rooms"], json!([]));
}

#[test]
fn the_flags_of_a_dedicated_host_are_checked() {
    let home = tempdir().unwrap();
    let long = format!("--headless --motd {}", "a".repeat(201));
    for (args, cause) in [
        ("--log-chat", "--log-chat is for a dedicated host"),
        ("--headless --metrics 9560", "like 127.0.0.1:9560"),
        (&long, "limit of 200 characters"),
    ] {
        Outcome::of(&mut call(home.path(), &format!("host {args}"))).assert_fails(2, cause);
    }
}
