//! What the game's binary costs to run, measured from outside it. docs/performance.md has the figures.

mod hosting;
mod picture;
mod timing;
mod usage;

use std::{fs, time::Instant};

use bankshot_content::TICKS_PER_SECOND;
use serde_json::json;
use tempfile::tempdir;

use self::timing::median_of;
use crate::process::{self, GameProcess};

/// Each prints its figures.
pub const MEASURES: [(&str, fn()); 8] = [
    ("size", size),
    ("simulate", simulate),
    ("host", hosting::eight_players),
    ("rooms", hosting::many_rooms),
    ("empty", hosting::empty),
    ("join", join),
    ("launch", picture::launch),
    ("frame", picture::busy_frame),
];

fn size() {
    let bytes = fs::metadata(process::binary()).unwrap().len();
    println!("the binary: {:.1} MB", bytes as f64 / 1e6);
}

fn simulate() {
    let home = tempdir().unwrap();
    let start = Instant::now();
    let args = "simulate --bots 8 --skill hard --target 0 --matches 10 --seed 1";
    let mut game = GameProcess::spawn(process::command(home.path()).args(args.split(' ')));
    assert!(game.finish().success(), "{}", game.log());
    let ends = game.seen(json!({"event": "phase", "phase": "results"}));
    let ticks: f64 = ends.iter().map(|end| end["tick"].as_f64().unwrap()).sum();
    let speed = ticks / f64::from(TICKS_PER_SECOND) / start.elapsed().as_secs_f64();
    println!("simulate, 8 hard bots: {speed:.0} times real time");
}

fn join() {
    let home = tempdir().unwrap();
    let mut host = GameProcess::start(home.path(), &["host", "--headless"]);
    let ticket = host.ticket();
    let time = median_of(9, || {
        let start = Instant::now();
        let mut guest = GameProcess::start(home.path(), &["join", &ticket, "--headless"]);
        guest.wait_for(json!({"event": "phase", "phase": "lobby"}));
        let time = start.elapsed();
        guest.signal("INT");
        guest.finish();
        time
    });
    println!("from starting `join --headless` to the lobby: {time:.0?}");
}
