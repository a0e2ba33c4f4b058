//! Finding and joining rooms, with real processes on real (if small) networks.
#![cfg(target_os = "linux")]

mod crowds;
mod dedicated;
mod lan;
mod migration;
mod own_relay;

use std::time::Instant;

use bankshot_system_tests::process::{GameProcess, TIMEOUT};
use serde_json::{Value, json};

const HOST: &[&str] = &["host", "--headless"];
const PLAY_ONCE: &[&str] = &["--headless", "--autopilot", "hard", "--matches", "1"];

/// What a host says when a room is open.
#[track_caller]
fn ready(host: &mut GameProcess) -> Value {
    host.wait_for(json!({"event": "ready"}))
}

#[track_caller]
fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// The names in what `bankshot rooms` printed.
fn names(rooms: &[Value]) -> Vec<&str> {
    rooms.iter().map(|room| text(&room["name"])).collect()
}

/// Tries again until there is an outcome, for what a busy machine may be slow to do.
#[track_caller]
fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + TIMEOUT / 2;
    loop {
        match attempt() {
            Some(outcome) => return outcome,
            None => assert!(Instant::now() < deadline, "it never happened"),
        }
    }
}
