use bankshot_actor_tests::harness::Room;
use bankshot_content::ContentKind;
use bankshot_rules::{HostEvent, TimeScale};
use glam::Vec2;

const WALL: &str = "walls = [{ center = [1, 0], size = [0.4, 6] }]";

async fn bomber(arena: &str) -> Room {
    let mut room = Room::with(["Ada", "Bo"]).arena(arena).play().await;
    room.give("Ada", "bomb").place("Ada", (-8.0, 0.0));
    room
}

async fn until_blast(room: &mut Room) {
    room.until(|room| !room.frame.projectiles.bombs.is_empty()).await;
    room.until(|room| room.frame.projectiles.bombs.is_empty()).await;
}

#[tokio::test]
async fn a_blast_comes_as_its_fuse_ends_and_fades_over_three_meters() {
    for (gap, damage) in [(0.0, 100), (1.5, 100), (2.25, 55), (2.7, 22), (3.1, 0)] {
        let mut room = bomber("").await;
        room.place("Bo", (0.5 + gap, 0.0)).throw_at("Ada", (0.0, 0.0)).await;
        until_blast(&mut room).await;
        assert_eq!(room.frame.tick - room.launches()[0].tick, 42);
        assert_eq!(100 - room.orb("Bo").health, damage, "{gap}");
    }
}

#[tokio::test]
async fn a_wall_shelters_from_a_blast() {
    for (arena, health) in [("", 0), (WALL, 100)] {
        let mut room = bomber(arena).await;
        room.place("Bo", (2.0, 0.0)).throw_at("Ada", (0.0, 0.0)).await;
        until_blast(&mut room).await;
        assert_eq!(room.orb("Bo").health, health);
    }
}

#[tokio::test]
async fn a_bomb_goes_over_a_wall_never_lands_in_one_and_flies_ten_meters_at_most() {
    for (toward, landing) in [((2.0, 0.0), 2.0), ((1.0, 0.0), 0.5), ((11.0, 0.0), 2.0)] {
        let mut room = bomber(WALL).await;
        room.throw_at("Ada", toward).await;
        room.until(|room| !room.frame.projectiles.bombs.is_empty()).await;
        assert_eq!(room.frame.projectiles.bombs[0].landing, Vec2::new(landing, 0.0));
    }
}

#[tokio::test]
async fn a_bomb_at_your_own_feet_costs_a_point() {
    let mut room = bomber("").await;
    room.throw_at("Ada", (-7.75, 0.0)).await;
    let kill = room.until_kill().await;
    assert_eq!((kill.killer, kill.victim, kill.points), ("Ada", "Ada", -1));
}

#[tokio::test]
async fn a_bomb_stops_an_arrow_but_not_a_bullet() {
    for (weapon, is_stopped) in [("bow", true), ("repeater", false)] {
        let room =
            Room::with(["Ada", "Bo"]).edit(ContentKind::Weapon, "bomb", "fuse = 0.7", "fuse = 1");
        let mut room = room.play().await;
        room.give("Ada", "bomb").place("Ada", (-8.0, 0.0));
        room.give("Bo", weapon).place("Bo", (0.0, 0.0)).throw_at("Ada", (-4.0, 0.0)).await;
        room.ticks(36).await;
        room.shoot("Bo", "Ada").await;
        room.until_shots_end().await;
        assert_eq!(room.frame.projectiles.bombs.len(), 1, "the fuse is still burning");
        let was_blocked = room
            .host_events
            .iter()
            .any(|(_, host_event)| matches!(host_event, HostEvent::Blocked(_)));
        assert_eq!((was_blocked, room.orb("Ada").health == 100), (is_stopped, is_stopped));
    }
}

#[tokio::test]
async fn stasis_slows_whoever_is_in_the_blast_for_two_seconds_and_hurts_nobody() {
    let mut room = bomber("").await;
    room.give("Ada", "stasis").place("Bo", (2.0, 0.0)).throw_at("Ada", (0.0, 0.0)).await;
    until_blast(&mut room).await;
    let scales = ["Ada", "Bo"].map(|name| room.orb(name).time_scale);
    assert_eq!((scales, room.orb("Bo").health), ([TimeScale::NORMAL, TimeScale::new(0.4)], 100));
    assert_eq!(room.until(|room| room.orb("Bo").time_scale == TimeScale::NORMAL).await, 120);
}
