//! Nobody reads the output, and its pipe fills.

use std::{
    fs,
    io::{self, PipeReader, PipeWriter, Read, Write},
    os::fd::AsRawFd,
    process::{Child, Command},
};

use bankshot_system_tests::{desktop::poll, netlab::LabLan};
use serde_json::json;
use tempfile::tempdir;

use crate::host::{Outcome, assert_sent_away, call, join};

/// It takes not one byte more.
#[expect(unsafe_code, reason = "the standard library does not tell a pipe's size")]
fn full_pipe() -> (PipeReader, PipeWriter) {
    let (reader, mut writer) = io::pipe().unwrap();
    // SAFETY: the descriptor is open, and the call is given no memory.
    let size = unsafe { libc::fcntl(writer.as_raw_fd(), libc::F_GETPIPE_SZ) };
    writer.write_all(&vec![b'\n'; size.try_into().unwrap()]).unwrap();
    (reader, writer)
}

/// A game whose standard output and error are both full from the start.
struct UnreadGame {
    child: Child,
    _readers: [PipeReader; 2],
}

impl UnreadGame {
    fn spawn(command: &mut Command) -> Self {
        let [(first, stdout), (second, stderr)] = [full_pipe(), full_pipe()];
        let command = command.env("BANKSHOT_LOG", "bankshot=info").stdout(stdout).stderr(stderr);
        Self { child: command.spawn().unwrap(), _readers: [first, second] }
    }

    #[track_caller]
    fn assert_obeys_sigterm(&mut self) {
        let script = format!("kill -TERM {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
        assert_eq!(poll(|| self.child.try_wait().unwrap()).and_then(|it| it.code()), Some(0));
    }
}

impl Drop for UnreadGame {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

#[test]
fn a_dedicated_host_plays_on_and_obeys_sigterm() {
    let home = tempdir().unwrap();
    let args = "host --headless --bots 3 --duration 2 --ticket-file ticket";
    let mut host = UnreadGame::spawn(&mut call(home.path(), args));
    let ticket = poll(|| fs::read_to_string(home.path().join("ticket")).ok()).unwrap();
    let mut ada = join(home.path(), &ticket, "Ada", "--autopilot hard");
    ada.wait_for(json!({"event": "result"}));
    host.assert_obeys_sigterm();
    assert_sent_away(ada, "the host closed the room");
}

#[test]
fn a_players_host_plays_on_and_obeys_sigterm() {
    let lan = LabLan::isolated("loopback");
    let machine = lan.machine();
    let args = "quick --json --headless --autopilot hard --duration 2";
    let mut host = UnreadGame::spawn(machine.command().args(args.split(' ')));
    let room = poll(|| machine.rooms(1).pop()).unwrap();
    let ticket = room["ticket"].as_str().unwrap();
    let mut bo = machine.start(&["join", ticket, "--headless", "--autopilot", "hard"]);
    bo.wait_for(json!({"event": "result"}));
    assert!(bo.seen(json!({"event": "host-changed"})).is_empty());
    host.assert_obeys_sigterm();
    bo.wait_for(json!({"event": "host-changed"}));
}

#[test]
fn a_full_standard_error_costs_standard_output_nothing() {
    let (home, (_unread, stderr)) = (tempdir().unwrap(), full_pipe());
    let args = "host --json --headless --bots 2 --min-players 0 --duration 1 --matches 1";
    let ran =
        Outcome::of(call(home.path(), args).env("BANKSHOT_LOG", "bankshot=info").stderr(stderr));
    let events = ran.events();
    assert_eq!([&events[0]["event"], &events[events.len() - 1]["event"]], ["ready", "result"]);
}

#[test]
fn a_simulation_waits_for_its_reader_and_loses_nothing() {
    let home = tempdir().unwrap();
    let args = "simulate --json --duration 20 --seed 1";
    let expected = Outcome::of(&mut call(home.path(), args)).stdout;
    let (mut reader, stdout) = full_pipe();
    let mut simulation = call(home.path(), args).stdout(stdout).spawn().unwrap();
    // A host would have given its reader up by the time that this one has.
    let (_unread, stdout) = full_pipe();
    let host = "host --json --headless --bots 2 --min-players 0 --duration 1 --matches 1";
    let host = Outcome::of(call(home.path(), host).stdout(stdout));
    assert!(host.code == Some(0) && host.stderr.contains("lines were dropped"), "{}", host.stderr);

    let mut printed = String::new();
    reader.read_to_string(&mut printed).unwrap();
    assert!(simulation.wait().unwrap().success() && expected.contains("\"result\""));
    assert_eq!(printed.trim_start(), expected);
}
