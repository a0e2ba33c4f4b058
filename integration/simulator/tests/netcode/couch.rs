use std::time::Duration;

use bankshot_actor_tests::harness::Room;
use bankshot_client::{Event, Status};
use bankshot_rules::{Angle, CouchSlot, Frame, Input, MoveStick, Orb, SettingChange};
use bankshot_simulator::{ClientConditions, InputSource, Node, Scenario, Simulator};
use glam::Vec2;

use crate::prediction::standing;

fn with_guests(guests: usize) -> ClientConditions {
    ClientConditions { guests, ..ClientConditions::new(60, 5, 1) }
}

#[tokio::test]
async fn a_guest_moves_and_fires_on_the_next_frame_and_is_never_corrected() {
    let mut simulator =
        standing(Room::with([]), ClientConditions { guests: 1, ..ClientConditions::new(80, 0, 0) })
            .await;
    let guest = simulator.machines[0].couch()[CouchSlot::GUESTS[0]].unwrap();
    let start = simulator.frame().orb(guest).unwrap().position;
    let (movement, aim) = (MoveStick::new(-start * Vec2::Y), Angle(6000));
    simulator.machines[0].guests[0] =
        InputSource::Manual(Input { movement, aim, fire_pressed: true, ..Input::default() });
    simulator.steps(2).await;
    let first = &simulator.machines[0].pictures[0].1;
    assert_ne!(first.orb(guest).unwrap().position, start);
    assert_eq!(first.shots.iter().map(|shot| shot.id.shooter).collect::<Vec<_>>(), [guest]);
    assert!(simulator.frame().projectiles.shots.is_empty(), "the host cannot know yet");

    let mut guesses = Vec::new();
    for _ in 0..20 {
        simulator.step().await;
        guesses.extend(simulator.machines[0].client().frame());
    }
    simulator.steps(20).await;
    for guess in guesses {
        let truth = &simulator.hosts[0].frames[guess.tick as usize];
        // Only other screens use what the host announces.
        let orb_in = |frame: &Frame| Orb { announced_turn: None, ..*frame.orb(guest).unwrap() };
        assert_eq!(orb_in(&guess), orb_in(truth), "tick {}", guess.tick);
    }
}

#[tokio::test]
async fn two_on_a_couch_who_fire_in_the_same_frame_each_see_their_shot_once() {
    let mut simulator = standing(Room::with([]), with_guests(1)).await;
    let fire =
        || InputSource::Manual(Input { aim: Angle(6000), fire_pressed: true, ..Input::default() });
    (simulator.machines[0].pilot, simulator.machines[0].guests[0]) = (fire(), fire());
    simulator.steps(30).await;
    for machine in &simulator.machines {
        let fired = machine.events().filter(|event| matches!(event, Event::Fired { .. }));
        assert_eq!((fired.count(), machine.client().stats().withdrawn_shots), (2, 0));
    }
}

#[tokio::test]
async fn guests_play_on_through_an_outage_and_a_change_of_host() {
    let mut lines = vec![with_guests(3), with_guests(1), with_guests(0)];
    lines[0].faults.outages.push(Duration::from_secs(6)..Duration::from_millis(9200));
    let room = Room::with([]).map("pinwheel").set(SettingChange::DurationSeconds(25));
    let mut simulator = Simulator::start(&Scenario::new(1, room, lines));
    let status = |simulator: &Simulator| simulator.machines[0].client().status().clone();
    assert!(simulator.until(|it| status(it) == Status::Reconnecting).await);
    assert!(simulator.until(|it| status(it) == Status::InRoom).await);
    simulator.steps(150).await;
    simulator.lose_host(false).await;
    assert!(simulator.finish().await);
    assert_eq!(simulator.check().migrations, 1);

    let (resumed, last) = (&simulator.hosts[1].frames[0], simulator.frame());
    assert_eq!(last.scoreboard.scores.len(), 7);
    for score in &last.scoreboard.scores {
        assert!(score.shots > resumed.scoreboard.score(score.player).unwrap().shots, "{score:?}");
    }
}

#[tokio::test]
async fn one_couch_is_no_majority_however_many_sit_on_it() {
    let lines = vec![with_guests(3), with_guests(0), with_guests(0), with_guests(0)];
    let room = Room::with([]).map("pinwheel").set(SettingChange::DurationSeconds(12));
    let mut simulator = Simulator::start(&Scenario::new(1, room, lines));
    simulator.until_play().await;
    simulator.steps(90).await;
    assert_eq!(simulator.successors().await.len(), 4);
    simulator.cut_off(vec![Node::Player(0), Node::Player(1)], Duration::from_secs(3));
    assert!(simulator.finish().await);
    let totals = simulator.check();
    assert_eq!((totals.reconnections, totals.migrations), (2, 0));
}
