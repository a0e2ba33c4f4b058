use std::time::Duration;

use bankshot_actor_tests::harness::Room;
use bankshot_client::{Event, Status};
use bankshot_rules::{Angle, Input, RoomNotice};
use bankshot_simulator::{ClientConditions, InputSource, Scenario, Simulator};

use crate::prediction::standing;

fn with_outage(seconds: std::ops::Range<u64>) -> ClientConditions {
    // One that could host would play on by itself meanwhile.
    let mut line = ClientConditions { can_host: false, ..ClientConditions::new(60, 0, 0) };
    line.faults.outages.push(Duration::from_secs(seconds.start)..Duration::from_secs(seconds.end));
    line
}

fn status(simulator: &Simulator) -> &Status {
    simulator.machines[0].client().status()
}

#[tokio::test]
async fn after_an_outage_a_client_is_back_in_its_seat_with_its_score_and_team() {
    let lines = vec![with_outage(30..38), ClientConditions::new(60, 0, 0)];
    let room = Room::with([]).mode("team-deathmatch").map("pinwheel");
    let mut simulator = Simulator::start(&Scenario::new(1, room, lines));
    simulator.until(|simulator| *status(simulator) == Status::Reconnecting).await;
    assert!(simulator.now() <= Duration::from_secs(33), "{:?}", simulator.now());
    let me = simulator.machines[0].me();
    let before = *simulator.machines[0].client().view().unwrap().scoreboard.score(me).unwrap();
    assert!(before.shots > 0 && before.kills + before.deaths > 0);

    assert!(simulator.until(|simulator| *status(simulator) == Status::InRoom).await);
    let after = *simulator.machines[0].client().view().unwrap().scoreboard.score(me).unwrap();
    assert_eq!((simulator.machines[0].me(), after.team), (me, before.team));
    assert!(
        after.kills >= before.kills && after.deaths >= before.deaths && after.shots >= before.shots
    );
    assert_eq!(
        Some(&after),
        simulator.hosts[0].frames[simulator.machines[0].client().stats().confirmed_tick as usize]
            .scoreboard
            .score(me)
    );
    simulator.steps(10).await;
    for machine in &simulator.machines {
        let is_return = |event: &&Event| matches!(event, Event::Room(RoomNotice::Reconnected(member)) if member.id == me);
        assert_eq!(machine.events().filter(is_return).count(), 1);
    }
}

#[tokio::test]
async fn a_client_that_comes_back_sees_the_shots_that_are_in_flight() {
    let mut simulator = Simulator::start(&Scenario::new(
        1,
        Room::with([]),
        vec![with_outage(5..9), ClientConditions::new(60, 0, 0)],
    ));
    simulator.until_play().await;
    simulator
        .machines
        .iter_mut()
        .for_each(|machine| machine.pilot = InputSource::Manual(Input::default()));
    simulator.until(|simulator| simulator.now() >= Duration::from_secs(8)).await;
    simulator.machines[1].pilot =
        InputSource::Manual(Input { aim: Angle(11_000), fire_pressed: true, ..Input::default() });
    simulator.until(|simulator| *status(simulator) == Status::InRoom).await;
    let drawn = simulator.machines[0].client().view().unwrap().shots;
    assert_eq!((drawn.len(), drawn[0].id), (1, simulator.frame().projectiles.shots[0].id()));
    assert!(simulator.machines[0].events().all(|event| !matches!(event, Event::Fired { .. })));
}

#[tokio::test]
async fn a_client_that_cannot_host_tries_for_as_long_as_its_seat_is_held_and_then_says_why() {
    let mut simulator = standing(Room::with([]), with_outage(10..100)).await;
    simulator.until(|simulator| matches!(status(simulator), Status::Ended(_))).await;
    let why = "lost the connection, and a minute of trying did not find the room again: the host stopped answering";
    assert!(matches!(status(&simulator), Status::Ended(it) if it.to_string() == why));
    assert_eq!(simulator.now().as_secs_f32().round(), 73.0);
}
