//! Moving walls and bricks across the network.

use std::time::Duration;

use bankshot_actor_tests::{
    harness::Room,
    recording::{open, record},
};
use bankshot_content::ContentKind;
use bankshot_replay::Playhead;
use bankshot_rules::{Arena, Input, Phase, WallIndex};
use bankshot_simulator::{ClientConditions, InputSource, Scenario, Simulator};

fn standing_walls(arena: &Arena) -> Vec<WallIndex> {
    arena.walls().map(|(index, _)| index).collect()
}

#[tokio::test]
async fn a_moving_wall_costs_no_bytes_and_is_drawn_where_the_host_has_it() {
    let mut sent = Vec::new();
    for motion in ["spin = 0", "spin = 50"] {
        let room = Room::with([])
            .arena(&format!("walls = [{{ center = [0, 0], size = [8, 1], {motion} }}]"));
        let scenario = Scenario::new(1, room, vec![ClientConditions::new(150, 0, 0); 2]);
        let mut simulator = Simulator::start(&scenario);
        simulator.until_play().await;
        for machine in &mut simulator.machines {
            machine.pilot = InputSource::Manual(Input::default());
        }
        simulator.steps(600).await;
        simulator.machines[0].snapshots_sent.clear();
        simulator.steps(300).await;
        sent.push(
            simulator.machines[0].snapshots_sent.iter().map(|&(_, bytes)| bytes).sum::<usize>(),
        );

        let view = simulator.machines[0].client().view().unwrap();
        let host = simulator.frame().stage.at(&simulator.frame().room, view.time);
        assert_eq!(view.stage.arena.wall(0), host.arena.wall(0));
        assert_eq!(view.stage.arena.wall(0).outline.yaw_degrees == 0.0, motion == "spin = 0");
    }
    assert!(sent[0] > 0 && sent[1] == sent[0], "{sent:?}");
}

#[tokio::test]
async fn a_joiner_a_new_host_and_a_replay_that_is_sought_have_the_same_broken_bricks() {
    let room = Room::with([]).map("breakout").edit(
        ContentKind::Material,
        "brick",
        "returns = 20",
        "returns = 40",
    );
    let mut lines = vec![ClientConditions::new(100, 10, 5); 6];
    lines[5].faults.outages.push(Duration::from_secs(4)..Duration::from_secs(22));
    let mut simulator = Simulator::start(&Scenario::new(1, room, lines));
    simulator.machines[0].driver.client.take_confirmed();
    simulator.until_play().await;
    let walls = simulator.frame().stage.map().walls.len();
    let is_broken = |arena: &Arena| standing_walls(arena).len() + 3 <= walls;
    assert!(simulator.until(|it| it.now().as_secs() > 22 && it.is_together()).await);

    // Its first keyframe since the outage has brought all that it missed.
    let joiner = simulator.machines[5].client();
    let truth = &simulator.hosts[0].frames[joiner.stats().confirmed_tick as usize];
    assert!(is_broken(&truth.stage.arena));
    assert_eq!(joiner.frame().unwrap().bricks, truth.bricks);

    simulator.lose_host(false).await;
    assert!(simulator.finish().await);
    simulator.check();
    let (old, new) = (&simulator.hosts[0].frames, &simulator.host().frames);
    assert!(is_broken(&new[0].stage.arena));
    assert!(old.iter().rev().take(30).any(|frame| frame.bricks == new[0].bricks));

    let replay = open(&record(simulator.machines[0].driver.client.take_confirmed())[0]);
    let mut playhead = Playhead::new(replay);
    let in_play = simulator.hosts[0].frames.iter().filter(|frame| frame.room.phase == Phase::Play);
    for frame in in_play.rev().skip(30).step_by(97) {
        playhead.seek(frame.tick as f64);
        let shown = standing_walls(&playhead.view(None).stage.arena);
        assert_eq!(shown, standing_walls(&frame.stage.arena), "at {}", frame.tick);
    }
}
