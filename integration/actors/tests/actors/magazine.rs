use bankshot_actor_tests::harness::Room;
use bankshot_rules::Tick;

/// The ticks of Ada's shots, counted from the first, when she holds Fire for this long.
async fn cadence(weapon: &str, ticks: u32) -> Vec<Tick> {
    let mut room = Room::with(["Ada"]).weapon(weapon).play().await;
    room.person("Ada").input.fire_held = true;
    for _ in 0..ticks {
        // Kept protected, so that her own shots do not end the trial.
        room.edit("Ada", |orb| orb.shield = 9).tick().await;
    }
    let launches = room.launches();
    launches.iter().map(|launch| launch.tick - launches[0].tick).collect()
}

#[tokio::test]
async fn held_fire_empties_the_magazine_and_then_follows_the_reload() {
    assert_eq!(cadence("blaster", 200).await, [0, 12, 24, 60, 120, 180]);
    assert_eq!(cadence("scatter", 200).await, [0, 30, 84, 168]);
    assert_eq!(cadence("railgun", 250).await, [0, 120, 240]);
    let repeater = [0, 6, 12, 18, 24, 30, 36, 42, 48, 54, 63, 84];
    assert_eq!(cadence("repeater", 100).await, repeater);
}

#[tokio::test]
async fn rounds_return_one_a_second_from_the_first_shot_and_later_shots_leave_the_timer_running() {
    let mut room = Room::empty_arena(["Ada"]).await;
    room.place("Ada", (0.0, 0.0)).edit("Ada", |orb| orb.shield = 9);
    let mut rounds = Vec::new();
    for tick in 0..200 {
        if [0, 45].contains(&tick) {
            room.pull_trigger("Ada", (5.0, 3.0));
        }
        room.tick().await;
        rounds.push((tick, room.orb("Ada").magazine.rounds));
    }
    rounds.dedup_by_key(|&mut (_, rounds)| rounds);
    assert_eq!(rounds, [(0, 2), (45, 1), (60, 2), (120, 3)]);
}

#[tokio::test]
async fn a_press_waits_eight_ticks_for_the_weapon_and_no_longer() {
    for (ticks_early, shots) in [(8, 2), (9, 1)] {
        let mut room = Room::empty_arena(["Ada"]).await;
        room.place("Ada", (0.0, 0.0)).fire_at("Ada", (5.0, 3.0)).await;
        room.ticks(11 - ticks_early).await;
        room.fire_at("Ada", (5.0, 3.0)).await;
        room.ticks(20).await;
        let ticks: Vec<_> =
            room.launches().iter().map(|l| l.tick - room.launches()[0].tick).collect();
        assert_eq!(ticks, [0, 12][..shots]);
    }
}
