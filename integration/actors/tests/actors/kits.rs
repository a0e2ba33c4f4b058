use bankshot_actor_tests::harness::Room;
use bankshot_rules::{Phase, RoomRequest, SettingChange};

async fn with_kit(kit: &str, mode: &str) -> Room {
    let pickup = "pickups = [{ at = [0, 0], gives = [\"railgun\"] }]";
    let builder = Room::with(["Ada", "Bo"]).arena(pickup).mode(mode);
    let mut room = builder.set(SettingChange::Kits(true)).lobby().await;
    room.request("Ada", RoomRequest::Kit(room.content().kits.find(kit).unwrap())).await;
    room.request("Ada", RoomRequest::Start).await;
    room.until_phase(Phase::Play).await;
    room
}

#[tokio::test]
async fn swap_goes_round_the_kit_that_was_chosen_in_the_lobby() {
    let mut room = with_kit("duelist", "deathmatch").await;
    let mut held = Vec::new();
    for _ in 0..4 {
        held.push(room.weapon("Ada").to_owned());
        room.swap("Ada").await;
    }
    assert_eq!(held, ["sword", "repeater", "stasis", "sword"]);
    assert_eq!(room.weapon("Bo"), "blaster", "he chose nothing, and is a gunner");
    assert_eq!(room.frame.pickups, [None], "a kit is not replaced by pickups");
}

#[tokio::test]
async fn each_weapon_keeps_its_own_magazine_which_reloads_while_it_is_put_away() {
    let mut room = with_kit("gunner", "deathmatch").await;
    room.place("Ada", (0.0, 0.0)).edit("Ada", |orb| orb.shield = 9);
    room.fire_at("Ada", (5.0, 3.0)).await;
    let rounds = |room: &Room| room.orb("Ada").magazine.rounds;
    room.swap("Ada").await;
    assert_eq!((room.weapon("Ada"), rounds(&room)), ("scatter", 2));
    room.swap("Ada").await;
    assert_eq!((room.weapon("Ada"), rounds(&room)), ("blaster", 2));
    room.swap("Ada").await;
    room.ticks(40).await;
    room.swap("Ada").await;
    assert_eq!((room.weapon("Ada"), rounds(&room)), ("blaster", 3));
}

#[tokio::test]
async fn a_shade_cannot_be_chosen_and_a_ladder_overrules_kits() {
    assert_eq!(with_kit("black", "deathmatch").await.weapon("Ada"), "blaster");
    assert_eq!(with_kit("archer", "gun-game").await.orb("Ada").kit(), None);
}

#[tokio::test]
async fn swap_does_nothing_with_one_weapon() {
    let mut room = Room::empty_arena(["Ada"]).await;
    room.person("Ada").input.swap_pressed = true;
    room.fire_at("Ada", (5.0, 3.0)).await;
    assert_eq!((room.weapon("Ada"), room.launches().len()), ("blaster", 1));
}
