//! Shots that split, pierce, curve, home, burst, grow or wait.

use bankshot_actor_tests::{
    bot_trials,
    harness::{North, Room},
};
use bankshot_content::{Content, ContentKind};
use bankshot_rules::Shot;
use glam::Vec2;

async fn armed_with(weapon: &str) -> Room {
    let mut room = Room::with(["Ada", "Bo", "Cy"]).weapon(weapon).play().await;
    room.place("Ada", (-8.0, 0.0)).place("Bo", (11.0, -7.0)).place("Cy", (-11.0, -7.0));
    room
}

/// The same, with a blaster that has these keys too.
async fn with_keys(keys: &str) -> Room {
    let room = Room::with(["Ada", "Bo"]);
    let mut room = room
        .edit(ContentKind::Weapon, "blaster", "rounds", &format!("{keys}\nrounds"))
        .play()
        .await;
    room.place("Ada", (-8.0, 0.0)).place("Bo", (11.0, -7.0));
    room
}

fn visible_shots(room: &Room) -> Vec<Shot> {
    room.frame.projectiles.shots.iter().copied().filter(|shot| !shot.flight.is_hidden()).collect()
}

#[tokio::test]
async fn a_splitters_shot_becomes_two_and_then_four_and_a_childs_kill_names_the_weapon() {
    let mut room = armed_with("splitter").await;
    room.fire_at("Ada", (-6.0, 8.0)).await;
    for count in [1, 2, 4] {
        assert!(room.until(|room| visible_shots(room).len() == count).await < 90);
    }
    let child = visible_shots(&room).into_iter().rfind(|shot| shot.pellet > 0).unwrap().flight;
    room.give("Ada", "blaster").place("Bo", (child.position() + child.direction() * 2.0).into());
    let kill = room.until_kill().await;
    assert_eq!((kill.killer, &*kill.weapon, kill.bounces, kill.points), ("Ada", "splitter", 2, 2));
}

#[tokio::test]
async fn a_shot_that_hits_before_it_splits_leaves_no_children() {
    let mut room = armed_with("splitter").await;
    room.place("Bo", (0.0, 0.0)).shoot("Ada", "Bo").await;
    room.until_kill().await;
    assert!(room.frame.projectiles.shots.is_empty());
}

#[tokio::test]
async fn a_lance_goes_through_all_in_its_line() {
    let mut room = armed_with("lance").await;
    room.place("Bo", (0.0, 0.0)).place("Cy", (4.0, 0.0)).shoot("Ada", "Bo").await;
    assert_eq!([room.until_kill().await.victim, room.until_kill().await.victim], ["Bo", "Cy"]);
}

#[tokio::test]
async fn a_shot_that_pierces_hurts_an_orb_once_for_each_pass() {
    let room = Room::with(["Ada", "Bo"]).weapon("lance");
    let mut room =
        room.edit(ContentKind::Weapon, "lance", "damage = 100", "damage = 30").play().await;
    room.place("Ada", (-4.0, 0.0)).place("Bo", (0.0, 0.0)).shoot("Ada", "Bo").await;
    room.ticks(25).await;
    assert_eq!(room.orb("Bo").health, 70);
    room.ticks(40).await;
    assert_eq!(room.orb("Bo").health, 40);
}

#[tokio::test]
async fn a_shot_curves_to_the_left_by_its_degrees_a_second() {
    let mut room = with_keys("curve = 60").await;
    room.fire_at("Ada", (0.0, 0.0)).await;
    room.ticks(30).await;
    assert!(
        (visible_shots(&room)[0].flight.direction().to_angle().to_degrees() - 30.0).abs() < 0.1
    );
}

#[tokio::test]
async fn a_seeker_turns_toward_an_enemy_unless_a_wall_hides_them() {
    for (walls, kills) in
        [("", 1), ("walls = [{ center = [0, 1.5], size = [24, 0.2], material = 'screen' }]", 0)]
    {
        let mut room = Room::with(["Ada", "Bo"]).arena(walls).weapon("seeker").play().await;
        room.place("Ada", (-8.0, 0.0)).place("Bo", (3.0, 3.0)).fire_at("Ada", (0.0, 0.0)).await;
        room.ticks(30).await;
        let turn = visible_shots(&room)[0].flight.direction().y;
        room.ticks(50).await;
        assert_eq!((turn > 0.0, room.kills().len()), (kills > 0, kills));
    }
}

#[tokio::test]
async fn a_grenade_bursts_on_an_orb_and_its_blast_fades_with_distance() {
    let mut room = armed_with("grenade").await;
    room.place("Bo", (0.0, 0.0)).place("Cy", (-0.7, 2.2)).shoot("Ada", "Bo").await;
    let kill = room.until_kill().await;
    assert_eq!((kill.victim, &*kill.weapon), ("Bo", "grenade"));
    assert!((40..70).contains(&room.orb("Cy").health), "{}", room.orb("Cy").health);
    assert_eq!(room.orb("Ada").health, 100);
}

#[tokio::test]
async fn a_mine_sticks_and_waits_for_an_enemy_but_not_for_ever() {
    let mut room = armed_with("mine").await;
    for x in [-8.0, 4.0] {
        room.place("Ada", (x, 4.0)).fire_at("Ada", (x, 8.0)).await;
        room.ticks(60).await;
    }
    assert!(visible_shots(&room).iter().map(|shot| shot.flight.is_stuck()).eq([true, true]));
    room.place("Ada", (4.0, 6.8)).ticks(30).await;
    room.place("Bo", (-4.0, 7.0)).walk("Bo", (-1.0, 0.0));
    let kill = room.until_kill().await;
    assert_eq!((kill.victim, &*kill.weapon), ("Bo", "mine"));
    assert!(room.orb("Bo").position.distance(Vec2::new(-8.0, 7.8)) > 1.4);

    room.walk("Bo", (0.0, 0.0)).until_shots_end().await;
    assert_eq!(room.kills().len(), 1);
}

#[tokio::test]
async fn a_shot_that_has_grown_hits_what_it_would_have_passed() {
    for (keys, kills) in [("", 0), ("grows = 0.5", 1)] {
        let mut room = with_keys(keys).await;
        room.place("Bo", (4.0, 0.0)).bank_off(North, "Ada", "Bo").await;
        room.place("Bo", (5.2, 0.0)).ticks(75).await;
        assert_eq!(room.kills().len(), kills);
    }
}

#[tokio::test]
async fn a_shot_speeds_up_with_each_bounce_to_four_times_its_first_speed() {
    let mut room = with_keys("speeds_up = 0.5").await;
    room.fire_at("Ada", (-7.0, 8.0)).await;
    for (bounces, factor) in [(1, 1.5), (2, 2.25), (4, 4.0)] {
        room.until(|room| visible_shots(room)[0].flight.bounces() == bounces).await;
        assert!((visible_shots(&room)[0].flight.pace() * 60.0 - 18.0 * factor).abs() < 0.01);
    }
}

#[tokio::test]
async fn instagib_has_railguns_no_pickups_and_quick_respawns() {
    let mut room = Room::with(["Ada", "Bo"]).mode("instagib").map("crossfire").play().await;
    let kill = room.kill("Ada", "Bo").await;
    assert_eq!(kill.weapon, "railgun");
    assert!(room.until(|room| room.orb("Bo").is_alive()).await <= 37);
    assert!(room.frame.pickups.iter().all(Option::is_none));
}

#[test]
fn among_six_bots_every_weapon_that_hurts_makes_eight_kills_a_minute() {
    let content = Content::shipped();
    for (_, weapon) in content.weapons.iter().filter(|(_, weapon)| weapon.damage > 0) {
        let kills = bot_trials::kills_a_minute(weapon.id(), 0..2);
        assert!(kills >= 8.0, "{}: {kills}", weapon.id());
    }
}
