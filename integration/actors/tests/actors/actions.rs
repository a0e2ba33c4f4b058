use bankshot_actor_tests::harness::Room;
use bankshot_content::ContentKind;
use bankshot_rules::{ActionKind, Tick};

/// A slash takes 3 ticks to wind up, and 24 in all.
const SLASH_TICKS: u32 = 24;

async fn with_sword() -> Room {
    let mut room = Room::with(["Ada"]).weapon("sword").play().await;
    room.place("Ada", (0.0, 0.0));
    room
}

fn launch_ticks(room: &Room, since: Tick) -> Vec<Tick> {
    room.launches().iter().map(|launch| launch.tick - since).collect()
}

fn action_kind(room: &Room) -> Option<ActionKind> {
    room.orb("Ada").action.map(|playing| playing.action_kind)
}

#[tokio::test]
async fn a_press_during_a_lock_acts_on_the_first_free_tick_unless_it_is_nine_ticks_early() {
    for (ticks_early, swings) in [(1, 2), (8, 2), (9, 1)] {
        let mut room = with_sword().await;
        room.fire_at("Ada", (5.0, 0.0)).await;
        let began = room.frame.tick;
        room.ticks(SLASH_TICKS - 1 - ticks_early).await;
        room.fire_at("Ada", (5.0, 0.0)).await;
        room.ticks(60).await;
        let expected = [3, Tick::from(SLASH_TICKS) + 3];
        assert_eq!(launch_ticks(&room, began), expected[..swings], "{ticks_early} early");
    }
}

#[tokio::test]
async fn repeats_of_a_waiting_press_merge_into_one() {
    let mut room = with_sword().await;
    room.fire_at("Ada", (5.0, 0.0)).await;
    room.ticks(SLASH_TICKS - 6).await;
    for _ in 0..4 {
        room.fire_at("Ada", (5.0, 0.0)).await;
    }
    room.ticks(90).await;
    assert_eq!(room.launches().len(), 2);
}

#[tokio::test]
async fn a_waiting_press_takes_its_swing_from_the_stick_as_it_is_when_it_acts() {
    let swings = [
        ((0.0, 0.0), ActionKind::Slash),
        ((1.0, 0.0), ActionKind::Lunge),
        ((-1.0, 0.2), ActionKind::Sweep),
    ];
    for (stick, swing) in swings.into_iter().chain([((0.0, 1.0), ActionKind::Slash)]) {
        let mut room = with_sword().await;
        room.fire_at("Ada", (50.0, 0.0)).await;
        room.ticks(SLASH_TICKS - 4).await;
        room.fire_at("Ada", (50.0, 0.0)).await;
        room.walk("Ada", stick).ticks(4).await;
        assert_eq!(action_kind(&room), Some(swing), "{stick:?}");
    }
}

#[tokio::test]
async fn a_standing_slash_roots_the_orb_and_a_moving_one_does_not() {
    let mut room = with_sword().await;
    room.fire_at("Ada", (5.0, 0.0)).await;
    room.walk("Ada", (0.0, 1.0)).ticks(SLASH_TICKS).await;
    assert_eq!(room.orb("Ada").position.y, 0.0);

    room.fire_at("Ada", (50.0, 0.0)).await;
    room.ticks(12).await;
    assert_eq!(action_kind(&room), Some(ActionKind::Slash));
    assert!(room.orb("Ada").position.y > 1.0);
}

#[tokio::test]
async fn a_lunge_dashes_along_the_aim_that_it_began_with() {
    let mut room = with_sword().await;
    room.walk("Ada", (1.0, 0.0)).fire_at("Ada", (50.0, 0.0)).await;
    room.walk("Ada", (0.0, 0.0)).person("Ada").input.aim = bankshot_rules::Angle(16_384);
    room.ticks(13).await;
    let orb = room.orb("Ada");
    assert_eq!((orb.aim.0, orb.position.y, orb.velocity.x), (0, 0.0, 17.0));
    assert!((orb.position.x - 17.0 * 8.0 / 60.0).abs() < 0.05, "{}", orb.position);
}

#[tokio::test]
async fn a_timeline_is_content() {
    let edit = ("wind_up = 0.05", "wind_up = 0.5");
    let mut room = Room::with(["Ada"])
        .weapon("sword")
        .edit(ContentKind::Weapon, "sword", edit.0, edit.1)
        .play()
        .await;
    room.fire_at("Ada", (5.0, 0.0)).await;
    let began = room.frame.tick;
    room.ticks(40).await;
    assert_eq!(launch_ticks(&room, began), [30]);
}
