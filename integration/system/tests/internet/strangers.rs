//! Strangers find each other, and learn no address.

use std::{net::Ipv4Addr, thread, time::Duration};

use bankshot_link::Ticket;
use bankshot_system_tests::{
    netlab::{LabLan, LabMachine},
    process::GameProcess,
};
use serde_json::{Value, json};

use crate::{HOST, joined, ready, text, with_internet};

/// iroh then logs each address that it is told of, or tries.
const NOSY: &[(&str, &str)] = &[("BANKSHOT_LOG", "iroh=debug")];
/// Time for hole punching to begin and to be repeated, if it ever does.
const PUNCHING: Duration = Duration::from_secs(6);

fn quick(machine: &LabMachine, name: &str) -> GameProcess {
    machine.start(&["quick", "--headless", "--name", name])
}

/// A stranger who allows direct paths, and so tries every address that comes their way.
fn nosy(machine: &LabMachine, args: &[&str]) -> GameProcess {
    machine.start_with(NOSY, &[args, &["--direct"]].concat())
}

fn listing(machine: &LabMachine) -> Value {
    (0..10).find_map(|_| machine.rooms(3).pop()).expect("a room is listed")
}

fn names_an_address(ticket: &Value, home: &LabLan) -> bool {
    let bytes = Ticket::find(text(ticket)).unwrap().to_bytes();
    let addresses = home.addresses().into_iter().map(|ip| ip.parse::<Ipv4Addr>().unwrap());
    addresses.map(|ip| ip.octets()).any(|ip| bytes.windows(4).any(|window| window == ip))
}

/// Whether a packet has passed between the two homes, or the stranger has heard of an address.
fn has_leaked(players: &LabLan, strangers: &LabLan, stranger: &GameProcess) -> bool {
    let log = stranger.log();
    assert!(log.contains("iroh"), "the stranger logs nothing");
    players.packets_to_other_homes() + strangers.packets_to_other_homes() > 0
        || players.addresses().iter().any(|address| log.contains(address))
}

#[test]
fn two_strangers_who_press_quick_match_a_second_apart_end_in_one_room() {
    // Those of two regions are at two relays.
    for regions in [["europe", "europe"], ["us-west", "asia"]] {
        with_internet(|internet| {
            let homes = [internet.home(), internet.home()];
            let machines = homes.each_ref().map(LabLan::machine);
            let mut games = [0, 1].map(|index| {
                thread::sleep(Duration::from_secs(index as u64));
                let (name, region) = (["Ada", "Bo"][index], regions[index]);
                machines[index].start(&["quick", "--headless", "--name", name, "--region", region])
            });
            joined(&mut games[0], "Bo");
            joined(&mut games[1], "Ada");

            thread::sleep(PUNCHING);
            assert!(games.iter_mut().all(GameProcess::is_running));
            let rooms = internet.home().machine().rooms(5);
            assert!(rooms.len() == 1 && rooms[0]["people"] == 2, "{rooms:?}");
            assert_eq!(homes.each_ref().map(LabLan::packets_to_other_homes), [0, 0]);
        });
    }
}

#[test]
fn a_stranger_who_joins_learns_no_address_of_a_quick_match_host() {
    with_internet(|internet| {
        let (adas, eves) = (internet.home(), internet.home());
        let (adas_machine, eves_machine) = (adas.machine(), eves.machine());
        let mut ada = quick(&adas_machine, "Ada");
        let invite = ready(&mut ada);
        let room = listing(&eves_machine);
        assert!(names_an_address(&invite["ticket"], &adas), "her friends' invite has them");
        assert!(!names_an_address(&room["ticket"], &adas));

        let eve = nosy(&eves_machine, &["quick", "--headless", "--name", "Eve"]);
        joined(&mut ada, "Eve");
        thread::sleep(PUNCHING);
        assert!(!has_leaked(&adas, &eves, &eve));
    });
}

#[test]
fn a_stranger_who_hosts_learns_no_address_of_those_who_browse_join_or_take_over() {
    with_internet(|internet| {
        let (adas, eves) = (internet.home(), internet.home());
        let (adas_machine, eves_machine) = (adas.machine(), eves.machine());
        let mut host = nosy(&eves_machine, &[HOST, &["--public"]].concat());
        ready(&mut host);
        let room = listing(&adas_machine);
        assert!(names_an_address(&room["ticket"], &eves), "the bait is there");
        let mut ada = quick(&adas_machine, "Ada");
        joined(&mut host, "Ada");
        thread::sleep(PUNCHING);

        let mut eve =
            nosy(&eves_machine, &["join", text(&room["ticket"]), "--headless", "--name", "Eve"]);
        joined(&mut ada, "Eve");
        thread::sleep(Duration::from_secs(2));
        host.signal("INT");
        // Whichever of them takes over, the other is sent its address and dials it.
        let successor = eve.wait_for(json!({"event": "host-changed"}));
        ada.wait_for(successor.clone());
        if successor["player"] == "Ada" {
            assert!(!names_an_address(&ready(&mut ada)["ticket"], &adas));
        }
        thread::sleep(PUNCHING);
        assert!(!has_leaked(&adas, &eves, &host) && !has_leaked(&adas, &eves, &eve));
    });
}

#[test]
fn a_friend_who_inherits_a_public_room_stays_hidden_from_its_strangers() {
    with_internet(|internet| {
        let [hosts, adas, eves] = [(); 3].map(|()| internet.home());
        let [hosts_machine, adas_machine, eves_machine] =
            [&hosts, &adas, &eves].map(LabLan::machine);
        let mut host = hosts_machine.start(&[HOST, &["--public"]].concat());
        let mut ada = adas_machine.start(&["join", &host.ticket(), "--headless", "--name", "Ada"]);
        joined(&mut host, "Ada");
        let room = listing(&eves_machine);
        let mut eve =
            nosy(&eves_machine, &["join", text(&room["ticket"]), "--headless", "--name", "Eve"]);
        joined(&mut ada, "Eve");
        thread::sleep(Duration::from_secs(2));

        host.signal("INT");
        eve.wait_for(json!({"event": "host-changed", "player": "Ada"}));
        assert!(!names_an_address(&ready(&mut ada)["ticket"], &adas));
        thread::sleep(PUNCHING);
        let log = eve.log();
        assert!(adas.addresses().iter().all(|address| !log.contains(address)));
        assert_eq!((eves.packets_to_other_homes(), eves.direct_packets()), (0, 0));
    });
}

/// This also shows that the tests above could fail.
#[test]
fn strangers_who_both_allow_it_have_a_direct_path() {
    with_internet(|internet| {
        let (adas, eves) = (internet.home(), internet.home());
        let (adas_machine, eves_machine) = (adas.machine(), eves.machine());
        let mut host = nosy(&eves_machine, &[HOST, &["--public"]].concat());
        ready(&mut host);
        listing(&adas_machine);
        let _ada = adas_machine.start(&["quick", "--headless", "--name", "Ada", "--direct"]);
        joined(&mut host, "Ada");
        thread::sleep(PUNCHING);
        assert!(adas.direct_packets() > 0 && adas.packets_to_other_homes() > 0);
        assert!(host.log().contains(&adas.addresses()[0]));
    });
}
