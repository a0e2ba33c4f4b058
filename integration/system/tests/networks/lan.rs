//! A network with no way to the internet.

use bankshot_system_tests::{
    netlab::{LabInternet, LabLan},
    process::GameProcess,
};
use serde_json::{Value, json};

use crate::{HOST, PLAY_ONCE, eventually, names, ready, text};

#[test]
fn a_local_room_is_listed_within_three_seconds_and_a_default_one_only_answers_its_code() {
    // The default network must work here too, though all its servers are out of reach.
    for network in ["lan", "internet"] {
        let lan = LabLan::isolated(network);
        let (hosts, guests) = (lan.machine(), lan.machine());
        let flags = ["--local", "--room-name", "Den", "--map", "foundry"];
        let (mut open, mut private) = (hosts.start(&[HOST, &flags].concat()), hosts.start(HOST));
        let code = ready(&mut private)["code"].clone();
        open.wait_for(json!({"event": "phase"}));

        let rooms = guests.rooms(3);
        assert_eq!(names(&rooms), ["Den"], "on {network}");
        let expected = json!({
            "mode": "deathmatch", "map": "foundry", "people": 0, "seats": 16, "phase": "lobby",
            "local": true,
        });
        for (field, value) in expected.as_object().unwrap() {
            assert_eq!(&rooms[0][field], value, "{field}");
        }
        let _ada =
            guests.start(&["join", text(&rooms[0]["ticket"]), "--headless", "--name", "Ada"]);
        open.wait_for(json!({"event": "joined", "player": "Ada"}));

        let mut guest = guests.start(&["join", text(&code), "--headless", "--name", "Bo"]);
        guest.wait_for(json!({"event": "joined", "player": "Bo"}));
        private.wait_for(json!({"event": "joined", "player": "Bo"}));
    }
}

#[test]
fn a_neighbor_can_neither_list_nor_enter_a_default_room_even_with_its_old_listing() {
    let lan = LabLan::isolated("lan");
    let (hosts, neighbors) = (lan.machine(), lan.machine());
    let mut listed = hosts.start(&[HOST, &["--local"]].concat());
    let invite = listed.ticket();
    let listing = eventually(|| neighbors.rooms(2).pop());
    drop(listed);

    let mut host = hosts.start(HOST);
    host.wait_for(json!({"event": "phase"}));
    assert_eq!(neighbors.rooms(3), [] as [Value; 0]);
    let mut intruder = neighbors.start(&["join", text(&listing["ticket"]), "--headless"]);
    assert_eq!(intruder.finish().code(), Some(1));
    assert!(intruder.log().contains("no longer listed"), "{}", intruder.log());
    ready(&mut neighbors.start(&["quick", "--headless"]));

    let _friend = neighbors.start(&["join", &invite, "--headless", "--name", "Bo"]);
    assert_eq!(host.wait_for(json!({"event": "joined"}))["player"], "Bo");
}

#[test]
fn neighbors_take_a_public_room_over_with_no_way_to_a_relay() {
    let lan = LabLan::isolated("internet");
    let [hosts, adas, bos] = [(); 3].map(|()| lan.machine());
    let mut host = hosts.start(&[HOST, &["--public"]].concat());
    host.wait_for(json!({"event": "phase"}));
    let listing = eventually(|| adas.rooms(2).pop());
    let mut players = [(&adas, "Ada"), (&bos, "Bo")].map(|(machine, name)| {
        let player =
            machine.start(&["join", text(&listing["ticket"]), "--headless", "--name", name]);
        host.wait_for(json!({"event": "joined", "player": name}));
        player
    });
    players[1].wait_for(json!({"event": "joined", "player": "Bo"}));

    host.signal("INT");
    let [ada, bo] = players.each_mut().map(|it| it.wait_for(json!({"event": "host-changed"})));
    assert_eq!(ada, bo);
}

#[test]
fn quick_match_picks_the_fullest_of_three_that_has_space() {
    let lan = LabLan::isolated("lan");
    let (mut hosts, mut crowd) = (Vec::new(), Vec::new());
    let machines = [(); 5].map(|()| lan.machine());
    let rooms = [("deathmatch", 0), ("deathmatch", 2), ("deathmatch", 1), ("duel", 2)];
    for (machine, (mode, people)) in machines.iter().zip(rooms) {
        let mut host = machine.start(&[HOST, &["--local", "--mode", mode]].concat());
        let ticket = host.ticket();
        for _ in 0..people {
            crowd.push(machine.start(&["join", &ticket, "--headless"]));
            host.wait_for(json!({"event": "joined"}));
        }
        hosts.push(host);
    }

    let mut quick = machines[4].start(&["quick", "--headless", "--name", "Quick"]);
    quick.wait_for(json!({"event": "joined", "player": "Quick"}));
    assert!(quick.seen(json!({"event": "ready"})).is_empty(), "it hosted");
    hosts[1].wait_for(json!({"event": "joined", "player": "Quick"}));
}

#[test]
fn quick_match_hosts_when_there_is_no_room_and_the_next_player_finds_it() {
    let lan = LabLan::isolated("lan");
    let (adas, bos) = (lan.machine(), lan.machine());
    let mut ada = adas.start(&["quick", "--headless", "--name", "Ada", "--duration", "1"]);
    ready(&mut ada);
    let _bo = bos.start(&[&["quick", "--name", "Bo"], PLAY_ONCE].concat());
    ada.wait_for(json!({"event": "joined", "player": "Bo"}));
    assert_eq!(names(&bos.rooms(3)), ["Ada's room"]);
}

#[test]
fn lan_and_loopback_send_nothing_beyond_them_even_when_they_could() {
    let internet = LabInternet::with_own_relay(env!("CARGO_BIN_EXE_netlab-servers"));
    let home = internet.home();
    for (network, beyond) in [
        ("lan", "ip daddr != { 192.168.0.0/16, 127.0.0.0/8, 224.0.0.0/24 }"),
        ("loopback", "oifname != lo meta l4proto { tcp, udp, igmp }"),
    ] {
        let machine = home.machine();
        let strays = machine.watch_output(beyond);
        let start = |args: &[&str]| {
            GameProcess::spawn(machine.command().args(args).args(["--network", network]))
        };
        let mut host = start(&[HOST, &["--public"]].concat());
        let _guest = start(&["join", text(&ready(&mut host)["code"]), "--headless"]);
        host.wait_for(json!({"event": "joined"}));
        eventually(|| {
            let mut browser = start(&["rooms"]);
            browser.finish();
            browser.events.pop()
        });
        assert_eq!(strays(), 0, "on {network}");
    }
}
