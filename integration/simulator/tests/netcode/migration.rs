//! Host migration: who takes over, what carries over, and how a split room becomes one again.

use std::{sync::Arc, time::Duration};

use bankshot_actor_tests::harness::{Person, Room, RoomBuilder};
use bankshot_client::{Disconnect, Event, Status};
use bankshot_rules::{Angle, Frame, Phase, RoomNotice, RoomRequest, SettingChange, World};
use bankshot_simulator::{ClientConditions, ClientMachine, Node, Scenario, Simulator};
use bankshot_wire::CloseReason;

const SECOND: u32 = 60;

fn usual_room() -> RoomBuilder {
    Room::with([]).map("pinwheel").bots(&["easy"; 2])
}

fn good_lines(count: usize) -> Vec<ClientConditions> {
    vec![ClientConditions::new(60, 5, 1); count]
}

/// Ten seconds into a match.
async fn playing(scenario: Scenario) -> Simulator {
    let mut simulator = Simulator::start(&scenario);
    simulator.until_play().await;
    simulator.steps(10 * SECOND).await;
    simulator
}

/// With this many people and two bots, on a dedicated host.
async fn on_a_dedicated_host(people: usize) -> Simulator {
    playing(Scenario::new(1, usual_room(), good_lines(people))).await
}

/// The same, on the first person's machine.
async fn on_a_players_machine(people: usize) -> Simulator {
    playing(Scenario::new(1, usual_room(), good_lines(people)).hosted_by_a_player()).await
}

/// The seconds until every survivor is in one room, whose host is not the present one.
async fn until_all_follow(simulator: &mut Simulator) -> f32 {
    let (began, old) = (simulator.now(), simulator.host().id);
    assert!(simulator.until(|it| it.host().id != old && it.is_together()).await);
    (simulator.now() - began).as_secs_f32()
}

/// The seconds from the network's healing until every survivor is in one room.
async fn until_healed(simulator: &mut Simulator) -> f32 {
    assert!(simulator.until(|it| it.now() >= it.heals_at() && it.is_together()).await);
    (simulator.now() - simulator.heals_at()).as_secs_f32()
}

async fn finish_with_one_result(simulator: &mut Simulator) -> usize {
    assert!(simulator.finish().await, "{}", simulator.describe());
    simulator.check().migrations
}

fn count(machine: &ClientMachine, is_counted: impl Fn(&RoomNotice) -> bool) -> usize {
    machine.events().filter(|event| matches!(event, Event::Room(it) if is_counted(it))).count()
}

#[tokio::test]
async fn the_match_goes_on_with_its_scores_clock_and_bots_and_a_second_migration_works_too() {
    for (is_polite, limit_seconds) in [(false, 2.0), (true, 0.6)] {
        let mut simulator = on_a_dedicated_host(4).await;
        for epoch in [1, 2] {
            simulator.lose_host(is_polite).await;
            let seconds = until_all_follow(&mut simulator).await;
            assert!(seconds < limit_seconds, "{seconds} s");

            let [old, new] = [epoch - 1, epoch].map(|epoch| &simulator.hosts[epoch].frames);
            let (last, first) = (old.last().unwrap(), &new[0]);
            let resumed_from = old.iter().find(|frame| frame.tick + 1 == first.tick).unwrap();
            assert!(last.tick - resumed_from.tick <= if is_polite { 0 } else { 4 });
            assert!(first.scoreboard.scores.iter().any(|score| score.kills > 0));
            assert_eq!(first.room.phase_ends, last.room.phase_ends);
            for score in &first.scoreboard.scores {
                assert_eq!(score.kills, resumed_from.scoreboard.score(score.player).unwrap().kills);
            }
            simulator.steps(10 * SECOND).await;
        }
        let before = simulator.hosts[2].frames[0].scoreboard.clone();
        assert_eq!(finish_with_one_result(&mut simulator).await, 2);
        for bot in simulator.frame().room.members.iter().filter(|member| member.bot.is_some()) {
            let shots = simulator.frame().scoreboard.score(bot.id).unwrap().shots;
            assert!(shots > before.score(bot.id).unwrap().shots);
        }
        for machine in simulator.survivors() {
            assert_eq!(count(machine, |it| matches!(it, RoomNotice::HostChanged(_))), 2);
        }
    }
}

#[tokio::test]
async fn whoever_follows_a_new_host_is_told_once_of_each_kill_made_on_the_way() {
    let mut made_on_the_way = 0;
    for seed in 0..4 {
        let room = Room::with([]).map("crossfire").bots(&["hard"; 10]);
        let lines = vec![ClientConditions::new(200, 0, 0); 3];
        let mut simulator = playing(Scenario::new(seed, room, lines)).await;
        simulator.lose_host(true).await;
        until_all_follow(&mut simulator).await;
        let kills_of = |frame: &Arc<Frame>| -> Vec<_> {
            frame.host_events.iter().filter_map(|it| it.kill(frame.tick)).collect()
        };
        made_on_the_way += simulator.host().frames.iter().flat_map(kills_of).count();
        finish_with_one_result(&mut simulator).await;

        let frames = simulator.hosts.iter().flat_map(|host| &host.frames);
        let made: Vec<_> = frames.flat_map(kills_of).collect();
        for machine in simulator.survivors() {
            let told = machine.events().filter_map(|event| match event {
                Event::Killed { kill, .. } => Some(*kill),
                _ => None,
            });
            assert_eq!(told.collect::<Vec<_>>(), made);
        }
    }
    assert!(made_on_the_way > 0);
}

/// Without what the next input overwrites, and the drones, which the wire rounds.
fn comparable(world: &World) -> impl PartialEq + std::fmt::Debug + use<> {
    let mut world = world.clone();
    for orb in &mut world.orbs {
        orb.aim = Angle::default();
        orb.reach = Default::default();
    }
    let drones: Vec<_> = world.swarm.drones.iter().map(|it| (it.id, it.kind, it.wounds)).collect();
    Arc::make_mut(&mut world.swarm).drones.clear();
    (world, drones)
}

#[tokio::test]
async fn a_host_that_quits_leaves_its_successor_the_whole_world_with_every_shot_in_flight() {
    let kits = Room::with([]).map("crossfire").set(SettingChange::Kits(true)).bots(&["hard"; 4]);
    let rooms = [
        (kits, (|frame| !frame.projectiles.bombs.is_empty()) as fn(&Frame) -> bool),
        (Room::with([]).mode("flags").map("outposts"), |frame| {
            frame.objects.iter().any(|it| !it.is_home)
        }),
        (Room::with([]).mode("collapse").map("cell"), |frame| frame.swarm.drones.len() > 3),
    ];
    for (room, is_busy) in rooms {
        let mut simulator = playing(Scenario::new(1, room, good_lines(3))).await;
        assert!(
            simulator
                .until(|it| is_busy(it.frame()) && it.frame().projectiles.shots.len() > 1)
                .await
        );
        // Someone who is not first in line keeps the checkpoint for long enough to look at it.
        let Node::Player(last) = simulator.successors().await[2] else { unreachable!() };
        simulator.lose_host(true).await;
        simulator.until(|it| it.machines[last].client().is_handed_over()).await;
        let checkpoint = simulator.machines[last].client().checkpoint().unwrap();
        let truth = simulator.hosts[0].last();
        assert_eq!(comparable(&checkpoint.world), comparable(truth));
        assert_eq!(checkpoint.room, *truth.room);
    }
}

#[tokio::test]
async fn the_shots_in_flight_outlive_a_crash_of_the_host() {
    let mut simulator = on_a_dedicated_host(4).await;
    assert!(simulator.until(|it| it.frame().projectiles.shots.len() > 4).await);
    simulator.lose_host(false).await;
    simulator.steps(SECOND).await;
    let world = simulator.machines[0].client().checkpoint().unwrap().world;
    assert!(world.projectiles.shots.len() > 2);
    assert_eq!(world.projectiles, simulator.hosts[0].frames[world.tick as usize].projectiles);

    until_all_follow(&mut simulator).await;
    let first = &simulator.hosts[1].frames[0];
    assert!(first.projectiles.shots.iter().any(|shot| shot.launch.tick < first.tick));
}

#[tokio::test]
async fn a_takeover_in_the_lobby_keeps_every_setting() {
    let mut scenario = Scenario::new(1, usual_room().set(SettingChange::Target(7)), good_lines(3));
    scenario.room.min_people = 6;
    scenario.room.has_leader = false;
    scenario.room.rotation = scenario.room.content.maps.ids().take(2).map(Into::into).collect();
    let mut simulator = Simulator::start(&scenario);
    simulator.steps(3 * SECOND).await;
    simulator.lose_host(false).await;
    until_all_follow(&mut simulator).await;
    simulator.steps(10 * SECOND).await;
    let room = &simulator.frame().room;
    assert_eq!((room.phase, room.min_people, room.leader()), (Phase::Lobby, 6, None));
    let settings = simulator.hosts[0].last().room.settings;
    assert_eq!((room.settings, &room.rotation), (settings, &scenario.room.rotation));
    assert_eq!(settings.target, 7);
}

#[tokio::test]
async fn nobody_is_sent_the_content_again_by_a_new_host() {
    let padding = format!(
        "size = [24, 16]\nspawns = [{{ at = [-5, 0] }}, {{ at = [5, 0] }}]\n#{}",
        "x".repeat(900_000)
    );
    let room = usual_room().file(bankshot_content::ContentKind::Map, "large", &padding);
    let mut simulator = playing(Scenario::new(1, room, good_lines(3))).await;
    let received = |it: &Simulator| {
        it.machines.iter().map(|it| it.client().stats().bytes_received).collect::<Vec<_>>()
    };
    let before = received(&simulator);
    // Only the last machine lacked it to begin with.
    assert_eq!(
        before.iter().map(|&bytes| bytes > 900_000).collect::<Vec<_>>(),
        [false, false, true]
    );
    simulator.lose_host(true).await;
    until_all_follow(&mut simulator).await;
    for (after, before) in received(&simulator).into_iter().zip(before) {
        assert!(after - before < 10_000, "{} bytes", after - before);
    }
}

#[tokio::test]
async fn a_hiccup_of_half_a_second_moves_nothing() {
    for people in [1, 4] {
        let mut simulator = on_a_dedicated_host(people).await;
        for _ in 0..5 {
            simulator.suspend_dedicated_host(Duration::from_millis(500));
            simulator.steps(3 * SECOND).await;
        }
        assert!(simulator.finish().await);
        let totals = simulator.check();
        assert_eq!((totals.reconnections, totals.migrations), (0, 0));
    }
}

#[tokio::test]
async fn the_survivors_play_on_when_the_host_and_its_first_two_successors_die_at_once() {
    let mut simulator = on_a_dedicated_host(4).await;
    let successors = simulator.successors().await;
    for node in [Node::Dedicated, successors[0], successors[1]] {
        simulator.kill(node);
    }
    assert!(until_all_follow(&mut simulator).await < 6.0);
    assert_eq!(simulator.host().node, successors[2]);
    assert_eq!(finish_with_one_result(&mut simulator).await, 1);
}

#[tokio::test]
async fn the_last_survivor_plays_on_when_each_new_host_is_killed_soon_after_it_takes_over() {
    let mut simulator = on_a_players_machine(4).await;
    for _ in 0..3 {
        simulator.lose_host(false).await;
        let hosts = simulator.hosts.len();
        assert!(simulator.until(|it| it.hosts.len() > hosts).await);
        simulator.steps(SECOND * 7 / 10).await;
    }
    assert_eq!(
        (finish_with_one_result(&mut simulator).await, simulator.survivors().count()),
        (3, 1)
    );
}

#[tokio::test]
async fn a_few_who_merely_lost_their_own_connections_reconnect_and_never_take_over() {
    let mut simulator = on_a_dedicated_host(5).await;
    let first_two = simulator.successors().await[..2].to_vec();
    simulator.cut_off(first_two, Duration::from_millis(3100));
    until_healed(&mut simulator).await;
    assert!(simulator.finish().await);
    let totals = simulator.check();
    assert_eq!((totals.reconnections, totals.migrations), (2, 0));
}

#[tokio::test]
async fn a_minority_that_is_cut_off_plays_on_and_then_adopts_the_majoritys_match() {
    let mut simulator = on_a_players_machine(5).await;
    simulator.cut_off(vec![Node::Player(1), Node::Player(2)], Duration::from_secs(15));
    simulator.steps(10 * SECOND).await;
    assert_eq!(simulator.rooms(), 2);
    assert!(until_healed(&mut simulator).await < 3.0);
    assert_eq!(finish_with_one_result(&mut simulator).await, 1);
    assert_eq!(simulator.host().id, simulator.hosts[0].id, "the majority was never moved");
}

#[tokio::test]
async fn a_players_host_that_is_cut_off_for_75_seconds_comes_back_to_the_room_and_its_score() {
    let room = usual_room().set(SettingChange::DurationSeconds(120));
    let mut simulator = playing(Scenario::new(1, room, good_lines(3)).hosted_by_a_player()).await;
    let host = simulator.machines[0].me();
    assert!(simulator.until(|it| it.frame().scoreboard.score(host).unwrap().kills > 0).await);
    simulator.steps(SECOND).await;
    simulator.cut_off(vec![Node::Player(0)], Duration::from_secs(75));
    simulator.steps(74 * SECOND).await;
    assert!(simulator.frame().room.member(host).is_none(), "its seat has run out");

    assert!(until_healed(&mut simulator).await < 5.0);
    assert!(simulator.frame().scoreboard.score(host).unwrap().kills > 0);
    assert_eq!(finish_with_one_result(&mut simulator).await, 1);
    for machine in &simulator.machines {
        assert_eq!(count(machine, |it| matches!(it, RoomNotice::Result(_))), 1);
    }
}

/// Everyone finishes the match elsewhere, and is back on the dedicated host for the next.
async fn finish_and_come_back(mut simulator: Simulator) {
    assert_eq!(finish_with_one_result(&mut simulator).await, 1);
    let dedicated = simulator.hosts.iter().filter(|host| host.node == Node::Dedicated);
    assert!(dedicated.flat_map(|host| &host.frames).all(|frame| frame.room.result.is_none()));

    assert!(simulator.until(|it| it.host().node == Node::Dedicated && it.is_together()).await);
    assert!(simulator.until(|it| it.frame().room.phase == Phase::Play).await);
    assert_eq!(simulator.frame().room.present().count(), simulator.machines.len());
}

#[tokio::test]
async fn a_dedicated_host_that_was_stopped_for_8_seconds_gives_way_and_gets_the_room_back() {
    let mut simulator = on_a_dedicated_host(3).await;
    simulator.suspend_dedicated_host(Duration::from_secs(8));
    assert!(until_healed(&mut simulator).await < 5.0);
    finish_and_come_back(simulator).await;
}

#[tokio::test]
async fn the_players_of_a_dedicated_host_that_restarts_finish_their_match_and_come_back() {
    for (people, down_ticks) in [(1, 6), (3, 6), (3, 5 * SECOND)] {
        let mut simulator = on_a_dedicated_host(people).await;
        simulator.lose_host(false).await;
        simulator.steps(down_ticks).await;
        simulator.start_dedicated_host().await;
        finish_and_come_back(simulator).await;
    }
}

#[tokio::test]
async fn the_others_follow_a_successor_whose_address_has_changed() {
    for ticks_until_crash in [0, SECOND, 5 * SECOND] {
        let mut simulator = on_a_dedicated_host(3).await;
        let successor = simulator.successors().await[0];
        simulator.change_address(successor).await;
        simulator.steps(ticks_until_crash).await;
        simulator.lose_host(false).await;
        assert!(until_all_follow(&mut simulator).await < 8.0);
        finish_with_one_result(&mut simulator).await;
    }
}

#[tokio::test]
async fn a_ban_and_a_lock_outlive_the_host() {
    let mut simulator = on_a_dedicated_host(4).await;
    let is_leader = |it: &ClientMachine| simulator.frame().room.leader() == Some(it.me());
    let leader = simulator.machines.iter().position(is_leader).unwrap();
    let banned = (leader + 1) % 4;
    for request in [RoomRequest::Ban(simulator.machines[banned].me()), RoomRequest::Lock(true)] {
        simulator.machines[leader].driver.client.request(request);
    }
    simulator.steps(30).await;
    let why = Disconnect::Closed(CloseReason::Banned);
    assert_eq!(*simulator.machines[banned].client().status(), Status::Ended(why));
    simulator.kill(Node::Player(banned));

    simulator.lose_host(true).await;
    until_all_follow(&mut simulator).await;
    let names = ["Client 1", "Client 2", "Client 3", "Client 4"];
    for (who, refusal) in [(names[banned], "banned"), ("Stranger", "locked")] {
        let mut person = Person::connect(simulator.room(), who, who).await;
        simulator.step().await;
        person.listen();
        assert!(person.close_reason().unwrap().contains(refusal));
    }
}

#[tokio::test]
async fn chat_reaches_everyone_who_has_not_muted_its_author() {
    let mut simulator = on_a_dedicated_host(3).await;
    let author = simulator.machines[0].me();
    simulator.machines[1].driver.client.set_muted(author, true);
    simulator.machines[0].driver.client.chat("gg", false);
    simulator.steps(30).await;
    let line = Event::Chat { from: author, text: "gg".to_owned(), is_for_team: false };
    let heard = |machine: &ClientMachine| machine.events().filter(|event| **event == line).count();
    assert_eq!(simulator.machines.iter().map(heard).collect::<Vec<_>>(), [1, 0, 1]);
}

#[tokio::test]
async fn when_the_first_successor_is_cut_off_as_the_host_quits_everyone_ends_up_with_the_second() {
    let mut simulator = on_a_dedicated_host(4).await;
    let successors = simulator.successors().await;
    simulator.lose_host(true).await;
    assert!(simulator.until(|it| it.hosts.len() > 1).await);
    simulator.cut_off(vec![successors[0]], Duration::from_secs(4));
    until_healed(&mut simulator).await;
    let nodes: Vec<_> = simulator.hosts.iter().map(|host| host.node).collect();
    assert_eq!(nodes, [Node::Dedicated, successors[0], successors[1]]);
    assert_eq!(simulator.host().node, successors[1]);
    finish_with_one_result(&mut simulator).await;
}
