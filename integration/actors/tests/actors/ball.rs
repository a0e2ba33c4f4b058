use bankshot_actor_tests::{bot_trials, harness::Room};
use bankshot_content::ObjectAction::{Captured, Returned};
use bankshot_rules::{Phase, Side, Team};
use glam::{Vec2, vec2};

/// Ada defends the goal in the west, and Bo the one in the east.
async fn on_bare_floor() -> Room {
    let goals = "[goals]\nat = [[-10.5, 0], [10.5, 0]]\nradius = 1.5";
    let mut room = Room::with(["Ada", "Bo"]).mode("ball").map("test").arena(goals).play().await;
    room.place("Ada", (-5.0, 0.0)).place("Bo", (5.0, 6.0));
    room
}

fn roll(room: &mut Room, from: Vec2, velocity: Vec2) {
    let ball = &mut room.edit_world().objects[0];
    ball.position = from;
    ball.velocity = velocity;
}

#[tokio::test]
async fn a_shot_knocks_the_ball_away_from_where_it_strikes_and_ends_there() {
    let mut room = on_bare_floor().await;
    room.fire_at("Ada", (0.0, -0.5)).await;
    room.until_shots_end().await;
    let ball = room.objects("ball")[0];
    assert!(ball.velocity.x > 5.0 && ball.velocity.y > 2.0, "{ball:?}");
    assert!(ball.position.length() < 0.01, "the shot flew on");
}

#[tokio::test]
async fn an_orb_pushes_the_ball_which_rolls_to_a_stop() {
    let mut room = on_bare_floor().await;
    room.place("Ada", (0.0, -3.0)).walk("Ada", (0.0, 1.0));
    room.until(|room| room.objects("ball")[0].velocity.y > 7.0).await;
    room.walk("Ada", (-1.0, 0.0));
    assert!(room.until(|room| room.objects("ball")[0].velocity == Vec2::ZERO).await < 480);
}

#[tokio::test]
async fn the_ball_banks_off_a_wall_as_a_shot_does() {
    let mut room = on_bare_floor().await;
    roll(&mut room, vec2(-4.0, -5.0), vec2(6.0, -12.0));
    room.until(|room| room.objects("ball")[0].velocity.y > 0.0).await;
    assert!(room.objects("ball")[0].velocity.angle_to(vec2(6.0, 12.0)).abs() < 0.02);
}

#[tokio::test]
async fn a_shot_shoves_an_orb_and_does_not_hurt_it() {
    let mut room = on_bare_floor().await;
    room.place("Ada", (0.0, 5.0)).place("Bo", (3.0, 5.0)).shoot("Ada", "Bo").await;
    room.ticks(40).await;
    assert_eq!(room.orb("Bo").health, 100);
    assert!(room.orb("Bo").position.x > 4.0, "{}", room.orb("Bo").position);
}

#[tokio::test]
async fn a_goal_scores_for_the_last_touch_and_is_followed_by_a_kickoff() {
    let mut room = on_bare_floor().await;
    room.fire_at("Ada", (0.0, 0.0)).await;
    room.until(|room| room.score("Ada").points == 1).await;
    assert_eq!(room.object_events(), [(Captured, Some("Ada"))]);
    assert!(room.orb("Ada").position.x < -4.0 && room.orb("Bo").position.x > 4.0);

    room.place("Ada", (-2.0, 0.0)).walk("Ada", (1.0, 0.0));
    assert_eq!(room.until(|room| !room.objects("ball")[0].is_home).await, 90);
    assert_eq!(room.objects("ball")[0].position, Vec2::ZERO, "it was moved while it was held");
}

#[tokio::test]
async fn an_own_goal_counts_for_the_other_team_and_the_fifth_goal_wins() {
    let mut room = on_bare_floor().await;
    for goals in 1..=5 {
        room.until(|room| !room.objects("ball")[0].is_home).await;
        room.place("Ada", (4.0, 0.0)).fire_at("Ada", (0.0, 0.0)).await;
        room.until(|room| room.frame.scoreboard.team_points == [0, goals]).await;
    }
    assert_eq!((room.phase(), room.score("Bo").points), (Phase::Results, 5));
    assert_eq!(room.frame.room.result.as_ref().unwrap().winner, Some(Side::Team(Team::Second)));
}

#[tokio::test]
async fn a_ball_that_nobody_frees_goes_back_to_its_spot() {
    let mut room = on_bare_floor().await;
    room.fire_at("Ada", (0.0, -0.8)).await;
    room.until(|room| !room.object_events().is_empty()).await;
    assert_eq!(room.object_events(), [(Returned, None)]);
    assert_eq!(room.objects("ball")[0].position, Vec2::ZERO);
}

#[tokio::test]
async fn the_ball_is_made_small_enough_for_the_ways_of_a_map() {
    let gate =
        "walls = [{ center = [5, 4.4], size = [1, 7.2] }, { center = [5, -4.4], size = [1, 7.2] }]";
    let room = Room::with(["Ada", "Bo"]).mode("ball").map("test").arena(gate).play().await;
    assert!((0.5..0.8).contains(&room.objects("ball")[0].radius), "{:?}", room.objects("ball"));
    assert_eq!(on_bare_floor().await.objects("ball")[0].radius, 0.9);
}

#[tokio::test]
async fn where_the_spawns_are_close_together_the_goals_are_at_the_ends_of_the_map() {
    let room = Room::with(["Ada", "Bo"]).mode("ball").map("cell").play().await;
    let goals: Vec<_> = room.objects("goals").iter().map(|goal| goal.position).collect();
    assert_eq!(goals, [vec2(-12.0, 0.0), vec2(12.0, 0.0)]);
}

#[test]
fn bots_score_goals_on_its_own_map_and_on_one_with_no_markers() {
    for map in ["pitch", "crossfire"] {
        let record = bot_trials::play("ball", map, &["normal"; 4], 0..4);
        assert!(record.captures >= 8 && record.matches_with_capture == 4, "{map}: {record:?}");
    }
}
