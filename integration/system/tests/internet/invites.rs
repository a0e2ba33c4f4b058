//! An invite is live: it gains its relay whenever that comes.

use std::{fs, thread, time::Duration};

use bankshot_link::Ticket;
use bankshot_system_tests::netlab::addresses::SERVERS;
use serde_json::{Value, json};

use crate::{HOST, joined, ready, text, with_internet};

const SITE: &[&str] = &["--site", "https://bankshot.example/"];

fn has_relay(ready: &Value) -> bool {
    Ticket::find(text(&ready["ticket"])).unwrap().relay().is_some()
}

#[test]
fn a_host_whose_relay_takes_five_seconds_has_an_invite_and_a_web_link_that_work() {
    with_internet(|internet| {
        let (adas, bos) = (internet.home(), internet.home());
        let (hosts, guests) = (adas.machine(), bos.machine());
        adas.block(&format!("ip daddr {SERVERS}"));
        let mut host = hosts.start(&[HOST, SITE].concat());
        thread::sleep(Duration::from_secs(5));
        adas.unblock();
        let invite = ready(&mut host);
        assert!(has_relay(&invite) && host.events.len() == 1, "{:?}", host.events);

        // A browser has no UDP.
        bos.block("ip protocol udp");
        let _guests = ["web_link", "ticket", "code"].map(|field| {
            let guest =
                guests.start(&["join", text(&invite[field]), "--headless", "--name", field]);
            joined(&mut host, field);
            guest
        });
    });
}

#[test]
fn a_host_with_no_relay_is_told_so_and_prints_its_invite_again_when_one_comes() {
    with_internet(|internet| {
        let (adas, bos) = (internet.home(), internet.home());
        let (hosts, guests) = (adas.machine(), bos.machine());
        let file = hosts.home().join("ticket");
        adas.block(&format!("ip daddr {SERVERS}"));
        let flags = ["--ticket-file", file.to_str().unwrap()];
        let mut host = hosts.start(&[HOST, SITE, &flags].concat());
        let first = ready(&mut host);
        assert!(!has_relay(&first) && first["web_link"].is_null());
        host.wait_for(json!({"event": "phase"}));
        assert!(host.log().contains("friends elsewhere cannot reach the room"), "{}", host.log());

        adas.unblock();
        let second = std::iter::repeat_with(|| ready(&mut host)).find(has_relay).unwrap();
        assert_eq!(second["code"], first["code"]);
        assert!(text(&second["web_link"]).ends_with(text(&second["ticket"])));
        assert!(Ticket::find(&fs::read_to_string(&file).unwrap()).unwrap().relay().is_some());

        let by_code = ["join", text(&first["code"]), "--headless", "--name", "Bo"];
        let _bo = guests.start(&by_code);
        joined(&mut host, "Bo");
        assert!(host.log().contains("Friends elsewhere can reach the room"), "{}", host.log());
    });
}

#[test]
fn someone_who_is_offline_is_told_that_rather_than_that_there_is_no_room() {
    with_internet(|internet| {
        let home = internet.home();
        let machine = home.machine();
        home.block(&format!("ip daddr {SERVERS}"));
        let mut guest = machine.start(&["join", "friday", "--headless"]);
        let mut browser = machine.start(&["rooms"]);
        assert!(!guest.finish().success() && browser.finish().success());
        assert!(guest.log().contains("you may be offline"), "{}", guest.log());
        assert!(browser.log().contains("No relay has answered"), "{}", browser.log());
    });
}

#[test]
fn a_ticket_from_before_a_move_to_another_relay_works_through_the_name_server() {
    with_internet(|internet| {
        let (hosts, guests) = (internet.home(), internet.home());
        let (hosts, guests) = (hosts.machine(), guests.machine());
        let old = ready(&mut hosts.start(&[HOST, &["--region", "asia"]].concat()));
        let mut host = hosts.start(&[HOST, &["--region", "europe", "--port", "4000"]].concat());
        let new = ready(&mut host);
        let relay = |ready: &Value| Ticket::find(text(&ready["ticket"])).unwrap().relay().cloned();
        assert_ne!(relay(&old), relay(&new));

        let args = ["join", text(&old["ticket"]), "--headless", "--name", "Bo", "--region", "asia"];
        let _guest = guests.start(&args);
        joined(&mut host, "Bo");
    });
}
