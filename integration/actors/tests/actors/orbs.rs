use bankshot_actor_tests::harness::Room;
use bankshot_rules::{Phase, SettingChange};
use glam::Vec2;

#[tokio::test]
async fn an_orb_reaches_top_speed_in_a_tenth_of_a_second_and_diagonals_are_no_faster() {
    let mut room = Room::empty_arena(["Ada", "Bo"]).await;
    room.place("Ada", (-4.0, 0.0)).walk("Ada", (1.0, 0.0));
    room.place("Bo", (4.0, -4.0)).walk("Bo", (1.0, 1.0));
    room.ticks(5).await;
    assert!(room.orb("Ada").velocity.length() < 6.0);
    room.tick().await;
    for _ in 0..20 {
        assert_eq!(room.orb("Ada").velocity, Vec2::new(7.0, 0.0));
        assert!((room.orb("Bo").velocity.length() - 7.0).abs() < 0.02);
        room.tick().await;
    }
}

#[tokio::test]
async fn an_orb_slides_over_the_seam_of_two_boxes_as_along_one() {
    let two = "walls = [{ center = [-3, 2], size = [6, 1] }, { center = [3, 2], size = [6, 1] }]";
    let one = "walls = [{ center = [0, 2], size = [12, 1] }]";
    let mut ends = Vec::new();
    for walls in [two, one] {
        let mut room = Room::with(["Ada"]).arena(walls).play().await;
        room.place("Ada", (-3.0, 1.0)).walk("Ada", (1.0, 1.0)).ticks(80).await;
        ends.push(room.orb("Ada").position);
    }
    assert_eq!(ends[0], ends[1]);
    assert!(ends[0].x > 3.0 && ends[0].y == 1.0, "{ends:?}");
}

#[tokio::test]
async fn orbs_block_each_other_unless_the_setting_is_off() {
    for blocks in [true, false] {
        let mut room =
            Room::with(["Ada", "Bo"]).set(SettingChange::OrbBlocking(blocks)).play().await;
        room.place("Ada", (-2.0, 0.0)).walk("Ada", (1.0, 0.0));
        room.place("Bo", (2.0, 0.0)).walk("Bo", (-1.0, 0.0)).ticks(40).await;
        let gap = room.orb("Bo").position.x - room.orb("Ada").position.x;
        assert!(if blocks { (gap - 1.0).abs() < 0.01 } else { gap < -4.0 }, "{gap}");
    }
}

#[tokio::test]
async fn the_dead_return_after_two_seconds_at_the_spawn_farthest_from_enemies() {
    let mut room = Room::empty_arena(["Ada", "Bo"]).await;
    room.kill("Ada", "Bo").await;
    room.place("Ada", (-9.0, -5.0));
    assert_eq!(room.until(|room| room.orb("Bo").is_alive()).await, 120);
    assert_eq!((room.orb("Bo").position, room.orb("Bo").health), (Vec2::new(11.0, 7.0), 100));
}

#[tokio::test]
async fn a_spawn_in_the_path_of_a_shot_is_passed_over() {
    let mut room = Room::empty_arena(["Ada", "Bo"]).await;
    room.kill("Ada", "Bo").await;
    room.place("Ada", (-9.0, -5.0)).ticks(110).await;
    room.fire_at("Ada", (11.0, 7.0)).await;
    room.until(|room| room.orb("Bo").is_alive()).await;
    let at = room.orb("Bo").position;
    assert!(at.x == 11.0 && at.y < 7.0, "{at}");
}

#[tokio::test]
async fn protection_lasts_a_second_and_a_half_and_shots_pass_through_it() {
    let mut room = Room::empty_arena(["Ada", "Bo"]).await;
    room.place("Ada", (-2.0, 0.0)).edit("Bo", |orb| orb.position = Vec2::new(2.0, 0.0));
    room.shoot("Ada", "Bo").await;
    room.ticks(20).await;
    assert!(room.orb("Bo").is_alive() && room.frame.projectiles.shots[0].flight.position().x > 3.0);
    room.until(|room| !room.orb("Bo").protection.is_running()).await;
    assert_eq!(room.frame.tick - room.frame.room.phase_started, 90);
}

#[tokio::test]
async fn firing_ends_protection() {
    let mut room = Room::empty_arena(["Ada"]).await;
    assert!(room.orb("Ada").protection.is_running());
    room.fire_at("Ada", (0.0, 0.0)).await;
    assert!(!room.orb("Ada").protection.is_running());
}

#[tokio::test]
async fn sixteen_orbs_that_spawn_on_one_tick_do_not_overlap_even_on_two_spawns() {
    let crowded = "size = [12, 8]\nseats = 16\nspawns = [{ at = [-5, -3] }, { at = [5, 3] }]";
    for map in ["foundry", "crowded"] {
        let builder = Room::with([]).file(bankshot_content::ContentKind::Map, "crowded", crowded);
        let mut room = builder.map(map).bots(&["easy"; 16]).lobby().await;
        room.until_phase(Phase::Countdown).await;
        let orbs = &room.frame.orbs;
        assert_eq!(orbs.iter().filter(|orb| orb.is_alive()).count(), 16);
        for (seat, orb) in orbs.iter().enumerate() {
            assert!(room.frame.stage.arena.fits(orb.position, 0.5));
            assert!(orbs[..seat].iter().all(|other| other.position.distance(orb.position) >= 1.0));
        }
    }
}

#[tokio::test]
async fn a_hit_knocks_an_orb_back_but_not_into_a_wall() {
    let mut room = Room::with(["Ada", "Bo"]).weapon("repeater").play().await;
    room.place("Ada", (8.0, 0.0)).place("Bo", (11.48, 0.0));
    room.shoot("Ada", "Bo").await;
    room.until(|room| room.orb("Bo").health < 100).await;
    assert_eq!(room.orb("Bo").velocity, Vec2::new(3.0, 0.0));
    room.ticks(10).await;
    assert_eq!(room.orb("Bo").position, Vec2::new(11.5, 0.0));
}

#[tokio::test]
async fn nobody_moves_or_fires_in_the_countdown() {
    let mut room = Room::with(["Ada"]).lobby().await;
    room.request("Ada", bankshot_rules::RoomRequest::Start).await;
    let spawn = room.orb("Ada").position;
    room.walk("Ada", (-spawn.x, 0.0)).person("Ada").input.fire_held = true;
    room.until_phase(Phase::Play).await;
    assert_eq!((room.orb("Ada").position, room.launches().len()), (spawn, 0));
    room.tick().await;
    assert!(room.orb("Ada").position != spawn && room.launches().len() == 1);
}
