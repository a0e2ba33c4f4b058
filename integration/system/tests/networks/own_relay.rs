//! Players who are each behind a NAT of their own, with a relay of their choice between them.

use bankshot_system_tests::netlab::{LabInternet, LabLan, LabMachine};
use serde_json::json;

use crate::{HOST, PLAY_ONCE, eventually, names, ready, text};

/// A match takes several times this many, and hole punching alone far fewer.
const PACKETS_OF_PLAY: u64 = 60;

fn internet() -> LabInternet {
    LabInternet::with_own_relay(env!("CARGO_BIN_EXE_netlab-servers"))
}

/// Ada hosts and plays in one home, and Bo joins from another with one field of her `ready` event.
fn play_a_match(adas: &LabLan, bos: &LabLan, invite: &str) {
    let (adas, bos) = (adas.machine(), bos.machine());
    let room = ["--private", "--min-players", "2", "--duration", "3", "--matches", "1"];
    let mut host = adas.start(&[HOST, &room].concat());
    let invite = ready(&mut host)[invite].clone();
    let mut players = [(&adas, "Ada"), (&bos, "Bo")].map(|(machine, name)| {
        machine.start(&[&["join", text(&invite), "--name", name], PLAY_ONCE].concat())
    });

    for player in &mut players {
        let result = player.wait_for(json!({"event": "result"}));
        assert_eq!(result["players"].as_array().unwrap().len(), 2);
        assert!(player.finish().success(), "{}", player.log());
    }
    let result = host.wait_for(json!({"event": "result"}));
    assert!(players.iter().all(|player| player.events.contains(&result)));
}

#[test]
fn a_ticket_alone_is_enough_and_the_path_goes_direct() {
    let internet = internet();
    let (adas, bos) = (internet.home(), internet.home());
    play_a_match(&adas, &bos, "ticket");
    assert!(adas.direct_packets() > PACKETS_OF_PLAY && bos.direct_packets() > PACKETS_OF_PLAY);
}

#[test]
fn a_code_alone_is_enough_and_the_path_goes_direct() {
    let internet = internet();
    let (adas, bos) = (internet.home(), internet.home());
    play_a_match(&adas, &bos, "code");
    assert!(adas.direct_packets() > PACKETS_OF_PLAY && bos.direct_packets() > PACKETS_OF_PLAY);
}

#[test]
fn with_udp_blocked_the_match_goes_through_the_relay() {
    let internet = internet();
    let (adas, bos) = (internet.home(), internet.home());
    bos.block_direct_udp();
    play_a_match(&adas, &bos, "code");
    assert_eq!((adas.direct_packets(), bos.direct_packets()), (0, 0));
}

#[test]
fn public_rooms_are_listed_on_another_network_and_outlive_the_first_host() {
    let internet = internet();
    let homes = [(); 3].map(|()| internet.home());
    let [first, second, browser] = homes.each_ref().map(LabLan::machine);
    let sees = |browser: &LabMachine, expected: &[&str]| {
        eventually(|| Some(browser.rooms(3)).filter(|rooms| names(rooms) == expected))
    };
    let _not_public = second.start(&[HOST, &["--local", "--room-name", "Family"]].concat());
    let mut alpha = first.start(&[HOST, &["--public", "--room-name", "Alpha"]].concat());
    ready(&mut alpha);
    sees(&homes[2].machine(), &["Alpha"]);
    let mut beta = second.start(&[HOST, &["--public", "--room-name", "Beta"]].concat());

    let rooms = sees(&browser, &["Alpha", "Beta"]);
    assert_eq!(rooms[1]["local"], false);
    let _guest = browser.start(&["join", text(&rooms[1]["ticket"]), "--headless", "--name", "Bo"]);
    beta.wait_for(json!({"event": "joined", "player": "Bo"}));

    drop(alpha);
    // A newcomer has no recent hosts to go by, so it needs someone to keep the meeting place.
    assert_eq!(sees(&homes[2].machine(), &["Beta"])[0]["people"], 1);
}

#[test]
fn with_your_own_relay_no_other_server_is_contacted() {
    let internet = internet();
    let home = internet.home();
    let machine = home.machine();
    let strays = machine
        .watch_output("ip daddr != { 203.0.113.0/24, 192.168.0.0/16, 127.0.0.0/8, 224.0.0.0/24 }");
    let _host = machine.start(&[HOST, &["--public"]].concat());
    eventually(|| machine.rooms(3).pop());
    assert_eq!(strays(), 0);
}
