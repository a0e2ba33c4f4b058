use bankshot_actor_tests::harness::Room;
use bankshot_content::ContentKind;
use bankshot_rules::{Phase, SettingChange, TimeScale, Timer};

#[tokio::test]
async fn scales_of_a_half_and_a_tenth_give_a_twentieth() {
    let mut room = Room::with(["Ada", "Bo"])
        .set(SettingChange::SpeedPercent(50))
        .edit(ContentKind::Weapon, "stasis", "time_scale = 0.4", "time_scale = 0.1")
        .play()
        .await;
    room.place("Ada", (-8.0, 0.0)).place("Bo", (0.0, 0.0)).give("Ada", "stasis");
    room.throw_at("Ada", (0.0, 0.0)).await;
    room.until(|room| room.orb("Bo").slowed.is_running()).await;
    assert_eq!(room.orb("Bo").pace(room.frame.stage.speed()), TimeScale::new(0.05));

    room.edit("Bo", |orb| (orb.velocity.y, orb.protection) = (7.0, Timer::ticks(9)));
    room.walk("Bo", (0.0, 1.0)).ticks(100).await;
    let bo = room.orb("Bo");
    assert_eq!(bo.protection, Timer::ticks(4), "100 ticks are 5 of his");
    assert!((bo.position.y - 7.0 * 5.0 / 60.0).abs() < 0.01, "{}", bo.position);

    // Two seconds of the game's time.
    let waited = room.until(|room| room.orb("Bo").time_scale == TimeScale::NORMAL).await;
    assert_eq!(100 + waited, 240);
}

#[tokio::test]
async fn the_game_speed_scales_shots_reloads_and_the_clock() {
    for (percent, ticks_a_second) in [(50, 120), (100, 60), (200, 30)] {
        let builder = Room::with(["Ada"]).set(SettingChange::DurationSeconds(3));
        let mut room = builder.set(SettingChange::SpeedPercent(percent)).play().await;
        room.place("Ada", (-10.0, 0.0)).fire_at("Ada", (0.0, 1.0)).await;
        room.ticks(ticks_a_second - 1).await;
        assert!((room.frame.projectiles.shots[0].flight.flown() - 18.0).abs() < 1e-3, "{percent}");
        assert_eq!(room.until(|room| room.orb("Ada").magazine.rounds == 3).await, 1, "{percent}");
        let left = room.until(|room| room.phase() != Phase::Play).await;
        assert_eq!(ticks_a_second + 1 + left, 3 * ticks_a_second, "{percent}");
    }
}

#[tokio::test]
async fn a_sword_hit_freezes_both_orbs_for_five_ticks_and_a_gun_hit_for_none() {
    for (weapon, frozen) in [("sword", 5), ("repeater", 0)] {
        let mut room = Room::with(["Ada", "Bo"]).weapon(weapon).play().await;
        room.place("Ada", (0.0, 0.0)).place("Bo", (1.6, 0.0));
        room.walk("Ada", (0.0, 1.0)).walk("Bo", (0.0, 1.0)).shoot("Ada", "Bo").await;
        room.until(|room| room.orb("Bo").health < 100).await;
        let places = |room: &Room| ["Ada", "Bo"].map(|name| room.orb(name).position);
        let hit_at = places(&room);
        room.ticks(frozen).await;
        assert_eq!(places(&room), hit_at, "{weapon}");
        room.tick().await;
        assert!(places(&room).iter().zip(hit_at).all(|(now, then)| *now != then), "{weapon}");
    }
}
