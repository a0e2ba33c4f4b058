use std::collections::BTreeSet;

use bankshot_actor_tests::harness::{Room, RoomBuilder};
use bankshot_rules::SettingChange;

/// Ada and Bo, in an arena with one pickup spot at (0, 4).
fn with_spot(gives: &str) -> RoomBuilder {
    Room::with(["Ada", "Bo"])
        .arena(&format!("pickups = [{{ at = [0, 4], gives = [\"{gives}\"] }}]"))
}

async fn ada_takes(gives: &str) -> Room {
    let mut room = with_spot(gives).play().await;
    room.place("Ada", (0.0, 4.0)).tick().await;
    assert_eq!(room.frame.pickups, [None]);
    room.place("Ada", (-8.0, 0.0));
    room
}

#[tokio::test]
async fn a_pickup_returns_after_ten_seconds() {
    let mut room = ada_takes("shield").await;
    assert_eq!(room.until(|room| room.frame.pickups == [Some(room.item("shield"))]).await, 600);
}

#[tokio::test]
async fn health_gives_fifty_up_to_full_and_is_left_by_the_unhurt() {
    for (before, after) in [(20, 70), (66, 100), (100, 100)] {
        let mut room = with_spot("health").weapon("repeater").play().await;
        room.place("Ada", (0.0, 4.0)).edit("Ada", |orb| orb.health = before).tick().await;
        assert_eq!(
            (room.orb("Ada").health, room.frame.pickups[0].is_some()),
            (after, before == 100)
        );
    }
}

#[tokio::test]
async fn health_appears_only_where_some_weapon_wounds_without_killing() {
    assert_eq!(with_spot("health").play().await.frame.pickups, [None]);
    let spots = "pickups = [{ at = [0, 4], gives = [\"health\"] }, { at = [0, -4], gives = [\"scatter\"] }]";
    let room = Room::with(["Ada"]).arena(spots).play().await;
    assert_eq!(room.frame.pickups[0], Some(room.item("health")));
}

#[tokio::test]
async fn a_shield_stops_exactly_one_hit() {
    let mut room = ada_takes("shield").await;
    room.place("Bo", (-4.0, 0.0)).shoot("Bo", "Ada").await;
    room.until_shots_end().await;
    assert_eq!((room.orb("Ada").health, room.orb("Ada").shield), (100, 0));
    room.shoot("Bo", "Ada").await;
    assert_eq!(room.until_kill().await.victim, "Ada");
}

#[tokio::test]
async fn speed_is_forty_percent_more_for_six_seconds() {
    let mut room = ada_takes("speed").await;
    room.walk("Ada", (1.0, 0.0)).ticks(10).await;
    assert!((room.orb("Ada").velocity.x - 9.8).abs() < 0.01);
    assert_eq!(room.until(|room| room.orb("Ada").modifiers.iter().count() == 0).await, 350);
    room.walk("Ada", (-1.0, 0.0)).ticks(10).await;
    assert_eq!(room.orb("Ada").velocity.x, -7.0);
}

#[tokio::test]
async fn bounce_adds_two_to_the_shots_fired_in_six_seconds_and_they_keep_them() {
    let mut room = ada_takes("bounce").await;
    room.give("Ada", "railgun").ticks(358).await;
    room.fire_at("Ada", (-8.0, 8.0)).await;
    room.place("Ada", (0.0, -4.0));
    room.until(|room| room.frame.projectiles.shots[0].flight.bounces() == 10).await;
    room.fire_at("Ada", (9.0, 1.0)).await;
    assert_eq!(
        room.launches()
            .iter()
            .map(|launch| launch.extra_bounces(&room.content()))
            .collect::<Vec<_>>(),
        [2, 0]
    );
}

#[tokio::test]
async fn a_weapon_pickup_replaces_the_starting_weapon_until_death() {
    let mut room = ada_takes("repeater").await;
    assert_eq!((room.weapon("Ada"), room.orb("Ada").magazine.rounds), ("repeater", 8));
    room.give("Ada", "speed").kill("Bo", "Ada").await;
    room.until(|room| room.orb("Ada").is_alive()).await;
    assert_eq!(
        (room.weapon("Ada"), room.orb("Ada").modifiers.iter().count() > 0),
        ("blaster", false)
    );
}

#[tokio::test]
async fn the_nearer_of_two_orbs_gets_the_pickup() {
    let mut room = with_spot("shield").play().await;
    room.place("Ada", (-0.9, 4.0)).place("Bo", (0.5, 4.0)).tick().await;
    assert_eq!((room.orb("Ada").shield, room.orb("Bo").shield), (0, 1));
}

#[tokio::test]
async fn a_spot_for_any_weapon_offers_every_deadly_one_but_the_starting_weapon() {
    let mut offered = BTreeSet::new();
    for seed in 0..96 {
        let mut room = with_spot("weapons").seed(seed).play().await;
        room.place("Ada", (0.0, 4.0)).tick().await;
        offered.insert(room.weapon("Ada").to_owned());
    }
    let content = bankshot_content::Content::shipped();
    let mut wanted: Vec<_> = content.weapons.iter().map(|(_, weapon)| weapon.id()).collect();
    wanted.retain(|id| !["blaster", "stasis"].contains(id));
    assert_eq!(Vec::from_iter(offered), wanted);
}

#[tokio::test]
async fn the_settings_and_the_ladder_can_leave_pickups_out() {
    let without = [
        with_spot("shield").set(SettingChange::PowerUps(false)),
        with_spot("scatter").set(SettingChange::WeaponPickups(false)),
        with_spot("scatter").mode("gun-game").set(SettingChange::WeaponPickups(true)),
    ];
    for room in without {
        assert_eq!(room.play().await.frame.pickups, [None]);
    }
}
