use bankshot_actor_tests::harness::Room;
use bankshot_rules::{Drone, DroneId};
use bankshot_simulator::{ClientConditions, Scenario, Simulator};
use bankshot_wire::DRONE_BUDGET_BYTES;
use glam::Vec2;

fn run(lines: Vec<ClientConditions>) -> Scenario {
    let room = Room::with([]).mode("collapse").map("cell");
    Scenario { keeps_pictures: true, ..Scenario::new(1, room, lines) }
}

/// How far each drone and the walls were drawn from where the host had them at that instant.
fn errors(simulator: &Simulator, since: u64) -> (Vec<f32>, f32) {
    let (frames, mut drones, mut walls) = (&simulator.hosts[0].frames, Vec::new(), 0.0_f32);
    for (_, view) in simulator.machines[0].pictures.iter().filter(|(tick, _)| *tick > since) {
        let Some([before, after]) = frames.get(view.time as usize..).and_then(<[_]>::first_chunk)
        else {
            continue;
        };
        let part = view.time.fract() as f32;
        let size = before.stage.arena.size().lerp(after.stage.arena.size(), part);
        walls = walls.max(size.distance(view.stage.arena.size()));
        for drone in before.swarm.drones.iter().filter(|drone| drone.is_solid()) {
            let Some(next) = after.swarm.drones.iter().find(|next| next.id == drone.id) else {
                continue;
            };
            let drawn = view.drones.iter().find(|drawn| drawn.drone.id == drone.id);
            let truth = drone.position.lerp(next.position, part);
            drones.push(drawn.map_or(f32::MAX, |drawn| drawn.drone.position.distance(truth)));
        }
    }
    drones.sort_by(f32::total_cmp);
    (drones, walls)
}

#[tokio::test]
async fn drones_and_walls_are_drawn_where_the_host_will_have_them() {
    let mut simulator = Simulator::start(&run(vec![ClientConditions::new(150, 20, 5); 2]));
    simulator.until_play().await;
    let began = simulator.frame().tick;
    simulator.steps(1800).await;
    let (drones, walls) = errors(&simulator, began);
    let [median, most] = [50, 99].map(|percent| drones[drones.len() * percent / 100]);
    println!("{} drones drawn: median {median} m, 99% {most} m; walls {walls} m", drones.len());
    assert!(drones.len() > 2000 && median < 0.05 && most < 0.5 && walls < 1e-3);
}

#[tokio::test]
async fn five_hundred_drones_share_a_budget_and_all_reach_the_screen() {
    let mut simulator = Simulator::start(&run(vec![ClientConditions::new(60, 10, 2)]));
    simulator.until_play().await;
    simulator.steps(2).await;
    let kind = simulator.frame().stage.content.drones.find("mite").unwrap();
    let drone = |index: u32| {
        let heading = Vec2::from_angle(index as f32 * 2.4);
        let position = -heading * (0.6 + index as f32 / 1250.0) * Vec2::new(14.5, 8.0);
        Drone { id: DroneId(100 + index), kind, position, heading, ..Drone::default() }
    };
    let known = simulator.frame().swarm.drones.clone();
    simulator
        .room()
        .replace_drones(known.into_iter().chain((0..500).map(drone)).collect())
        .await
        .unwrap();
    let began = simulator.frame().tick;
    simulator.steps(70).await;

    let largest = simulator.machines[0].snapshots_sent.iter().map(|&(_, bytes)| bytes).max();
    let (drones, _) = errors(&simulator, began + 40);
    println!(
        "{largest:?} bytes; median {} m, most {:?} m",
        drones[drones.len() / 2],
        drones.last()
    );
    assert!((DRONE_BUDGET_BYTES * 3 / 4..DRONE_BUDGET_BYTES + 200).contains(&largest.unwrap()));
    assert!(drones[drones.len() / 2] < 0.3 && drones[drones.len() - 1] < 3.0);
}

#[tokio::test]
async fn a_new_host_goes_on_with_the_drones_the_wave_and_the_walls() {
    let mut simulator = Simulator::start(&run(vec![ClientConditions::new(60, 5, 1); 3]));
    simulator.until_play().await;
    let is_busy =
        |it: &Simulator| it.frame().scoreboard.run.wave == 3 && it.frame().swarm.drones.len() > 5;
    assert!(simulator.until(is_busy).await);
    simulator.lose_host(true).await;
    assert!(simulator.until(|it| it.hosts.get(1).is_some_and(|new| !new.frames.is_empty())).await);

    let (last, first) = (simulator.hosts[0].frames.last().unwrap(), &simulator.hosts[1].frames[0]);
    assert_eq!(
        (first.scoreboard.run, first.swarm.drones.len()),
        (last.scoreboard.run, last.swarm.drones.len())
    );
    for (old, new) in last.swarm.drones.iter().zip(&first.swarm.drones) {
        assert!(
            (old.id, old.kind) == (new.id, new.kind) && old.position.distance(new.position) < 0.3
        );
    }
    assert!((last.stage.arena.scale() - first.stage.arena.scale()).abs() < 1e-3);
    assert!(first.stage.arena.scale() < 0.97);
}
