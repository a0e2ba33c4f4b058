use bankshot_actor_tests::{bot_trials, harness::Room};
use bankshot_content::ObjectAction::{Captured, Dropped, Returned, Taken};
use bankshot_rules::{Phase, Timer};
use glam::vec2;

const WEST: (f32, f32) = (-8.0, 0.0);
const EAST: (f32, f32) = (8.0, 0.0);

/// Ada's flag is in the west. She has taken Bo's from the east, and stands in the middle.
async fn with_ada_carrying() -> Room {
    let flags = "[flags]\nat = [[-8, 0], [8, 0]]";
    let mut room = Room::with(["Ada", "Bo"]).mode("flags").map("test").arena(flags).play().await;
    room.place("Ada", EAST).tick().await;
    room.place("Ada", (1.0, 0.0)).tick().await;
    room
}

#[tokio::test]
async fn their_flag_carried_to_yours_scores_and_the_third_wins() {
    let mut room = with_ada_carrying().await;
    assert_eq!(room.objects("flags")[1].position, vec2(1.0, 0.0));
    room.place("Ada", WEST).tick().await;
    assert_eq!(room.object_events(), [(Taken, Some("Ada")), (Captured, Some("Ada"))]);
    assert_eq!(
        (room.frame.scoreboard.team_points, room.objects("flags")[1].position),
        ([1, 0], EAST.into())
    );

    for place in [EAST, WEST, EAST, WEST] {
        assert_eq!(room.phase(), Phase::Play);
        room.place("Ada", place).tick().await;
    }
    assert_eq!((room.phase(), room.score("Ada").points), (Phase::Results, 3));
}

#[tokio::test]
async fn nothing_scores_until_your_own_flag_is_home() {
    let mut room = with_ada_carrying().await;
    room.place("Bo", WEST).tick().await;
    room.place("Bo", (4.0, 4.0)).place("Ada", WEST).ticks(10).await;
    assert_eq!(room.frame.scoreboard.team_points, [0, 0]);

    room.kill("Ada", "Bo").await;
    room.place("Ada", (1.0, 0.0)).tick().await;
    room.place("Ada", WEST).tick().await;
    assert_eq!(
        room.object_events()[2..],
        [(Dropped, Some("Bo")), (Returned, Some("Ada")), (Captured, Some("Ada"))]
    );
    assert_eq!(room.frame.scoreboard.team_points, [1, 0], "a kill scores nothing");
}

#[tokio::test]
async fn a_dropped_flag_lies_where_its_carrier_died_and_goes_home_after_fifteen_seconds() {
    let mut room = with_ada_carrying().await;
    room.kill("Bo", "Ada").await;
    room.place("Bo", (6.0, 6.0));
    assert_eq!(room.objects("flags")[1].position, vec2(1.0, 0.0));
    // The tick of the kill is the first of the 900.
    assert_eq!(room.until(|room| room.objects("flags")[1].is_home).await, 899);
    assert_eq!(room.object_events()[1..], [(Dropped, Some("Ada")), (Returned, None)]);
}

#[tokio::test]
async fn a_carrier_who_loses_their_connection_drops_the_flag_for_good() {
    let mut room = with_ada_carrying().await;
    room.person("Ada").vanish();
    room.ticks(30).await;
    assert_eq!(room.object_events(), [(Taken, Some("Ada")), (Dropped, Some("Ada"))]);
    assert_eq!(room.objects("flags")[1].carrier, None);
}

#[tokio::test]
async fn a_protected_orb_takes_no_flag() {
    let mut room = with_ada_carrying().await;
    room.place("Bo", WEST).edit("Bo", |orb| orb.protection = Timer::ticks(20));
    assert_eq!(room.until(|room| room.objects("flags")[0].carrier.is_some()).await, 20);
}

#[test]
fn bots_capture_on_its_own_map_and_on_one_with_no_markers() {
    for map in ["outposts", "crossfire"] {
        let record = bot_trials::play("flags", map, &["normal"; 4], 0..4);
        assert!(record.captures >= 8 && record.matches_with_capture == 4, "{map}: {record:?}");
    }
}
