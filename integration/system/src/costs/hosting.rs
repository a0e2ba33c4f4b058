//! A dedicated host's processor time, memory and bytes.

use std::{
    collections::BTreeMap,
    thread,
    time::{Duration, Instant},
};

use bankshot_content::TICKS_PER_SECOND;
use serde_json::json;
use tempfile::tempdir;

use super::usage::{cpu_ms_per_second, resident_mib};
use crate::{
    netlab::{LabLan, NetworkNamespace, TetheredProcess, delay_line::OUTLET},
    process::{self, GameProcess, TIMEOUT},
};

const PLAYERS: usize = 8;
const PORT: u16 = 27_560;
const INLET: u16 = 27_561;
/// Long enough for the threads that hashed the room's code to have gone.
const WARM_UP: Duration = Duration::from_secs(12);
const SPAN: Duration = Duration::from_secs(30);
pub(super) const ENDLESS_HOST: &str = "host --headless --target 0 --duration 3600";

pub(super) fn eight_players() {
    for round_trip_ms in [0, 60] {
        let lab = NetworkNamespace::outermost();
        let home = tempdir().unwrap();
        let start = |args: &str| {
            let mut command = lab.command(process::binary());
            command.env("BANKSHOT_HOME", home.path()).args(args.split(' '));
            GameProcess::spawn(command.args(["--network", "loopback"]))
        };
        let _line = (round_trip_ms > 0).then(|| delay(&lab, round_trip_ms / 2));
        lab.run(&format!(
            "nft -f - <<END
             table ip scales {{
                 counter down {{}}
                 counter up {{}}
                 chain out {{
                     type filter hook output priority 100
                     udp sport {PORT} counter name down
                     udp dport {PORT} counter name up
                 }}
             }}\nEND"
        ));
        let mut host = start(&format!("{ENDLESS_HOST} --port {PORT} --min-players {PLAYERS}"));
        let join = format!("join {} --headless --autopilot normal", host.ticket());
        let _players = [(); PLAYERS].map(|()| start(&join));
        host.wait_for(json!({"event": "phase", "phase": "play"}));
        thread::sleep(WARM_UP);

        let bytes = || ["down", "up"].map(|way| lab.counter(&format!("ip scales {way}"), "bytes"));
        let before = bytes();
        let began = Instant::now();
        let cpu = cpu_ms_per_second(host.id(), SPAN);
        let after = bytes();
        let seconds = began.elapsed().as_secs_f64();
        let [down, up] =
            [0, 1].map(|way| (after[way] - before[way]) as f64 / 1e3 / seconds / PLAYERS as f64);
        let [resident, own] = resident_mib(host.id());
        while host.next_event(Duration::ZERO).is_some() {}
        assert_eq!(host.seen(json!({"event": "disconnected"})).len(), 0, "a player dropped out");
        println!(
            "a host of {PLAYERS} at a round trip of {round_trip_ms} ms: {cpu:.1} ms of CPU a second; \
             {resident:.1} MiB, {own:.1} of it its own; for each player {down:.2} KB/s down and \
             {up:.2} up; {} kills",
            host.seen(json!({"event": "kill"})).len()
        );
    }
}

/// Sends all that is meant for the host through a delay line, and lets nothing go round it.
fn delay(lab: &NetworkNamespace, each_way_ms: u32) -> TetheredProcess {
    lab.run(&format!(
        "nft -f - <<END
         table ip delay {{
             chain divert {{
                 type nat hook output priority -100
                 ip saddr != {OUTLET} udp dport {PORT} redirect to :{INLET}
             }}
             chain fence {{
                 type filter hook output priority filter; udp sport {PORT} ip daddr != {OUTLET} drop
             }}
         }}\nEND"
    ));
    let mut command = lab.command(std::env::current_exe().unwrap());
    command.args(format!("delay-line {INLET} {PORT} {each_way_ms}").split(' '));
    TetheredProcess::spawn(&mut command).unwrap()
}

pub(super) fn many_rooms() {
    const ROOMS: usize = 100;
    let [alone, together] = [1, ROOMS].map(|rooms| {
        let home = tempdir().unwrap();
        let args = format!("{ENDLESS_HOST} --rooms {rooms} --bots 8 --skill hard --min-players 0");
        let mut host = GameProcess::spawn(process::command(home.path()).args(args.split(' ')));
        host.wait_for(
            json!({"event": "phase", "phase": "play", "room": (rooms > 1).then_some(rooms)}),
        );
        let id = host.id();
        let cpu = thread::spawn(move || {
            thread::sleep(WARM_UP);
            cpu_ms_per_second(id, SPAN)
        });

        // A kill's tick, and the time at which it is printed, show how its room keeps time.
        let mut kills = BTreeMap::<_, Vec<_>>::new();
        while !cpu.is_finished() {
            let event = host.next_event(TIMEOUT).expect("the host goes on");
            if let Some(tick) = event["tick"].as_f64() {
                kills.entry(event["room"].as_u64()).or_default().push((tick, Instant::now()));
            }
        }
        let lags = |kills: &Vec<(f64, Instant)>| {
            let (first_tick, began) = kills[0];
            let lag = |&(tick, at): &(f64, Instant)| {
                (at - began).as_secs_f64() - (tick - first_tick) / f64::from(TICKS_PER_SECOND)
            };
            kills.iter().map(lag).fold(0.0, f64::max)
        };
        let [resident, _] = resident_mib(id);
        println!(
            "{} rooms of 8 hard bots: {:.0} ms of CPU a second; {resident:.1} MiB; \
             never over {:.0} ms behind 60 Hz",
            kills.len(),
            cpu.join().unwrap(),
            1e3 * kills.values().map(lags).fold(0.0, f64::max),
        );
        resident
    });
    println!("each further room: {:.2} MiB", (together - alone) / (ROOMS - 1) as f64);
}

pub(super) fn empty() {
    for network in ["loopback", "lan", "internet"] {
        let lan = LabLan::isolated(network);
        let machine = lan.machine();
        let mut host = machine.start(&["host", "--headless"]);
        host.ticket();
        thread::sleep(WARM_UP);
        let cpu = cpu_ms_per_second(host.id(), SPAN / 3);
        let [resident, _] = resident_mib(host.id());
        println!("an empty host on {network}: {cpu:.2} ms of CPU a second; {resident:.1} MiB");
    }
}
