use bankshot_actor_tests::harness::Room;
use bankshot_rules::{HostEvent, Phase};

async fn duel(arena: &str) -> Room {
    let mut room = Room::with(["Ada", "Bo"]).arena(arena).play().await;
    room.give("Ada", "sword").place("Ada", (0.0, 0.0));
    room
}

fn parries(room: &Room) -> usize {
    room.host_events
        .iter()
        .filter(|(_, host_event)| matches!(host_event, HostEvent::Parried(_)))
        .count()
}

#[tokio::test]
async fn a_swing_hurts_once_and_knocks_back_and_the_second_kills() {
    let mut room = duel("").await;
    room.place("Bo", (1.5, 0.5)).shoot("Ada", "Bo").await;
    room.ticks(40).await;
    assert_eq!(room.orb("Bo").health, 50);
    assert!(room.orb("Bo").position.x > 2.5);
    room.place("Bo", (1.5, 0.5)).shoot("Ada", "Bo").await;
    let kill = room.until_kill().await;
    assert_eq!((&kill.weapon[..], kill.bounces, kill.points), ("sword", 0, 1));
}

#[tokio::test]
async fn a_slash_misses_what_is_behind_it_too_far_or_past_a_wall() {
    let wall = "walls = [{ center = [0.8, 0], size = [0.2, 4] }]";
    for (arena, at) in [("", (-1.5, 0.0)), ("", (2.4, 0.0)), (wall, (1.6, 0.0))] {
        let mut room = duel(arena).await;
        room.place("Bo", at).fire_at("Ada", (5.0, 0.0)).await;
        room.ticks(30).await;
        assert_eq!(room.orb("Bo").health, 100, "{at:?}");
    }
}

#[tokio::test]
async fn a_parried_shot_scores_for_the_swinger_as_a_bank_shot() {
    let mut room = duel("").await;
    room.place("Bo", (8.0, 0.0)).shoot("Bo", "Ada").await;
    room.ticks(14).await;
    room.shoot("Ada", "Bo").await;
    let kill = room.until_kill().await;
    assert_eq!((kill.killer, kill.victim, kill.bounces, kill.points), ("Ada", "Bo", 1, 2));
    assert_eq!((&kill.weapon[..], room.orb("Ada").health, parries(&room)), ("blaster", 100, 1));
    assert_eq!((room.score("Ada").bank_kills, room.score("Bo").points), (1, 0));

    room.until_phase(Phase::FinalShot).await;
    let path = &room.frame.room.final_shot.as_ref().unwrap().path;
    assert_eq!((path.points.len(), path.bounces), (2, 1));
    assert!((path.points[0].x - 1.95).abs() < 0.01, "it starts at the blade: {path:?}");
}

#[tokio::test]
async fn a_swing_that_is_too_early_or_faces_away_parries_nothing() {
    for (wait, toward) in [(2, (8.0, 0.0)), (14, (-8.0, 0.0))] {
        let mut room = duel("").await;
        room.place("Bo", (8.0, 0.0)).shoot("Bo", "Ada").await;
        room.ticks(wait).await;
        room.fire_at("Ada", toward).await;
        assert_eq!((room.until_kill().await.victim, parries(&room)), ("Ada", 0));
    }
}

#[tokio::test]
async fn one_swing_sends_back_every_pellet_as_a_shot_of_its_own() {
    let mut room = duel("").await;
    room.give("Bo", "scatter").place("Bo", (5.0, 0.0)).shoot("Bo", "Ada").await;
    room.ticks(6).await;
    room.shoot("Ada", "Bo").await;
    room.until(|room| parries(room) == 5).await;
    let ada = room.member("Ada").id;
    let ids: Vec<_> =
        room.frame.projectiles.shots.iter().map(|it| (it.id().shooter, it.id().pellet)).collect();
    assert_eq!(ids, [1, 2, 3, 4, 5].map(|pellet| (ada, pellet)));
}
