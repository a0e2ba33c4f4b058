use bankshot_actor_tests::harness::{Room, RoomBuilder};
use bankshot_rules::{Phase, SettingChange};

fn shrinking(builder: RoomBuilder) -> RoomBuilder {
    builder.set(SettingChange::Shrinking(true)).set(SettingChange::DurationSeconds(130))
}

#[tokio::test]
async fn the_walls_close_to_a_third_in_two_minutes_and_push_an_orb_ahead_of_them() {
    let mut room = shrinking(Room::with(["Ada"])).play().await;
    room.place("Ada", (11.5, 7.5));
    for (ticks, size) in [(3600, (16.0, 10.667)), (3600, (8.0, 5.333)), (300, (8.0, 5.333))] {
        room.ticks(ticks).await;
        let now = room.frame.stage.arena.size();
        assert!(now.abs_diff_eq(size.into(), 0.01), "{now}");
        assert!(room.orb("Ada").position.abs_diff_eq(now / 2.0 - 0.5, 0.002));
    }
}

#[tokio::test]
async fn an_obstacle_sinks_before_it_could_crush_an_orb_against_the_wall() {
    let wall = "walls = [{ center = [9.5, 0], size = [1, 6] }]";
    let mut room = shrinking(Room::with(["Ada"]).arena(wall)).play().await;
    room.place("Ada", (11.0, 0.0)).until(|room| room.frame.stage.arena.walls().count() == 0).await;
    // The gap was 2 m, and is kept to 1.4 orbs.
    assert!((room.frame.stage.arena.scale() - 0.7).abs() < 1e-3);
    assert!(room.orb("Ada").position.y == 0.0 && room.orb("Ada").position.x > 7.4);
}

#[tokio::test]
async fn bots_spawn_score_and_stay_out_of_the_walls_as_any_map_closes() {
    for (mode, map) in [("hill", "gauntlet"), ("deathmatch", "foundry"), ("portals", "triptych")] {
        let builder = Room::with([]).mode(mode).map(map).bots(&["normal"; 6]);
        let builder =
            builder.edit(bankshot_content::ContentKind::Tuning, "game", "time = 120", "time = 15");
        let mut room = shrinking(builder).set(SettingChange::DurationSeconds(20)).play().await;
        while room.phase() == Phase::Play {
            let mut living = room.frame.orbs.iter().filter(|orb| orb.is_alive());
            assert!(living.all(|orb| room.frame.stage.arena.fits(orb.position, 0.5)), "{map}");
            room.tick().await;
        }
        assert!(!room.kills().is_empty(), "{mode} on {map}");
    }
}
