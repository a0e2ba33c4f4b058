//! `bankshot doctor` tells networks apart.

use bankshot_system_tests::{
    netlab::addresses::{PROXY_IP, PROXY_URL},
    process::GameProcess,
};
use serde_json::json;

use crate::{text, with_internet};

/// So that no window opens.
const NO_DISPLAY: (&str, &str) = ("DISPLAY", "");

/// Those of the relay, the name server and UDP.
#[track_caller]
fn states(mut doctor: GameProcess) -> [String; 3] {
    ["relay", "name-server", "udp"].map(|check| {
        let line = doctor.wait_for(json!({"check": check}));
        assert!(!line.to_string().contains(PROXY_IP), "{line}");
        text(&line["state"]).to_owned()
    })
}

#[test]
fn doctor_tells_a_sound_network_from_one_with_no_udp_and_one_that_needs_its_proxy() {
    with_internet(|internet| {
        let [home, school, office] = [(); 3].map(|()| internet.home());
        school.block("udp dport != 53");
        office.block(&format!("oifname uplink ip daddr != {PROXY_IP}"));
        office.block("ip protocol udp");
        let machines = [&home, &school, &office, &office].map(|place| place.machine());
        let [sound, no_udp, shut_in] =
            [0, 1, 2].map(|index| machines[index].start_with(&[NO_DISPLAY], &["doctor"]));
        let proxied =
            machines[3].start_with(&[NO_DISPLAY, ("HTTPS_PROXY", PROXY_URL)], &["doctor"]);

        assert_eq!(states(sound), ["ok", "ok", "ok"]);
        assert_eq!(states(no_udp), ["ok", "ok", "warning"]);
        assert_eq!(states(shut_in)[..2], ["problem", "warning"]);
        assert_eq!(states(proxied), ["ok", "ok", "warning"]);
    });
}
