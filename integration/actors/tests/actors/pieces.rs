//! Materials, moving walls, teleporters, floors and team spawns.

use bankshot_actor_tests::harness::Room;
use bankshot_content::{ContentKind, SourceFile, Sources};
use bankshot_rules::SettingChange;
use glam::Vec2;

/// Ada and Bo face each other across a wall of this material.
async fn across(material: &str) -> Room {
    let wall = format!("walls = [{{ center = [0, 0], size = [0.5, 6], material = {material:?} }}]");
    let room = Room::with(["Ada", "Bo"]).arena(&wall).set(SettingChange::DurationSeconds(120));
    let mut room = room.play().await;
    room.place("Ada", (-4.0, 0.0)).place("Bo", (4.0, 0.0));
    room
}

async fn in_arena(pieces: &str) -> Room {
    let mut room = Room::with(["Ada", "Bo"]).arena(pieces).play().await;
    room.place("Bo", (11.0, 7.0));
    room
}

#[tokio::test]
async fn glass_stops_an_orb_and_lets_a_shot_through() {
    let mut room = across("glass").await;
    room.walk("Ada", (1.0, 0.0)).ticks(60).await;
    assert!((room.orb("Ada").position.x + 0.75).abs() < 0.01);
    room.shoot("Ada", "Bo").await;
    let kill = room.until_kill().await;
    assert_eq!((kill.victim, kill.bounces), ("Bo", 0));
}

#[tokio::test]
async fn a_screen_stops_a_shot_and_lets_an_orb_through() {
    let mut room = across("screen").await;
    room.shoot("Ada", "Bo").await;
    room.until(|room| room.frame.projectiles.shots[0].flight.bounces() == 1).await;
    assert!(room.frame.projectiles.shots[0].flight.direction().x < 0.0);
    room.place("Ada", (-2.0, 2.0)).walk("Ada", (1.0, 0.0)).ticks(40).await;
    assert!(room.orb("Ada").position.x > 1.0);
}

#[tokio::test]
async fn felt_swallows_a_shot_and_leaves_no_burst() {
    let mut room = across("felt").await;
    room.give("Ada", "grenade").place("Ada", (-1.6, 0.0)).shoot("Ada", "Bo").await;
    room.ticks(10).await;
    assert!(room.frame.projectiles.shots.is_empty());
    assert_eq!((room.orb("Ada").health, room.orb("Bo").health), (100, 100));
}

#[tokio::test]
async fn a_bumper_speeds_a_shot_up_and_flings_an_orb() {
    let mut room = across("bumper").await;
    room.fire_at("Ada", (0.0, 2.0)).await;
    room.until(|room| room.frame.projectiles.shots[0].flight.bounces() == 1).await;
    assert!((room.frame.projectiles.shots[0].flight.pace() * 60.0 - 18.0 * 1.3).abs() < 0.01);
    room.walk("Bo", (-1.0, 0.0)).until(|room| room.orb("Bo").velocity.x > 0.0).await;
    assert!(room.orb("Bo").velocity.x > 19.0);
}

#[tokio::test]
async fn a_brick_breaks_at_the_second_hit_and_comes_back_once_nobody_is_in_its_place() {
    let mut room = across("brick").await;
    let stands = |room: &Room| room.frame.stage.arena.stands(0);
    for _ in 0..2 {
        assert!(stands(&room));
        room.place("Ada", (-4.0, 0.0)).fire_at("Ada", (0.0, 0.0)).await;
        room.place("Ada", (-4.0, 5.0)).ticks(35).await;
    }
    assert!(!stands(&room));
    room.edit_world().projectiles = Default::default();
    room.place("Ada", (-4.0, 0.0)).shoot("Ada", "Bo").await;
    assert_eq!(room.until_kill().await.bounces, 0);

    room.place("Ada", (0.0, 0.0)).ticks(25 * 60).await;
    assert!(!stands(&room));
    assert!(room.place("Ada", (-4.0, 0.0)).until(stands).await < 30);
}

#[tokio::test]
async fn a_round_wall_reflects_about_the_line_from_its_center() {
    let mut room = in_arena("walls = [{ center = [0, 0], radius = 1.85 }]").await;
    // With its own radius, the shot meets the wall 2 m from its center.
    let height = 2.0_f32.sqrt();
    room.place("Ada", (-6.0, height)).fire_at("Ada", (0.0, height)).await;
    room.until(|room| room.frame.projectiles.shots[0].flight.bounces() == 1).await;
    assert!(room.frame.projectiles.shots[0].flight.direction().distance(Vec2::Y) < 0.01);
}

#[tokio::test]
async fn a_wall_spins_or_slides_by_the_clock_and_pushes_an_orb() {
    let mut room = in_arena(
        "walls = [{ center = [-6, 0], size = [6, 0.5], spin = 45 },
                  { center = [2, 0], size = [1, 3], slide = [5, 0], period = 4 }]",
    )
    .await;
    room.place("Ada", (4.0, 0.0)).until(|room| room.frame.stage.arena.played() == 120.0).await;
    let [spinner, slider] = [0, 1].map(|index| room.frame.stage.arena.wall(index).outline);
    assert_eq!((spinner.yaw_degrees, slider.center), (90.0, Vec2::new(7.0, 0.0)));
    assert!(room.orb("Ada").position.distance(Vec2::new(8.0, 0.0)) < 0.01);
}

#[tokio::test]
async fn a_teleporter_carries_a_shot_with_no_bounce_and_an_orb_only_once() {
    let mut room = in_arena("teleporters = [{ at = [[-6, -4], [4, 4]], radius = 1 }]").await;
    room.place("Ada", (-10.0, -4.0)).place("Bo", (8.0, 4.0)).fire_at("Ada", (0.0, -4.0)).await;
    let kill = room.until_kill().await;
    assert_eq!((kill.victim, kill.bounces, kill.points), ("Bo", 0, 1));

    room.walk("Ada", (1.0, 0.0)).until(|room| room.orb("Ada").position.y > 0.0).await;
    assert!(room.orb("Ada").position.distance(Vec2::new(3.0, 4.0)) < 0.2);
    room.ticks(40).await;
    assert!(room.orb("Ada").position.x > 7.0);
}

#[tokio::test]
async fn an_orb_slides_on_where_the_floor_is_ice() {
    let mut room = in_arena("zones = [{ center = [0, -4], size = [24, 8], floor = 'ice' }]").await;
    for (name, y) in [("Ada", -4.0), ("Bo", 4.0)] {
        room.place(name, (0.0, y)).edit(name, |orb| orb.velocity = Vec2::new(7.0, 0.0));
    }
    room.ticks(60).await;
    assert!(room.orb("Ada").position.x > 2.0 && room.orb("Bo").position.x < 0.4);
}

#[tokio::test]
async fn a_conveyor_adds_its_speed_to_an_orbs_own() {
    let mut room =
        in_arena("zones = [{ center = [0, 0], size = [16, 8], yaw = 90, floor = 'conveyor' }]")
            .await;
    room.place("Ada", (0.0, -6.0)).place("Bo", (2.0, 0.0)).walk("Bo", (0.0, -1.0)).ticks(30).await;
    assert_eq!([room.orb("Ada").velocity.y, room.orb("Bo").velocity.y], [4.5, 4.5 - 7.0]);
}

#[tokio::test]
async fn a_team_enters_only_at_its_own_spawns() {
    let map = "size = [24, 16]\nseats = 4\n\
               spawns = [{ at = [-9, 0], team = 1 }, { at = [9, 0], team = 2 }, { at = [9, 5], team = 2 }]";
    for seed in 0..8 {
        let room = Room::with(["Ada", "Bo", "Cy"]).file(ContentKind::Map, "test", map);
        let room = room.mode("team-deathmatch").seed(seed).play().await;
        let sides = ["Ada", "Bo", "Cy"].map(|name| room.orb(name).position.x.signum());
        assert_eq!(sides, [-1.0, 1.0, -1.0]);
    }
}

#[test]
fn check_names_each_fault_of_a_piece_or_a_behavior() {
    let map = |pieces| {
        format!("size = [24, 16]\nspawns = [{{ at = [-11, 7] }}, {{ at = [11, 7] }}]\n{pieces}")
    };
    let faults = [
        (ContentKind::Map, map("teleporters = [{ at = [1, 0] }]"), "two places, one for each disc"),
        (ContentKind::Map, map("players = [4, 8]"), "only 2 seats"),
        (ContentKind::Map, map("walls = [{ center = [0, 0], radius = 1, material = 'ice' }]"), "is a floor"),
        (ContentKind::Map, map("[colors]\nseats = 4"), "move it above the first [section]"),
        (
            ContentKind::Map,
            map("walls = [{ center = [0, 0], radius = 1 }]\nteleporters = [{ at = [[1.5, 0], [8, 0]] }]"),
            "disc at [1.5, 0] is in a wall",
        ),
        (ContentKind::Map, map("teleporters = [{ at = [[0, 0], [1, 0]] }]"), "overlaps another disc"),
        (
            ContentKind::Map,
            map("walls = [{ center = [0, 0], size = [1, 1], slide = [11, 0] }]"),
            "could crush an orb against the edge",
        ),
        (
            ContentKind::Map,
            map("walls = [{ center = [0, 0], size = [6, 1], spin = 30 }, { center = [4, 0], radius = 0.5 }]"),
            "could crush an orb against the wall at [4, 0]",
        ),
        (
            ContentKind::Map,
            map("walls = [{ center = [0, 0], size = [8, 1], spin = 400 }]"),
            "could run an orb over",
        ),
        (
            ContentKind::Weapon,
            "rounds = 1\nreload = 1\nspeed = 9\ndamage = 9\nbounces = 9\nlife = 9\n[split]\ninto = 2".to_owned(),
            "would split into over 64 shots",
        ),
    ];
    for (kind, text, cause) in faults {
        let mut sources = Sources::shipped();
        sources.lay(SourceFile::new(kind, "faulty", &text)).unwrap();
        let problems = bankshot_rules::load(sources).err().unwrap().to_string();
        assert!(problems.contains(cause), "{problems}");
    }
}
