use bankshot_actor_tests::harness::{East, North, Room};
use bankshot_content::ContentKind;
use bankshot_rules::{
    HitOutcome, HostEvent, MAX_LIVE_SHOTS, Phase, RoomRequest, SettingChange, Team,
};

#[tokio::test]
async fn a_straight_hit_is_worth_one() {
    let mut room = Room::empty_arena(["Ada", "Bo"]).await;
    room.place("Ada", (-4.0, 0.0)).place("Bo", (4.0, 0.0));
    room.shoot("Ada", "Bo").await;
    let kill = room.until_kill().await;
    assert_eq!((kill.killer, kill.victim, kill.bounces, kill.points), ("Ada", "Bo", 0, 1));
    let (ada, bo) = (room.score("Ada"), room.score("Bo"));
    assert_eq!(
        (ada.points, ada.kills, ada.bank_kills, ada.shots, ada.hits, bo.deaths),
        (1, 1, 0, 1, 1, 1)
    );
}

#[tokio::test]
async fn a_bank_shot_is_worth_double() {
    let mut room = Room::empty_arena(["Ada", "Bo"]).await;
    room.place("Ada", (-4.0, 0.0)).place("Bo", (4.0, 0.0));
    room.bank_off(North, "Ada", "Bo").await;
    let kill = room.until_kill().await;
    assert_eq!((kill.victim, kill.bounces, kill.points), ("Bo", 1, 2));
    assert_eq!(room.score("Ada").bank_kills, 1);
}

#[tokio::test]
async fn more_bounces_are_still_worth_two() {
    let mut room = Room::empty_arena(["Ada", "Bo"]).await;
    room.place("Ada", (-6.0, 0.0)).place("Bo", (6.0, 0.0));
    room.fire_at("Ada", (6.0, 6.0 * 7.85)).await;
    let kill = room.until_kill().await;
    assert_eq!((kill.victim, kill.bounces, kill.points), ("Bo", 3, 2));
}

#[tokio::test]
async fn your_own_shot_costs_a_point_and_is_no_kill() {
    let mut room = Room::empty_arena(["Ada"]).await;
    room.place("Ada", (0.0, 0.0)).bank_off(North, "Ada", "Ada").await;
    let kill = room.until_kill().await;
    assert_eq!((kill.killer, kill.victim, kill.points), ("Ada", "Ada", -1));
    let score = room.score("Ada");
    assert_eq!((score.points, score.kills, score.deaths, score.hits), (-1, 0, 1, 0));
}

#[tokio::test]
async fn a_shot_off_a_wall_close_by_is_harmless_within_the_grace_time() {
    let mut room = Room::empty_arena(["Ada"]).await;
    room.place("Ada", (11.4, 0.0)).bank_off(East, "Ada", "Ada").await;
    room.ticks(30).await;
    assert!(room.orb("Ada").is_alive());
    assert!(room.frame.projectiles.shots[0].flight.position().x < 5.0);
}

#[tokio::test]
async fn a_shot_is_armed_from_its_tenth_tick_and_only_once_it_has_bounced() {
    for (bounces, age, is_deadly) in [(1, 9, false), (1, 10, true), (0, 20, false)] {
        let mut room = Room::empty_arena(["Ada"]).await;
        room.place("Ada", (if bounces == 0 { -8.0 } else { 11.4 }, 0.0))
            .fire_at("Ada", (12.0, 0.0))
            .await;
        room.ticks(age - 2).await;
        room.place("Ada", room.frame.projectiles.shots[0].flight.position().into()).tick().await;
        assert_eq!(!room.orb("Ada").is_alive(), is_deadly, "{bounces} bounces, {age} ticks");
    }
}

#[tokio::test]
async fn fire_into_a_wall_that_you_touch_bounces_on_the_near_side() {
    let wall = "walls = [{ center = [0, 0], size = [0.05, 8] }]";
    let mut room = Room::with(["Ada", "Bo"]).arena(wall).play().await;
    room.place("Ada", (-0.525, 0.0)).place("Bo", (0.525, 0.0)).shoot("Ada", "Bo").await;
    room.ticks(10).await;
    let flight = room.frame.projectiles.shots[0].flight;
    assert!(room.orb("Bo").is_alive() && flight.bounces() == 1 && flight.position().x < -2.0);
}

#[tokio::test]
async fn a_very_fast_shot_bounces_off_a_very_thin_wall() {
    let builder =
        Room::with(["Ada", "Bo"]).edit(ContentKind::Weapon, "blaster", "speed = 18", "speed = 300");
    let mut room = builder.arena("walls = [{ center = [0, 0], size = [0.05, 8] }]").play().await;
    room.place("Ada", (-8.0, 0.0)).place("Bo", (2.0, 0.0)).shoot("Ada", "Bo").await;
    room.tick().await;
    let flight = room.frame.projectiles.shots[0].flight;
    assert!(room.orb("Bo").is_alive() && flight.bounces() == 1 && flight.position().x < 0.0);
}

#[tokio::test]
async fn shots_pass_through_teammates_unless_friendly_fire_is_on() {
    for friendly_fire in [false, true] {
        let builder = Room::with(["Ada", "Bo", "Cy", "Di"]).mode("team-deathmatch");
        let mut room = builder.set(SettingChange::FriendlyFire(friendly_fire)).play().await;
        assert_eq!(room.member("Ada").team, room.member("Cy").team);
        room.place("Ada", (-4.0, 0.0)).place("Cy", (0.0, 0.0)).place("Bo", (4.0, 0.0));
        room.shoot("Ada", "Bo").await;
        let kill = room.until_kill().await;
        assert_eq!((kill.victim, kill.points), if friendly_fire { ("Cy", -1) } else { ("Bo", 1) });
        assert_eq!(room.score("Ada").kills, u32::from(!friendly_fire));
    }
}

#[tokio::test]
async fn a_shot_keeps_its_weapon_when_the_shooter_changes_theirs() {
    let mut room = Room::empty_arena(["Ada", "Bo"]).await;
    room.place("Ada", (-4.0, 0.0)).place("Bo", (4.0, 0.0)).shoot("Ada", "Bo").await;
    room.give("Ada", "repeater");
    assert_eq!(room.until_kill().await.weapon, "blaster");
}

#[tokio::test]
async fn a_shot_keeps_its_team_when_the_shooter_changes_theirs() {
    let mut room = Room::with(["Ada", "Bo"]).mode("team-deathmatch").play().await;
    room.place("Ada", (-4.0, 0.0)).place("Bo", (4.0, 0.0)).shoot("Ada", "Bo").await;
    room.request("Ada", RoomRequest::JoinTeam(Team::Second)).await;
    assert_eq!(room.member("Ada").team, Some(Team::First), "teams are fixed during play");
    room.edit("Ada", |orb| orb.team = Some(Team::Second));
    assert_eq!((room.until_kill().await.points, room.frame.scoreboard.team_points), (1, [1, 0]));
}

#[tokio::test]
async fn a_leaver_keeps_the_credit_and_the_next_holder_of_the_seat_gets_none() {
    let mut room = Room::with(["Ada", "Bo"]).mode("duel").play().await;
    room.place("Ada", (-8.0, 0.0)).place("Bo", (4.0, 0.0)).shoot("Ada", "Bo").await;
    room.join_as("Cy", "Ada").await;
    room.leave("Ada").await;
    let kill = room.until_kill().await;
    assert_eq!((kill.killer, kill.victim), ("Ada", "Bo"));
    assert_eq!(
        (room.score("Cy").points, room.score("Cy").kills, room.score("Bo").deaths),
        (0, 0, 1)
    );
}

#[tokio::test]
async fn two_guests_who_fire_on_one_tick_each_get_their_own_shot_and_kill() {
    let mut room = Room::empty_arena(["Host", "Ada", "Bo"]).await;
    room.place("Ada", (-4.0, 0.0)).place("Bo", (4.0, 0.0));
    room.pull_trigger("Ada", (4.0, 0.0)).pull_trigger("Bo", (-4.0, 0.0));
    let kills = [room.until_kill().await, room.until_kill().await];
    assert_eq!(
        kills.clone().map(|kill| (kill.killer, kill.victim)),
        [("Ada", "Bo"), ("Bo", "Ada")]
    );
    assert_eq!(kills[0].tick, kills[1].tick);
    let shooters: Vec<_> = room.launches().iter().map(|launch| launch.shooter).collect();
    assert_eq!(shooters, [room.member("Ada").id, room.member("Bo").id]);
}

#[tokio::test]
async fn two_shots_on_one_victim_in_one_tick_are_one_kill() {
    let mut room = Room::empty_arena(["Ada", "Bo", "Cy"]).await;
    room.place("Ada", (-4.0, 0.0)).place("Bo", (4.0, 0.0)).place("Cy", (0.0, 0.0));
    room.pull_trigger("Ada", (0.0, 0.0)).pull_trigger("Bo", (0.0, 0.0)).until_kill().await;
    assert_eq!(
        (room.kills().len(), room.score("Cy").deaths, room.frame.projectiles.shots.len()),
        (1, 1, 0)
    );
    assert!(
        matches!(room.frame.host_events[1], HostEvent::Hit(hit) if hit.outcome == HitOutcome::Wasted)
    );
}

#[tokio::test]
async fn nothing_counts_after_the_last_tick() {
    // The shot needs 25 ticks, and the match has 120.
    for (fired_in_tick, kills) in [(96, 1), (97, 0)] {
        let mut room =
            Room::with(["Ada", "Bo"]).set(SettingChange::DurationSeconds(2)).play().await;
        room.place("Ada", (-4.0, 0.0)).place("Bo", (4.0, 0.0)).ticks(fired_in_tick - 1).await;
        room.shoot("Ada", "Bo").await;
        room.until_phase(Phase::Results).await;
        assert_eq!((room.kills().len(), room.score("Ada").points), (kills, kills as i32));
    }
}

#[tokio::test]
async fn past_the_limit_the_oldest_shot_gives_way() {
    let hose =
        "rounds = 60\nreload = 0.02\nspeed = 0.5\ndamage = 1\nbounces = 9\nlife = 60\npellets = 32";
    let mut room =
        Room::with(["Ada"]).file(ContentKind::Weapon, "hose", hose).weapon("hose").play().await;
    room.place("Ada", (0.0, 0.0)).person("Ada").input.fire_held = true;
    room.ticks(130).await;
    assert_eq!(
        (room.frame.projectiles.shots.len(), room.frame.projectiles.shots[0].launch.number),
        (MAX_LIVE_SHOTS, 2)
    );
}

#[tokio::test]
async fn shots_go_on_counting_as_their_numbers_wrap() {
    let mut room = Room::empty_arena(["Ada", "Bo"]).await;
    room.edit("Ada", |orb| orb.launches = u16::MAX).tick().await;
    for _ in 0..2 {
        room.kill("Ada", "Bo").await;
    }
    assert_eq!((room.orb("Ada").launches, room.score("Ada").kills), (1, 2));
}
