use bankshot_actor_tests::{bot_trials, harness::Room};
use bankshot_content::ContentKind;
use bankshot_rules::{
    DroneContactResult, DroneState, Phase, RamResult, RoomRequest, SettingChange, ThrowDistance,
};

const IN_A_LINE: [(&str, (f32, f32)); 3] =
    [("post", (2.0, 0.0)), ("post", (4.0, 0.0)), ("post", (6.0, 0.0))];

async fn facing(weapon: &str, drones: &[(&str, (f32, f32))]) -> Room {
    let mut room = Room::with(["Ada"]).without_waves().weapon(weapon).play().await;
    room.put_drones(drones).await;
    room.place("Ada", (0.0, 0.0));
    room
}

fn combos(room: &Room) -> Vec<(u16, i32)> {
    let kill = |struck| match struck {
        DroneContactResult::Destroyed { combo, points, .. } => Some((combo, points)),
        _ => None,
    };
    room.strikes().into_iter().filter_map(kill).collect()
}

#[tokio::test]
async fn a_combo_beats_the_same_kills_apart() {
    let mut together = facing("blaster", &IN_A_LINE).await;
    together.fire_at("Ada", (6.0, 0.0)).await;
    together.until(|room| room.frame.swarm.drones.is_empty()).await;
    assert_eq!(combos(&together), [(1, 10), (2, 20), (3, 30)]);

    let places = [(2.0, 0.0), (0.0, 4.0), (-4.0, -4.0)];
    let mut apart = facing("blaster", &places.map(|at| ("post", at))).await;
    for at in places {
        apart.fire_at("Ada", at).await;
        apart.ticks(20).await;
    }
    assert_eq!(combos(&apart), [(1, 10); 3]);
    let totals =
        [&together, &apart].map(|room| (room.score("Ada").kills, room.frame.scoreboard.run.score));
    assert_eq!(totals, [(3, 60), (3, 30)]);
}

#[tokio::test]
async fn a_kill_after_a_shots_first_second_and_a_half_is_worth_only_its_own_points() {
    // The shot comes back off the east wall, and has flown 27 m when it is at about -3.5.
    for (last, worth) in [(-2.0, (2, 20)), (-6.0, (1, 10))] {
        let mut room = facing("blaster", &[("post", (2.0, 0.0)), ("post", (last, 0.0))]).await;
        room.fire_at("Ada", (6.0, 0.0)).await;
        room.place("Ada", (0.0, 3.0)).until(|room| room.frame.swarm.drones.is_empty()).await;
        assert_eq!(combos(&room), [(1, 10), worth]);
    }
}

#[tokio::test]
async fn a_shot_is_armed_by_its_age_alone_and_spares_a_friend() {
    let mut room = Room::empty_run(["Ada", "Bo"]).await;
    room.place("Ada", (9.0, 0.0)).place("Bo", (10.5, 0.0)).fire_at("Ada", (12.0, 0.0)).await;
    room.ticks(59).await;
    assert_eq!(
        (room.frame.projectiles.shots[0].flight.bounces(), room.orb("Ada").health),
        (1, 100)
    );
    room.until_shots_end().await;
    assert_eq!((room.orb("Ada").health, room.orb("Bo").health), (80, 100));
}

#[tokio::test]
async fn a_warden_stops_a_shot_in_front_and_falls_to_one_in_the_back() {
    let mut room = facing("blaster", &[("warden", (8.0, 0.0))]).await;
    room.fire_at("Ada", (8.0, 0.0)).await;
    assert!(room.until(|room| room.frame.projectiles.shots.is_empty()).await < 30);
    assert!(matches!(room.strikes()[..], [DroneContactResult::Blocked { .. }]));

    // Past it, and back off the east wall.
    room.put_drones(&[("warden", (8.0, 0.0))]).await;
    room.place("Ada", (0.0, 2.5)).fire_at("Ada", (16.6, 0.0)).await;
    room.until(|room| room.strikes().len() == 2).await;
    assert!(matches!(
        room.strikes()[1],
        DroneContactResult::Destroyed { is_bank: true, points: 50, .. }
    ));
}

#[tokio::test]
async fn a_hive_takes_a_hit_from_each_shot_once_and_bursts_into_mites() {
    let mut room = facing("repeater", &[("hive", (7.0, 0.0))]).await;
    for _ in 0..3 {
        room.fire_at("Ada", (7.0, 0.0)).await;
        room.ticks(6).await;
    }
    room.until(|room| room.frame.swarm.drones.len() != 1).await;
    assert!(matches!(
        room.strikes()[..],
        [
            DroneContactResult::Dented,
            DroneContactResult::Dented,
            DroneContactResult::Destroyed { .. }
        ]
    ));
    let mite = room.content().drones.find("mite").unwrap();
    assert_eq!(room.frame.swarm.drones.iter().filter(|drone| drone.kind == mite).count(), 4);
}

#[tokio::test]
async fn a_lancer_stands_to_take_aim_and_then_misses_whoever_steps_aside() {
    for (steps_aside, health) in [(false, 80), (true, 100)] {
        let mut room = facing("blaster", &[("lancer", (6.0, 0.0))]).await;
        room.until(|room| room.frame.swarm.drones[0].mood == DroneState::Lunging).await;
        assert!(room.frame.swarm.drones[0].position.x > 5.5);
        room.walk("Ada", (0.0, f32::from(steps_aside))).ticks(45).await;
        assert_eq!(room.orb("Ada").health, health);
    }
}

#[tokio::test]
async fn every_kind_of_weapon_works_on_drones() {
    let mut sword = facing("sword", &[("warden", (1.9, 0.0)), ("post", (1.2, 1.2))]).await;
    sword.fire_at("Ada", (2.0, 0.5)).await;
    sword.ticks(15).await;
    assert_eq!(combos(&sword).len(), 2, "a blade gets past a shield");

    let mut bow = facing("bow", &IN_A_LINE).await;
    bow.person("Ada").input.fire_held = true;
    bow.fire_at("Ada", (6.0, 0.0)).await;
    bow.ticks(30).await;
    bow.person("Ada").input.fire_held = false;
    bow.ticks(30).await;
    assert_eq!(combos(&bow).last(), Some(&(3, 30)));

    let mut bomb = facing("bomb", &IN_A_LINE).await;
    bomb.person("Ada").input.reach = ThrowDistance::from_meters(4.0);
    bomb.fire_at("Ada", (4.0, 0.0)).await;
    bomb.ticks(80).await;
    assert_eq!(combos(&bomb).last(), Some(&(3, 30)));

    let mut stasis = facing("stasis", &[("mite", (9.0, 0.0))]).await;
    stasis.person("Ada").input.reach = ThrowDistance::from_meters(7.0);
    stasis.fire_at("Ada", (7.0, 0.0)).await;
    stasis.until(|room| room.frame.swarm.drones[0].slowed.is_running()).await;
    assert!((meters_in_a_second(&mut stasis).await - 0.4 * 2.6).abs() < 0.01);
}

async fn meters_in_a_second(room: &mut Room) -> f32 {
    let from = room.frame.swarm.drones[0].position;
    room.ticks(60).await;
    from.distance(room.frame.swarm.drones[0].position)
}

#[tokio::test]
async fn drones_and_walls_follow_the_games_speed() {
    let mut room =
        Room::with(["Ada"]).without_waves().set(SettingChange::SpeedPercent(50)).play().await;
    room.put_drones(&[("mite", (9.0, 0.0))]).await;
    let width = room.place("Ada", (0.0, 0.0)).frame.stage.arena.size().x;
    assert!((meters_in_a_second(&mut room).await - 1.3).abs() < 0.01);
    assert!((width - room.frame.stage.arena.size().x - 16.0 / 240.0).abs() < 1e-3);
}

#[tokio::test]
async fn each_wave_is_larger_and_a_clear_arena_calls_the_next_at_once() {
    let only_posts = "speed = 0.1\ndamage = 1\npack = { cost = 0.25 }";
    let mut builder =
        Room::with(["Ada"]).mode("collapse").file(ContentKind::Drone, "post", only_posts);
    for kind in ["mite", "lancer", "warden", "hive", "wisp"] {
        builder = builder.file(ContentKind::Drone, kind, "speed = 1\ndamage = 1");
    }
    let (mut room, mut sizes) = (builder.play().await, Vec::new());
    for wave in 1..=40 {
        assert!(room.until(|room| room.frame.scoreboard.run.wave == wave).await <= 30);
        sizes.push(room.frame.swarm.drones.len());
        room.put_drones(&[]).await;
    }
    assert!(sizes.is_sorted_by(|a, b| a < b), "{sizes:?}");
}

#[tokio::test]
async fn a_run_ends_with_its_last_person_and_another_try_skips_the_lobby() {
    let mut room = Room::with(["Ada", "Bo"]).without_waves().bots(&["easy"]).play().await;
    for name in ["Ada", "Bo"] {
        assert_eq!(room.phase(), Phase::Play);
        room.put_drones(&[("post", (5.0, 5.0))]).await;
        room.place(name, (5.0, 5.5)).edit(name, |orb| orb.health = 20).tick().await;
        assert_eq!(room.strikes().last(), Some(&DroneContactResult::Rammed(RamResult::Fatal)));
    }
    let result = room.frame.room.result.clone().unwrap();
    assert_eq!((room.phase(), result.winner, result.run.unwrap().wave), (Phase::Results, None, 1));

    room.request("Ada", RoomRequest::Vote(0)).await;
    room.ticks(5).await;
    assert_eq!(room.phase(), Phase::Results);
    room.request("Bo", RoomRequest::Vote(0)).await;
    assert_eq!(room.until_phase(Phase::Play).await, 36);
    assert!(
        room.frame.swarm.drones.is_empty() && room.frame.orbs.iter().all(|orb| orb.health == 100)
    );
    assert_eq!((room.frame.stage.arena.scale(), room.frame.scoreboard.run.wave), (1.0, 0));
}

#[tokio::test]
async fn a_mode_brings_its_own_map_and_shrinking_and_takes_them_away_again() {
    let mut room = Room::with(["Ada"]).lobby().await;
    for (mode, map, shrinking) in [("collapse", "cell", true), ("duel", "test", false)] {
        room.set(SettingChange::Mode(room.content().modes.find(mode).unwrap())).await;
        let stage = &room.frame.stage;
        assert_eq!((stage.map().id(), stage.settings.shrinking), (map, shrinking));
    }
}

#[test]
fn hard_outlasts_easy_and_every_run_ends() {
    let [easy, hard] = ["easy", "hard"]
        .map(|skill| bot_trials::runs("blaster", &[skill], 0..12).spread(|run| run.seconds));
    assert!(hard[1] > easy[1] + 10.0 && hard[2] < 300.0, "easy {easy:?}, hard {hard:?}");
}
