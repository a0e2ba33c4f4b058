//! A match takes the best path that there is.

use std::time::Duration;

use bankshot_system_tests::{
    netlab::addresses::{PROXY_IP, PROXY_URL},
    takeover::{MachineSource, check_that_invites_outlive_three_hosts},
};
use serde_json::json;

use crate::{HOST, PLAY_ONCE, alone_with_internet, ready, text, with_internet};

/// A few seconds of play take this many, and hole punching alone far fewer.
const PACKETS_OF_PLAY: u64 = 100;

#[test]
fn a_match_goes_on_over_the_relay_when_its_direct_path_is_cut() {
    alone_with_internet(|internet| {
        let (adas, bos) = (internet.home(), internet.home());
        let (hosts, guests) = (adas.machine(), bos.machine());
        let room = ["--bots", "1", "--duration", "8", "--target", "0", "--matches", "1"];
        let mut host = hosts.start(&[HOST, &room].concat());
        let mut guest = guests.start(&[&["join", &host.ticket()], PLAY_ONCE].concat());
        guest.wait_for(json!({"event": "phase", "phase": "play"}));
        while bos.direct_packets() < PACKETS_OF_PLAY {
            guest.next_event(Duration::from_millis(100));
            assert!(guest.is_running(), "the path never went direct");
        }
        assert!(guest.seen(json!({"event": "result"})).is_empty());
        bos.block_direct_udp();

        assert_eq!(
            guest.wait_for(json!({"event": "result"})),
            host.wait_for(json!({"event": "result"}))
        );
        assert!(host.seen(json!({"event": "disconnected"})).is_empty(), "{:?}", host.events);
        assert!(!guest.log().contains("Reconnecting"), "{}", guest.log());
    });
}

#[test]
fn behind_nats_the_first_ticket_and_code_outlive_three_hosts() {
    with_internet(|internet| {
        check_that_invites_outlive_three_hosts(MachineSource::behind_nats(internet))
    });
}

#[test]
fn a_player_with_no_udp_plays_and_hosts_through_an_http_proxy() {
    with_internet(|internet| {
        let (home, office) = (internet.home(), internet.home());
        let (at_home, at_work) = (home.machine(), office.machine());
        office.block(&format!("oifname uplink ip daddr != {PROXY_IP}"));
        office.block("ip protocol udp");
        let proxy = [("HTTPS_PROXY", PROXY_URL)];

        let room = [HOST, &["--bots", "1", "--duration", "2", "--matches", "1"]].concat();
        for ((hosts, hosts_proxy), (guests, guests_proxy)) in [
            ((&at_home, &[][..]), (&at_work, &proxy[..])),
            ((&at_work, &proxy[..]), (&at_home, &[][..])),
        ] {
            let mut host = hosts.start_with(hosts_proxy, &room);
            let invite = ready(&mut host);
            let join = [&["join", text(&invite["code"])], PLAY_ONCE].concat();
            let mut guest = guests.start_with(guests_proxy, &join);
            let result = guest.wait_for(json!({"event": "result"}));
            assert_eq!(result, host.wait_for(json!({"event": "result"})));
        }
        assert_eq!(office.direct_packets(), 0);
    });
}
