//! A room outlasts its hosts, and their addresses.

use std::{thread::sleep, time::Duration};

use bankshot_system_tests::{
    netlab::LabLan,
    takeover::{MachineSource, RunningMatch, check_that_invites_outlive_three_hosts},
};
use serde_json::json;

use crate::{HOST, eventually, names, ready, text};

#[test]
fn on_loopback_the_first_ticket_and_code_outlive_three_hosts() {
    check_that_invites_outlive_three_hosts(MachineSource::local("loopback"));
}

#[test]
fn on_a_lan_the_first_ticket_and_code_outlive_three_hosts() {
    check_that_invites_outlive_three_hosts(MachineSource::local("lan"));
}

#[test]
fn sighup_and_sigterm_hand_a_room_on_and_its_old_host_comes_back_by_the_code() {
    let mut running =
        RunningMatch::start(MachineSource::local("loopback"), 3, "--duration 15 --code friday");
    running.host.signal("HUP");
    let successor = running.follow();
    assert!(running.host.finish().success());
    let mut second_host = running.take(&successor);
    if second_host.seen(json!({"event": "ready"})).is_empty() {
        ready(&mut second_host);
    }
    assert_eq!(second_host.seen(json!({"event": "ready"})), [&running.invite]);
    second_host.signal("TERM");
    assert_ne!(running.follow(), successor);
    assert!(second_host.finish().success());

    // It has the same key, and so is the same player.
    running.join(&successor, "code");
    let result = running.one_result();
    let players = result["players"].as_array().unwrap();
    assert!(players.len() == 4 && players.iter().all(|player| player["left"] == false), "{result}");
}

#[test]
fn a_listing_outlives_its_host_with_the_rooms_name() {
    let mut running =
        RunningMatch::start(MachineSource::local("lan"), 2, "--local --room-name Den");
    running.host.signal("KILL");
    running.follow();
    let neighbor = running.machines.next_machine();
    let rooms = eventually(|| Some(neighbor.rooms(2)).filter(|rooms| !rooms.is_empty()));
    assert_eq!(names(&rooms), ["Den"]);
    let _cy = neighbor.start(&["join", text(&rooms[0]["ticket"]), "--headless", "--name", "Cy"]);
    running.players[0].1.wait_for(json!({"event": "joined", "player": "Cy"}));
}

/// Both players finish their match, and are on the dedicated host for the next.
fn finish_and_come_back(mut running: RunningMatch<'_>) {
    running.one_result();
    running.host.events.clear();
    while running.host.seen(json!({"event": "joined"})).iter().all(|it| it["player"] != "Bo") {
        running.host.wait_for(json!({"event": "joined"}));
    }
    assert!(running.host.seen(json!({"event": "result"})).is_empty(), "it had a result of its own");
    assert_eq!(running.one_result(), running.host.wait_for(json!({"event": "result"})));
}

#[test]
fn a_dedicated_host_that_was_stopped_for_8_seconds_gives_way_and_gets_the_room_back() {
    let mut running = RunningMatch::start(MachineSource::local("loopback"), 2, "--duration 12");
    running.host.wait_for(json!({"phase": "play"}));
    running.host.signal("STOP");
    running.follow();
    sleep(Duration::from_secs(7));
    running.host.signal("CONT");
    finish_and_come_back(running);
}

#[test]
fn the_players_of_a_dedicated_host_that_is_killed_and_restarted_finish_and_come_back() {
    let mut running = RunningMatch::start(MachineSource::local("loopback"), 2, "--duration 8");
    running.host.signal("KILL");
    running.host.finish();
    let flags = ["--min-players", "2", "--duration", "2"];
    running.host = running.machines.machine(0).start(&[HOST, &flags].concat());
    running.follow();
    finish_and_come_back(running);
}

#[test]
fn on_a_lan_the_room_goes_on_when_its_host_or_its_successor_gets_a_new_address() {
    let mut running = RunningMatch::start(MachineSource::local("lan"), 2, "--duration 25");
    running.machines.machine(1).set_address(Some("192.168.0.101"));
    running.players[0].1.wait_for(json!({"event": "reconnected", "player": "Ada"}));
    running.host.signal("KILL");
    let (_, bo) = &mut running.players[1];
    let index =
        if bo.wait_for(json!({"event": "host-changed"}))["player"] == "Ada" { 1 } else { 2 };

    running.machines.machine(index).set_address(Some("192.168.0.102"));
    running.one_result();
    running.join("Cy", "ticket");
}

#[test]
fn a_host_that_starts_before_its_network_or_changes_its_address_is_still_found() {
    let lan = LabLan::isolated("lan");
    let (hosts, guests) = (lan.machine(), lan.machine());
    hosts.set_address(None);
    let mut host = hosts.start(HOST);
    let first = ready(&mut host);
    for (address, by, name) in [("192.168.0.101", "code", "Ada"), ("192.168.0.102", "ticket", "Bo")]
    {
        hosts.set_address(Some(address));
        assert_eq!(ready(&mut host)["code"], first["code"]);
        let mut guest = guests.start(&["join", text(&first[by]), "--headless", "--name", name]);
        host.wait_for(json!({"event": "joined", "player": name}));
        guest.signal("INT");
        guest.finish();
    }
}
