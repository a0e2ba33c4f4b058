//! More people than a room can take, on loopback.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use bankshot_content::MAX_SEATS;
use bankshot_link::{Identity, Ticket};
use bankshot_rules::{MAX_SPECTATORS, Phase, RoomRequest};
use bankshot_system_tests::{
    in_process_player::{self, FRAME, InProcessPlayer},
    process::GameProcess,
};
use serde_json::json;
use tempfile::TempDir;
use tokio::{runtime::Runtime, task::JoinSet, time::timeout};

use crate::{HOST, eventually};

/// Three snapshots are due in each.
const SLOT: Duration = Duration::from_millis(100);
const SLOTS_PER_ROUND: u32 = 15;
const CALLS_AT_ONCE: usize = 50;

fn runtime() -> Runtime {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap()
}

#[test]
fn a_seventeenth_is_told_that_the_seats_are_full_and_a_twenty_fifth_is_refused() {
    let home = TempDir::new().unwrap();
    let mut host = GameProcess::start(home.path(), &[HOST, &["--map", "foundry"]].concat());
    let ticket = host.ticket();
    let join = || GameProcess::start(home.path(), &["join", &ticket, "--headless"]);
    let (runtime, parsed) = (runtime(), ticket.parse().unwrap());
    thread::scope(|scope| {
        let (crowd, arrivals) = mpsc::channel();
        scope.spawn(move || {
            let mut visitors: Vec<InProcessPlayer> = Vec::new();
            loop {
                match arrivals.recv_timeout(5 * FRAME) {
                    Err(RecvTimeoutError::Disconnected) => return,
                    arrival => visitors.extend(arrival.ok()),
                }
                for visitor in &mut visitors {
                    visitor.update();
                }
            }
        });
        let fill = |people| {
            for _ in 0..people {
                crowd.send(runtime.block_on(InProcessPlayer::connect(&parsed, ""))).unwrap();
            }
        };
        let mut wait_for = |people| {
            while host.seen(json!({"event": "joined"})).len() < people {
                host.wait_for(json!({"event": "joined"}));
            }
        };

        fill(MAX_SEATS);
        wait_for(MAX_SEATS);
        let mut seventeenth = join();
        eventually(|| {
            seventeenth.next_event(SLOT);
            seventeenth.log().contains("full: all 16 seats are taken, so you watch").then_some(())
        });

        fill(MAX_SPECTATORS - 1);
        wait_for(MAX_SEATS + MAX_SPECTATORS);
        let mut refused = join();
        assert_eq!(refused.finish().code(), Some(1));
        assert!(refused.log().contains("the room is full"), "{}", refused.log());
    });
}

/// Calls and hangs up, many at a time, until `end`. It says how many calls it began.
async fn flood(ticket: &Ticket, end: Instant) -> usize {
    let (endpoint, mut calls, mut begun) = (in_process_player::endpoint().await, JoinSet::new(), 0);
    while Instant::now() < end {
        if calls.len() == CALLS_AT_ONCE {
            calls.join_next().await;
        }
        let (endpoint, ticket) = (endpoint.clone(), ticket.clone());
        calls.spawn(async move {
            drop(timeout(SLOT, endpoint.connect(&ticket, &Identity::ephemeral())).await)
        });
        begun += 1;
    }
    begun
}

/// In how many of a round's slots a snapshot came.
fn slots_served(player: &mut InProcessPlayer) -> u32 {
    let is_served = |_: &u32| {
        let (end, mut is_served) = (Instant::now() + SLOT, false);
        while Instant::now() < end {
            thread::sleep(FRAME);
            is_served |= player.update();
        }
        is_served
    };
    (0..SLOTS_PER_ROUND).filter(is_served).count() as u32
}

#[test]
fn a_flood_of_connections_does_not_delay_ticks() {
    let home = TempDir::new().unwrap();
    let mut host =
        GameProcess::start(home.path(), &[HOST, &["--bots", "3", "--target", "0"]].concat());
    let (runtime, ticket) = (runtime(), host.ticket().parse().unwrap());
    let mut player = runtime.block_on(InProcessPlayer::connect(&ticket, ""));
    eventually(|| {
        thread::sleep(SLOT);
        player.update();
        let phase = player.client.view()?.room.phase;
        if phase == Phase::Lobby {
            player.client.request(RoomRequest::Start);
        }
        (phase == Phase::Play).then_some(())
    });

    // Rounds alternate, so that whatever else the machine is doing weighs on both kinds alike.
    let (mut quiet, mut flooded, mut calls) = (0, 0, 0);
    for _ in 0..3 {
        quiet += slots_served(&mut player);
        let end = Instant::now() + SLOT * SLOTS_PER_ROUND;
        thread::scope(|scope| {
            let flooding = scope.spawn(|| runtime.block_on(flood(&ticket, end)));
            flooded += slots_served(&mut player);
            calls += flooding.join().unwrap();
        });
    }
    println!("slots with a snapshot: {quiet} when quiet, {flooded} during {calls} calls");
    assert!(calls > 10 * CALLS_AT_ONCE && quiet > SLOTS_PER_ROUND);
    assert!(flooded * 10 >= quiet * 9);
}
