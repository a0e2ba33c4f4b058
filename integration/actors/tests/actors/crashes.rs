use bankshot_actor_tests::harness::Room;
use bankshot_host::{HostHandle, Part};
use bankshot_link::{Closed, RoomId};
use bankshot_rules::{Board, Phase};

async fn crash(room: &mut Room, part: Part) {
    assert!(room.handle.crash(part).await.unwrap(), "the room has no {part:?}");
    let tick = room.frame.tick;
    room.tick().await;
    assert_eq!((room.frame.tick, room.phase()), (tick + 1, Phase::Play), "after {part:?}");
}

/// Ada leads by one kill, and has a shot on its way to Bo.
async fn with_a_shot_in_flight() -> Room {
    let mut room = Room::empty_arena(["Ada", "Bo", "Cy"]).await;
    room.kill("Ada", "Cy").await;
    room.ticks(30).await;
    room.place("Ada", (-4.0, 3.0)).place("Bo", (4.0, 3.0)).shoot("Ada", "Bo").await;
    room.ticks(5).await;
    room
}

#[tokio::test]
async fn scores_and_shots_outlive_a_crash_of_the_match_the_pool_or_a_player() {
    let [ada, bo] = {
        let room = with_a_shot_in_flight().await;
        ["Ada", "Bo"].map(|name| room.member(name).id)
    };
    for part in [Part::Match, Part::ProjectilePool, Part::Player(ada), Part::Player(bo)] {
        let mut room = with_a_shot_in_flight().await;
        crash(&mut room, part).await;
        assert_eq!(room.until_kill().await.victim, "Bo", "after {part:?}");
        assert_eq!((room.score("Ada").kills, room.score("Bo").deaths), (2, 1), "after {part:?}");

        room.walk("Ada", (0.0, -1.0)).ticks(30).await;
        assert!(room.orb("Ada").position.y < 1.0, "Ada cannot move after {part:?}");
    }
}

#[tokio::test]
async fn a_kill_in_the_tick_that_crashes_counts_once() {
    let lands = with_a_shot_in_flight().await.until_kill().await.tick;
    for part in [Part::Match, Part::ProjectilePool] {
        let mut room = with_a_shot_in_flight().await;
        room.until(|room| room.frame.tick + 1 == lands).await;
        crash(&mut room, part).await;
        room.until_shots_end().await;
        assert_eq!((room.kills().len(), room.score("Ada").kills), (2, 2), "after {part:?}");
    }
}

#[tokio::test]
async fn a_crashed_peer_is_a_lost_connection_whose_seat_and_score_are_held() {
    let mut room = with_a_shot_in_flight().await;
    let ada = room.member("Ada").id;
    crash(&mut room, Part::Peer(ada)).await;
    room.until_kill().await;
    assert!(matches!(room.person("Ada").closed, Some(Closed::Lost(_))));
    assert_eq!(room.person("Bo").closed, None);

    room.join("Ada").await;
    assert_eq!((room.member("Ada").id, room.score("Ada").kills), (ada, 2));
}

#[tokio::test]
async fn bots_fight_on_after_a_crash_of_their_brains_or_of_the_match() {
    let mut room = Room::with([]).bots(&["hard", "hard"]).play().await;
    let bots: Vec<_> = room.frame.orbs.iter().map(|orb| orb.player).collect();
    for part in [Part::BotBrain(bots[0]), Part::BotBrain(bots[1]), Part::Match] {
        crash(&mut room, part).await;
        let tick = room.frame.tick;
        let has_fired = |room: &Room, bot| {
            room.launches().iter().any(|launch| launch.shooter == bot && launch.tick > tick + 2)
        };
        room.until(|room| bots.iter().all(|&bot| has_fired(room, bot))).await;
    }
}

#[tokio::test]
async fn drones_and_the_runs_score_outlive_a_crash_of_the_swarm_or_the_match() {
    for part in [Part::Swarm, Part::Match] {
        let mut room = Room::empty_run(["Ada"]).await;
        room.put_drones(&[("post", (2.0, 0.0)), ("post", (8.0, 0.0))]).await;
        room.place("Ada", (0.0, 0.0)).fire_at("Ada", (8.0, 0.0)).await;
        room.until(|room| room.frame.drones.len() == 1).await;
        crash(&mut room, part).await;
        assert_eq!((room.frame.drones.len(), room.frame.board.run.score), (1, 10));
        room.until(|room| room.frame.drones.is_empty()).await;
        assert_eq!(room.score("Ada").kills, 2, "after {part:?}");
    }
}

/// The second room's board in each tick, with crashes of the host and of the first room or without.
async fn beside_another_room(has_crashes: bool) -> Vec<Board> {
    let (host, config) = (HostHandle::start(), Room::with([]).bots(&["hard"; 4]).config());
    let other = host.open(RoomId::from_bytes([1; 16]), config.clone()).await.unwrap();
    host.open(RoomId::from_bytes([2; 16]), config).await.unwrap();
    let mut boards = Vec::new();
    for tick in 0..600 {
        if has_crashes && tick % 100 == 50 {
            host.crash().await.unwrap();
            assert!(other.crash(Part::Match).await.unwrap());
        }
        let frames = host.tick().await.unwrap().frames;
        assert_eq!(frames.len(), 2);
        boards.push(frames[1].1.board.clone());
    }
    boards
}

#[tokio::test]
async fn a_room_notices_no_crash_of_its_neighbor_or_of_the_host() {
    let quiet = beside_another_room(false).await;
    assert!(quiet[599].scores.iter().any(|score| score.kills > 0));
    assert_eq!(beside_another_room(true).await, quiet);
}
