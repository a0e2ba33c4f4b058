use bankshot_actor_tests::{bot_trials, harness::Room};
use bankshot_content::ContentKind;
use bankshot_content::ObjectAction;
use bankshot_rules::{Phase, RoomRequest, Team};

/// Ada's portal is in the west and Bo's in the east. The bands meet at x = ±3.
async fn one_on_one() -> Room {
    let builder = Room::with(["Ada", "Bo"]).arena("portals = { at = [[-9, 0], [9, 0]] }");
    builder.mode("portals").edit(ContentKind::Mode, "portals", "fill_seats = true", "").play().await
}

fn inventory(room: &Room, name: &'static str) -> Vec<String> {
    let content = room.content();
    room.orb(name).inventory(&content).iter().map(|&id| content.weapons[id].id().into()).collect()
}

#[tokio::test]
async fn each_shade_sets_damage_knockback_speed_and_inventory() {
    let shades = [
        (-6.0, 65, 21.0, 6.3, &["sword", "bow", "bomb"][..]),
        (0.0, 50, 14.0, 7.0, &["sword", "bow"]),
        (6.0, 30, 9.8, 9.1, &["sword", "stasis"]),
    ];
    for (x, damage, knockback, speed, weapons) in shades {
        let mut room = one_on_one().await;
        room.place("Ada", (x, 4.0)).place("Bo", (x, 5.5)).shoot("Ada", "Bo").await;
        assert_eq!(inventory(&room, "Ada"), weapons);
        room.until(|room| room.orb("Bo").health < 100).await;
        assert_eq!(100 - room.orb("Bo").health, damage);
        assert!((room.orb("Bo").velocity.y - knockback).abs() < 0.02, "at {x}");
        room.walk("Ada", (0.0, -1.0)).ticks(50).await;
        assert!((room.orb("Ada").velocity.length() - speed).abs() < 0.02, "at {x}");
    }
}

#[tokio::test]
async fn one_teams_black_is_the_others_red() {
    let mut room = one_on_one().await;
    room.place("Ada", (-6.0, 4.0)).place("Bo", (-6.0, -4.0)).tick().await;
    let content = room.content();
    let shades = ["Ada", "Bo"].map(|name| content.kits[room.orb(name).kit().unwrap()].id());
    assert_eq!(shades, ["black", "red"]);
}

#[tokio::test]
async fn crossing_a_band_and_back_refills_nothing() {
    let mut room = one_on_one().await;
    room.place("Ada", (-6.0, 4.0)).swap("Ada").await;
    room.swap("Ada").await;
    room.throw_at("Ada", (0.0, -4.0)).await;
    room.ticks(20).await;
    room.place("Ada", (0.0, 4.0)).tick().await;
    assert_eq!(room.weapon("Ada"), "sword");
    room.place("Ada", (-6.0, 4.0)).swap("Ada").await;
    room.swap("Ada").await;
    assert_eq!((room.weapon("Ada"), room.orb("Ada").magazine.rounds), ("bomb", 1));
}

#[tokio::test]
async fn holding_their_portal_for_a_second_and_a_half_scores_and_sends_you_home() {
    let mut room = one_on_one().await;
    room.place("Bo", (0.0, 5.0)).place("Ada", (9.0, -0.5)).ticks(80).await;
    room.place("Ada", (5.0, 0.0)).tick().await;
    room.place("Ada", (9.0, -0.5));
    assert_eq!(room.until(|room| room.score("Ada").points == 1).await, 90, "she starts over");
    assert_eq!(room.object_events(), [(ObjectAction::Captured, Some("Ada"))]);
    assert_eq!(room.frame.scoreboard.team_points, [1, 0]);
    assert_eq!((room.orb("Ada").position.x, inventory(&room, "Ada").len()), (-11.0, 3));
}

#[tokio::test]
async fn a_defender_in_the_portal_halts_the_count_and_scores_nothing() {
    let mut room = one_on_one().await;
    room.place("Bo", (0.0, 5.0)).place("Ada", (9.0, -0.5)).ticks(60).await;
    room.place("Bo", (9.0, 1.2)).ticks(200).await;
    assert_eq!(room.frame.scoreboard.team_points, [0, 0]);
    room.place("Bo", (0.0, 5.0));
    assert_eq!(room.until(|room| room.score("Ada").points == 1).await, 30);
}

#[tokio::test]
async fn kills_score_nothing_and_five_captures_win() {
    let mut room = one_on_one().await;
    assert_eq!(room.kill("Ada", "Bo").await.points, 0);
    room.until(|room| room.orb("Bo").is_alive()).await;
    room.place("Bo", (0.0, 5.0));
    for points in 1..=5 {
        room.place("Ada", (9.0, 0.0)).until(|room| room.score("Ada").points == points).await;
    }
    assert_eq!((room.phase(), room.winner()), (Phase::FinalShot, Some("Blue")));
}

#[tokio::test]
async fn bots_fill_both_teams_to_five_and_take_the_seat_of_whoever_leaves() {
    let mut room = Room::with(["Ada", "Bo"]).mode("portals").map("triptych").play().await;
    let sizes = |room: &Room| {
        Team::BOTH.map(|team| room.frame.orbs.iter().filter(|orb| orb.team == Some(team)).count())
    };
    assert_eq!(sizes(&room), [5, 5]);
    let is_home =
        |orb: &bankshot_rules::Orb| (orb.position.x < -8.0) == (orb.team == Some(Team::First));
    assert!(room.frame.orbs.iter().all(is_home));
    room.leave("Bo").await;
    room.join("Cy").await;
    room.join("Di").await;
    assert_eq!((sizes(&room), room.frame.room.present().count()), ([5, 5], 3));
    room.request("Ada", RoomRequest::EndMatch).await;
    assert_eq!(room.names(), ["Ada", "Cy", "Di"]);
}

#[test]
fn bots_attack_and_defend() {
    let record = bot_trials::play("portals", "triptych", &["normal"; 10], 0..1);
    assert_eq!(record.matches_with_capture, 1);
    assert!(record.counts.kills > 20, "{record:?}");
}
