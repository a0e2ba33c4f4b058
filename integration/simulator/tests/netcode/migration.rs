use std::time::Duration;

use bankshot_actor_tests::harness::Room;
use bankshot_client::{Disconnect, Event, Status};
use bankshot_rules::{Phase, RoomNotice, RoomRequest};
use bankshot_simulator::{ClientConditions, Scenario, Simulator};
use bankshot_wire::CloseReason;

/// Ten seconds into a match of people on these lines, and two bots.
async fn in_mid_match(lines: Vec<ClientConditions>) -> Simulator {
    let room = Room::with([]).map("pinwheel").bots(&["easy"; 2]);
    let mut simulator = Simulator::start(&Scenario::new(1, room, lines));
    simulator.until_play().await;
    simulator.steps(600).await;
    simulator
}

fn good_lines(count: usize) -> Vec<ClientConditions> {
    vec![ClientConditions::new(60, 5, 1); count]
}

/// The seconds until the room has had this many takeovers, and everyone left plays on with the winner.
async fn until_all_follow(simulator: &mut Simulator, takeovers: u32) -> f32 {
    let began = simulator.now();
    let all_follow = |simulator: &Simulator| {
        let mut clients = simulator.machines.iter().filter(|it| !it.is_dead).map(|it| it.client());
        let Some(winner) = simulator.hosts.get(takeovers as usize) else { return false };
        clients.all(|client| {
            *client.status() == Status::InRoom && client.room().unwrap().epoch == winner.epoch
        })
    };
    assert!(simulator.until(all_follow).await);
    (simulator.now() - began).as_secs_f32()
}

#[tokio::test]
async fn the_match_goes_on_with_its_scores_clock_and_bots_and_a_second_migration_works_too() {
    for (is_polite, limit_seconds) in [(false, 5.0), (true, 1.0)] {
        let mut simulator = in_mid_match(good_lines(4)).await;
        for epoch in [1, 2] {
            simulator.lose_host(is_polite).await;
            let seconds = until_all_follow(&mut simulator, epoch).await;
            assert!(seconds < limit_seconds, "{seconds} s");

            let [old, new] =
                [epoch - 1, epoch].map(|epoch| &simulator.hosts[epoch as usize].frames);
            let (last, first) = (old.last().unwrap(), &new[0]);
            let resumed_from = old.iter().find(|frame| frame.tick + 1 == first.tick).unwrap();
            assert!(last.tick - resumed_from.tick <= if is_polite { 0 } else { 4 });
            assert!(first.scoreboard.scores.iter().any(|score| score.kills > 0));
            assert_eq!(
                (&first.scoreboard.scores, first.room.phase_ends),
                (&resumed_from.scoreboard.scores, last.room.phase_ends)
            );
            simulator.steps(600).await;
        }
        let before = simulator.hosts[2].frames[0].scoreboard.clone();
        assert!(simulator.finish().await);
        simulator.check();
        for bot in simulator.frame().room.members.iter().filter(|member| member.bot.is_some()) {
            assert!(
                simulator.frame().scoreboard.score(bot.id).unwrap().shots
                    > before.score(bot.id).unwrap().shots
            );
        }
        for machine in simulator.machines.iter().filter(|machine| !machine.is_dead) {
            let is_news = |event: &&Event| matches!(event, Event::Room(RoomNotice::HostChanged(_)));
            assert_eq!(machine.events().filter(is_news).count(), 2);
        }
    }
}

#[tokio::test]
async fn the_second_successor_steps_in_when_the_first_goes_down_with_the_host() {
    let mut simulator = in_mid_match(good_lines(4)).await;
    let successors: Vec<usize> = simulator.machines[0]
        .client()
        .successors()
        .iter()
        .map(|successor| successor.address[0].into())
        .collect();
    simulator.machines[successors[0]].is_dead = true;
    simulator.lose_host(false).await;
    assert!(until_all_follow(&mut simulator, 1).await < 5.0);
    assert_eq!(simulator.hosts[1].machine, Some(successors[1]));
    simulator.steps(200).await;
    assert!(simulator.frame().room.is_away(simulator.machines[successors[0]].me()));
}

#[tokio::test]
async fn successors_that_merely_lost_their_own_connections_reconnect_and_never_take_over() {
    // Both successors are cut off together, and find each other before they find the host.
    let mut lines = good_lines(4);
    for line in &mut lines[..2] {
        line.faults.outages.push(Duration::from_secs(15)..Duration::from_millis(18_100));
    }
    let mut simulator = in_mid_match(lines).await;
    let successors: Vec<_> = simulator.machines[0]
        .client()
        .successors()
        .iter()
        .map(|successor| successor.address[0])
        .collect();
    assert!(successors.contains(&0) && successors.contains(&1));
    assert!(simulator.finish().await);
    let totals = simulator.check();
    assert_eq!((totals.reconnections, totals.migrations), (2, 0));
}

#[tokio::test]
async fn a_lone_survivor_never_takes_over_but_can_finish_the_match_offline() {
    let mut simulator = in_mid_match(good_lines(1)).await;
    simulator.lose_host(false).await;
    assert!(simulator.finish().await);
    let client = simulator.machines[0].client();
    assert!(
        matches!(client.status(), Status::Ended(Disconnect::GaveUp { .. }))
            && simulator.hosts.len() == 1
    );

    let room = bankshot_host::RoomHandle::resume(
        client.checkpoint().unwrap(),
        1,
        bankshot_host::Pacing::Stepped,
    );
    let frame = room.tick().await.unwrap();
    assert_eq!(
        (frame.room.phase, &frame.scoreboard.scores),
        (Phase::Play, &client.view().unwrap().scoreboard.scores)
    );
}

#[tokio::test]
async fn a_ban_and_a_lock_outlive_the_host() {
    let mut simulator = in_mid_match(good_lines(4)).await;
    let leader = simulator
        .machines
        .iter()
        .position(|it| simulator.frame().room.leader() == Some(it.me()))
        .unwrap();
    let banned = simulator.machines[(leader + 1) % 4].me();
    for request in [RoomRequest::Ban(banned), RoomRequest::Lock(true)] {
        simulator.machines[leader].driver.client.request(request);
    }
    simulator.steps(30).await;
    let why = Disconnect::Closed(CloseReason::Banned);
    assert_eq!(*simulator.machines[(leader + 1) % 4].client().status(), Status::Ended(why));
    simulator.machines[(leader + 1) % 4].is_dead = true;

    simulator.lose_host(true).await;
    until_all_follow(&mut simulator, 1).await;
    for (who, refusal) in [
        (["Client 1", "Client 2", "Client 3", "Client 4"][(leader + 1) % 4], "banned"),
        ("Stranger", "locked"),
    ] {
        let mut person =
            bankshot_actor_tests::harness::Person::connect(simulator.room(), who, who).await;
        simulator.step().await;
        person.listen();
        assert!(person.close_reason().unwrap().contains(refusal));
    }
}

#[tokio::test]
async fn chat_reaches_everyone_who_has_not_muted_its_author() {
    let mut simulator = in_mid_match(good_lines(3)).await;
    let author = simulator.machines[0].me();
    simulator.machines[1].driver.client.set_muted(author, true);
    simulator.machines[0].driver.client.chat("gg");
    simulator.steps(30).await;
    let line = Event::Chat { from: author, text: "gg".to_owned() };
    let heard = simulator
        .machines
        .iter()
        .map(|machine| machine.events().filter(|event| **event == line).count());
    assert_eq!(heard.collect::<Vec<_>>(), [1, 0, 1]);
}

#[tokio::test]
async fn a_host_that_was_cut_off_follows_the_higher_epoch_and_gets_its_seat_back() {
    let mut lines = good_lines(4);
    lines[0].faults.outages.push(Duration::from_secs(20)..Duration::from_secs(26));
    let mut simulator = in_mid_match(lines).await;
    simulator.lose_host(true).await;
    until_all_follow(&mut simulator, 1).await;
    assert_eq!(simulator.hosts[1].machine, Some(0));
    until_all_follow(&mut simulator, 2).await;
    assert!(simulator.now() < Duration::from_secs(28) && simulator.finish().await);
    assert_eq!(simulator.check().migrations, 2);
}

#[tokio::test]
async fn when_both_successors_take_over_everyone_ends_up_with_the_second() {
    let mut simulator = in_mid_match(good_lines(4)).await;
    // The first successor gets the farewell, and is cut off before anyone reaches it.
    let cut = simulator.now() + Duration::from_millis(60);
    simulator.machines[0].line.faults.outages.push(cut..cut + Duration::from_secs(4));
    simulator.lose_host(true).await;
    until_all_follow(&mut simulator, 2).await;
    let machines: Vec<_> = simulator.hosts.iter().map(|host| host.machine).collect();
    assert_eq!(machines, [None, Some(0), Some(1)]);
    assert!(simulator.finish().await);
    simulator.check();
}
