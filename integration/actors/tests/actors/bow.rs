use bankshot_actor_tests::harness::Room;

async fn archers() -> Room {
    let mut room = Room::with(["Ada", "Bo"]).weapon("bow").play().await;
    room.place("Ada", (-4.0, 0.0)).place("Bo", (4.0, 0.0));
    room
}

#[tokio::test]
async fn speed_damage_and_knockback_grow_with_the_draw_up_to_nine_tenths_of_a_second() {
    for (held, speed, damage) in [(0, 10.0, 25), (27, 21.0, 53), (54, 32.0, 80), (200, 32.0, 80)] {
        let mut room = archers().await;
        room.draw_at("Ada", (4.0, 0.0), held).await;
        assert!(
            (room.frame.projectiles.shots[0].flight.flown() * 60.0 - speed).abs() < 0.1,
            "{held}"
        );
        room.until_shots_end().await;
        let bo = room.orb("Bo");
        assert_eq!(100 - bo.health, damage, "{held}");
        assert!((bo.velocity.x - 12.0 * speed / 32.0).abs() < 0.05, "{held}");
    }
}

#[tokio::test]
async fn a_cancelled_draw_shoots_nothing_and_spends_nothing() {
    let mut room = archers().await;
    room.person("Ada").input.fire_held = true;
    room.ticks(30).await;
    let input = &mut room.person("Ada").input;
    input.fire_held = false;
    input.cancel = true;
    room.ticks(30).await;
    assert_eq!((room.launches().len(), room.orb("Ada").magazine.rounds), (0, 1));
}

#[tokio::test]
async fn a_lost_input_does_not_let_the_arrow_go() {
    let mut room = archers().await;
    room.person("Ada").input.fire_held = true;
    room.ticks(20).await;
    // Ticks that Ada sends nothing for.
    let mut charges = Vec::new();
    for _ in 0..20 {
        let frame = room.handle.tick().await.unwrap();
        assert!(frame.projectiles.shots.is_empty());
        charges.push(frame.orbs[0].charge(&frame.stage.content).is_some());
    }
    assert_eq!(charges.iter().filter(|&&is_drawn| is_drawn).count(), 15, "then she lets it down");
}

#[tokio::test]
async fn a_tap_that_comes_during_the_reload_waits_and_then_shoots() {
    let mut room = archers().await;
    room.draw_at("Ada", (-4.0, 8.0), 0).await;
    room.ticks(18).await;
    room.draw_at("Ada", (-4.0, 8.0), 0).await;
    room.ticks(10).await;
    let launches = room.launches();
    assert_eq!((launches[1].tick - launches[0].tick, launches[1].charge), (24, 0));
}
