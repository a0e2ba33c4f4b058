use bankshot_actor_tests::harness::Room;
use bankshot_content::ContentKind;
use bankshot_rules::Flight;

/// One shot across the arena and back, as it was in the last tick of its life; and the tick
/// in which it ended.
async fn last_seen(mut room: Room) -> (Flight, u32) {
    room.place("Ada", (0.0, 0.0)).fire_at("Ada", (0.0, 8.0)).await;
    room.place("Ada", (-10.0, 0.0));
    let (mut flight, mut ticks) = (room.frame.projectiles.shots[0].flight, 1);
    while let Some(shot) = room.frame.projectiles.shots.get(room.frame.projectiles.shots.len() / 2)
    {
        flight = shot.flight;
        ticks += 1;
        room.tick().await;
    }
    (flight, ticks)
}

#[tokio::test]
async fn each_weapon_flies_at_its_speed_until_its_bounces_or_its_life_run_out() {
    // The walls are 16 m apart. The blaster's sixth wall comes just before its five seconds are up.
    let weapons = [
        ("blaster", 18.0, 5, 288),
        ("repeater", 22.0, 2, 108),
        ("scatter", 16.0, 2, 90),
        ("railgun", 45.0, 8, 179),
    ];
    for (weapon, speed, bounces, life_ticks) in weapons {
        let (flight, ticks) = last_seen(Room::with(["Ada"]).weapon(weapon).play().await).await;
        assert_eq!((flight.bounces(), ticks), (bounces, life_ticks), "{weapon}");
        assert!((flight.flown() - speed * (ticks - 1) as f32 / 60.0).abs() < 1e-3, "{weapon}");
    }
}

#[tokio::test]
async fn with_its_bounces_spent_a_shot_ends_on_the_next_wall_or_at_the_last_bounce() {
    for (ending, meters) in [("next-wall", 7.85 + 2.0 * 15.7), ("last-bounce", 7.85 + 15.7)] {
        let rule = format!("bounces = 2\nends_at = \"{ending}\"");
        let room = Room::with(["Ada"])
            .edit(ContentKind::Weapon, "blaster", "bounces = 5", &rule)
            .play()
            .await;
        let (flight, _) = last_seen(room).await;
        assert!((0.0..0.3).contains(&(meters - flight.flown())), "{ending}: {}", flight.flown());
    }
}

#[tokio::test]
async fn the_repeater_kills_with_its_third_hit() {
    let mut room = Room::with(["Ada", "Bo"]).weapon("repeater").play().await;
    room.place("Ada", (-4.0, 0.0)).place("Bo", (0.0, 0.0));
    for health in [66, 32, 0] {
        room.shoot("Ada", "Bo").await;
        room.until_shots_end().await;
        assert_eq!(room.orb("Bo").health, health);
    }
    assert_eq!((room.score("Ada").points, room.score("Ada").hits), (1, 3));
}

#[tokio::test]
async fn the_scatter_spends_one_round_on_five_pellets_over_24_degrees() {
    let mut room = Room::with(["Ada", "Bo"]).weapon("scatter").play().await;
    room.place("Ada", (-4.0, 0.0)).place("Bo", (4.0, 0.0)).shoot("Ada", "Bo").await;
    let degrees = room
        .frame
        .projectiles
        .shots
        .iter()
        .map(|shot| shot.flight.direction().to_angle().to_degrees().round());
    assert_eq!(degrees.collect::<Vec<_>>(), [-12.0, -6.0, 0.0, 6.0, 12.0]);
    assert_eq!(room.orb("Ada").magazine.rounds, 1);
    room.ticks(32).await;
    assert_eq!((room.orb("Bo").health, room.score("Ada").accuracy()), (60, Some(0.2)));
}

#[tokio::test]
async fn the_railgun_kills_with_one_hit() {
    let mut room = Room::with(["Ada", "Bo"]).weapon("railgun").play().await;
    room.place("Ada", (-4.0, 0.0)).place("Bo", (4.0, 0.0)).shoot("Ada", "Bo").await;
    assert_eq!(room.until_kill().await.weapon, "railgun");
    assert_eq!(room.score("Ada").shots, 1);
}
