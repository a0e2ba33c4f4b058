//! A code answers as soon as it is shown, however many rooms its host has.

use std::time::{Duration, Instant};

use bankshot_link::Ticket;
use bankshot_system_tests::netlab::LabMachine;
use serde_json::Value;

use crate::{HOST, alone_with_internet, joined, ready, text};

/// Checks that the code of each `ready` event gives its room. Returns the slowest lookup's time.
fn look_up(machine: &LabMachine, rooms: &[Value]) -> Duration {
    let mut command = machine.program(env!("CARGO_BIN_EXE_trials"));
    command.arg("look-up").args(rooms.iter().map(|room| text(&room["code"])));
    let output = command.output().unwrap().stdout;
    let answers: Vec<Value> =
        serde_json::Deserializer::from_slice(&output).into_iter().map(Result::unwrap).collect();
    let room_of = |line: &Value| Ticket::find(text(&line["ticket"])).unwrap().room();
    let seconds = rooms.iter().map(|room| {
        let answer = answers.iter().find(|answer| answer["code"] == room["code"]).unwrap();
        assert_eq!(room_of(answer), room_of(room));
        Duration::from_secs_f64(answer["seconds"].as_f64().unwrap())
    });
    seconds.max().unwrap()
}

#[test]
fn a_code_that_is_shown_as_ready_answers_within_two_seconds() {
    alone_with_internet(|internet| {
        let (adas, bos) = (internet.home(), internet.home());
        let guests = bos.machine();
        // More than the name server's burst, from one address.
        for region in ["us-east", "europe", "asia", "nearest"] {
            let hosts = adas.machine();
            let mut host = hosts.start(&[HOST, &["--region", region]].concat());
            let (room, shown) = (ready(&mut host), Instant::now());
            look_up(&guests, std::slice::from_ref(&room));
            println!("{region}: answered {:?} after it was shown", shown.elapsed());
            assert!(shown.elapsed() < Duration::from_secs(2));

            let _guest = guests.start(&["join", text(&room["code"]), "--headless", "--name", "Bo"]);
            joined(&mut host, "Bo");
        }
    });
}

#[test]
fn all_the_codes_of_a_hundred_rooms_answer_within_thirty_seconds_of_the_start() {
    alone_with_internet(|internet| {
        let (adas, bos) = (internet.home(), internet.home());
        let (hosts, guests, began) = (adas.machine(), bos.machine(), Instant::now());
        let mut host = hosts.start(&[HOST, &["--rooms", "100"]].concat());
        let rooms: Vec<_> = (0..100).map(|_| ready(&mut host)).collect();
        let shown = began.elapsed();
        let slowest = look_up(&guests, &rooms);
        println!("shown at {shown:?}, all answered at {:?}, slowest {slowest:?}", began.elapsed());
        assert!(began.elapsed() < Duration::from_secs(30));
    });
}
