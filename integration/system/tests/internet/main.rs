//! The game with no network flag, behind NATs, against iroh's own relay and name server.
//!
//! It is a program of its own so that a test with a deadline can have the machine to itself.
#![cfg(target_os = "linux")]

mod codes;
mod doctor;
mod invites;
mod paths;
mod strangers;

use std::sync::{PoisonError, RwLock};

use bankshot_system_tests::{netlab::LabInternet, process::GameProcess};
use serde_json::{Value, json};

const HOST: &[&str] = &["host", "--headless"];
const PLAY_ONCE: &[&str] = &["--headless", "--autopilot", "hard", "--matches", "1"];

static MACHINE: RwLock<()> = RwLock::new(());

/// Runs `test` beside any others.
fn with_internet(test: impl FnOnce(&LabInternet)) {
    let _shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
    test(&start());
}

/// Runs `test` while no other does.
fn alone_with_internet(test: impl FnOnce(&LabInternet)) {
    let _exclusive = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
    test(&start());
}

fn start() -> LabInternet {
    LabInternet::with_public_servers(env!("CARGO_BIN_EXE_netlab-servers"))
}

#[track_caller]
fn ready(host: &mut GameProcess) -> Value {
    host.wait_for(json!({"event": "ready"}))
}

#[track_caller]
fn joined(game: &mut GameProcess, player: &str) {
    game.wait_for(json!({"event": "joined", "player": player}));
}

#[track_caller]
fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text"))
}
