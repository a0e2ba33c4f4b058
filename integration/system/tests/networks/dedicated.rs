//! `host --headless`, on loopback.

use std::{fs, path::Path, thread, time::Duration};

use bankshot_system_tests::process::{self, GameProcess};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{HOST, PLAY_ONCE, ready, text};

#[test]
fn rooms_are_apart_and_every_line_says_which_it_is_about() {
    let home = TempDir::new().unwrap();
    let code = format!("test {:012}", std::process::id());
    let config = home.path().join("host.toml");
    let settings = "rooms = 2\nbots = 1\nduration = 1\nrotation = ['pinwheel', 'foundry']";
    fs::write(&config, format!("{settings}\ncode = '{code}'")).unwrap();
    let mut host =
        GameProcess::start(home.path(), &[HOST, &["--config", config.to_str().unwrap()]].concat());
    let rooms = [ready(&mut host), ready(&mut host)];
    assert_eq!((&rooms[0]["room"], &rooms[1]["room"]), (&json!(1), &json!(2)));

    let _ada =
        GameProcess::start(home.path(), &[text(&rooms[0]["link"]), "--headless", "--name", "Ada"]);
    host.wait_for(json!({"event": "joined", "player": "Ada", "room": 1}));
    let _bo = GameProcess::start(
        home.path(),
        &[&["join", &code, "2", "--name", "Bo"], PLAY_ONCE].concat(),
    );
    let result = host.wait_for(json!({"event": "result"}));
    assert_eq!((&result["room"], text(&result["map"])), (&json!(2), "pinwheel"));
    assert!(!result.to_string().contains("Ada"));
}

#[test]
fn sigterm_closes_the_room_politely_and_a_restart_keeps_its_ticket() {
    let home = TempDir::new().unwrap();
    let mut host = GameProcess::start(home.path(), HOST);
    let before = ready(&mut host);
    let mut guest =
        GameProcess::start(home.path(), &["join", text(&before["ticket"]), "--headless"]);
    guest.wait_for(json!({"event": "joined"}));

    host.signal("TERM");
    assert!(host.finish().success() && guest.finish().success());
    assert!(guest.log().contains("the host closed the room"), "{}", guest.log());
    assert_eq!(ready(&mut GameProcess::start(home.path(), HOST)), before);
}

#[test]
fn an_empty_host_sleeps() {
    let home = TempDir::new().unwrap();
    let mut host =
        GameProcess::start(home.path(), &[HOST, &["--rooms", "4", "--bots", "3"]].concat());
    host.wait_for(json!({"event": "phase", "room": 4}));
    // Rooms are ticked on the main thread, and each tick would wake it.
    let wakings = || -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", host.id())).unwrap();
        let count = status.lines().find_map(|line| line.strip_prefix("voluntary_ctxt_switches:"));
        count.unwrap().trim().parse().unwrap()
    };
    let before = wakings();
    thread::sleep(Duration::from_secs(2));
    assert!(wakings() - before < 10);
}

#[test]
fn a_mistake_in_the_config_is_shown_with_its_line_and_fix() {
    let home = TempDir::new().unwrap();
    let config = home.path().join("host.toml");
    fs::write(&config, "headless = true\nrotaton = ['foundry']").unwrap();
    let output =
        process::command(home.path()).args(["host", "--config"]).arg(config).output().unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success());
    assert!(log.contains("host.toml:2:1") && log.contains("did you mean `rotation`?"), "{log}");
}

#[test]
fn a_key_that_release_0_1_stored_keeps_its_tickets_and_codes() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../app/fixtures/0.1/host");
    let home = TempDir::new().unwrap();
    fs::create_dir_all(home.path().join("keys/host")).unwrap();
    fs::copy(stored.join("player-1.key"), home.path().join("keys/host/player-1.key")).unwrap();
    let mut host = GameProcess::start(home.path(), &[HOST, &["--rooms", "2"]].concat());

    let printed = fs::read_to_string(stored.join("ready.jsonl")).unwrap();
    let rooms: Vec<Value> = printed.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    assert_eq!(rooms, [ready(&mut host), ready(&mut host)]);
    let _guests = [(0, "ticket"), (1, "code")].map(|(index, field)| {
        let guest =
            GameProcess::start(home.path(), &["join", text(&rooms[index][field]), "--headless"]);
        host.wait_for(json!({"event": "joined", "room": index + 1}));
        guest
    });
}
