use bankshot_actor_tests::harness::{Actor, Room, crash_at, has_crashed, recent_messages};
use bankshot_content::ContentKind;
use bankshot_host::HostHandle;
use bankshot_link::{LinkClosed, RoomId};
use bankshot_rules::{Phase, PlayerId, Scoreboard, World};
use glam::Vec2;

/// The room goes on by exactly one tick, in whose last message the actor panics.
async fn crash(room: &mut Room, part: Actor) {
    let message = match part {
        Actor::Host | Actor::Match => "RunTick",
        Actor::ProjectilePool => "SweepProjectiles",
        Actor::Swarm => "RunSwarm",
        Actor::Player(_) => "UseWeapon",
        Actor::BotBrain(_) => "ObserveFrame",
        Actor::Peer(_) => "ReadLink",
    };
    crash_at(part, message);
    let tick = room.frame.tick;
    room.tick().await;
    assert!(has_crashed(), "the room has no {part:?}");
    assert_eq!((room.frame.tick, room.phase()), (tick + 1, Phase::Play), "after {part:?}");
}

/// Each world of a match in which two people follow a script among drones, pickups and a bot, up to its
/// results. From each tick in `crashes` on, the actor panics in its next message of that name.
async fn scripted_match(crashes: &[(u32, Actor, &'static str)]) -> Vec<World> {
    let waves =
        "rule = \"hill\"\nclock = 12\nwaves = { every = 2, budget = 4, growth = 1, clearance = 3 }";
    let builder = Room::with(["Ada", "Bo"])
        .bots(&["hard"])
        .file(ContentKind::Mode, "busy", waves)
        .mode("busy");
    let mut room = builder
        .arena("pickups = [{ at = [0, 0] }, { at = [4, 2] }, { at = [-4, -2] }]")
        .play()
        .await;
    let mut worlds = Vec::new();
    for tick in 0..800 {
        for &(_, actor, message) in crashes.iter().filter(|(when, ..)| *when == tick) {
            crash_at(actor, message);
        }
        for (name, other, turn) in [("Ada", "Bo", 0.031), ("Bo", "Ada", -0.023)] {
            let goal = Vec2::from_angle(tick as f32 * turn) * 3.0;
            let (way, target) = (goal - room.orb(name).position, room.orb(other).position);
            room.walk(name, way.into());
            if tick % 25 == 0 {
                room.pull_trigger(name, target.into());
            }
        }
        room.tick().await;
        worlds.push(room.frame.world.clone());
    }
    assert!(crashes.is_empty() || has_crashed(), "one of {crashes:?} never came about");
    assert!(room.kills().len() > 3 && !room.strikes().is_empty() && room.phase() != Phase::Play);
    worlds
}

#[tokio::test]
async fn after_a_crash_of_any_owner_the_world_is_that_of_a_run_without_it() {
    let undisturbed = scripted_match(&[]).await;
    let [bot, ada] = [0, 1].map(|id| Actor::Player(PlayerId(id)));
    let points = [
        (Actor::Match, "RunTick"),
        (Actor::ProjectilePool, "SweepProjectiles"),
        (Actor::Swarm, "RunSwarm"),
        (ada, "MoveOrb"),
        (ada, "UseWeapon"),
        (ada, "ApplyEffect"),
        (bot, "UseWeapon"),
    ];
    for (actor, message) in points {
        // In every tick of play, so also in each that has a kill or a pickup, and in the last.
        let ticks =
            if message == "ApplyEffect" { (0..400).step_by(200) } else { (0..720).step_by(1) };
        let crashes: Vec<_> = ticks.map(|tick| (tick, actor, message)).collect();
        let worlds = scripted_match(&crashes).await;
        let differs = worlds.iter().zip(&undisturbed).find(|(one, other)| one != other);
        assert_eq!(differs, None, "after a crash of {actor:?} in {message}");
    }
}

#[tokio::test]
async fn a_crash_that_comes_back_costs_the_shots_in_flight_and_one_that_stays_closes_the_room() {
    let mut room = with_a_shot_in_flight().await;
    crash_at(Actor::ProjectilePool, "SweepProjectiles");
    crash(&mut room, Actor::ProjectilePool).await;
    assert_eq!((room.frame.projectiles.shots.len(), room.score("Ada").kills), (0, 1));
    room.walk("Ada", (0.0, -1.0)).ticks(30).await;
    assert!(room.orb("Ada").position.y < 1.0, "Ada cannot move");

    for _ in 0..3 {
        crash_at(Actor::Match, "RunTick");
    }
    assert!(room.handle.tick().await.is_err());
}

#[tokio::test]
async fn the_trace_holds_the_last_ticks_messages() {
    let mut room = with_a_shot_in_flight().await;
    let kill = room.until_kill().await;
    let trace = recent_messages();
    let ticks: Vec<_> = trace.lines().filter(|line| line.contains("RunTick: tick")).collect();
    assert!(ticks.len() == 5 && ticks[4].contains(&format!("tick {},", kill.tick)), "{trace}");
    for part in [
        "Peer -> Player Ada",
        "Ada has 2 points",
        "-> ProjectilePool SweepProjectiles: 0 shots",
        "ApplyEffect: Hit",
        "Some(Killed)",
    ] {
        assert!(trace.contains(part), "no {part:?} in {trace}");
    }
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
    for part in [Actor::Match, Actor::ProjectilePool, Actor::Player(ada), Actor::Player(bo)] {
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
    for part in [Actor::Match, Actor::ProjectilePool] {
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
    crash(&mut room, Actor::Peer(ada)).await;
    room.until_kill().await;
    assert!(matches!(room.person("Ada").closed, Some(LinkClosed::Lost(_))));
    assert_eq!(room.person("Bo").closed, None);

    room.join("Ada").await;
    assert_eq!((room.member("Ada").id, room.score("Ada").kills), (ada, 2));
}

#[tokio::test]
async fn bots_fight_on_after_a_crash_of_their_brains_or_of_the_match() {
    let mut room = Room::with([]).bots(&["hard", "hard"]).play().await;
    let bots: Vec<_> = room.frame.orbs.iter().map(|orb| orb.player).collect();
    for part in [Actor::BotBrain(bots[0]), Actor::BotBrain(bots[1]), Actor::Match] {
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
    for part in [Actor::Swarm, Actor::Match] {
        let mut room = Room::empty_run(["Ada"]).await;
        room.put_drones(&[("post", (2.0, 0.0)), ("post", (8.0, 0.0))]).await;
        room.place("Ada", (0.0, 0.0)).fire_at("Ada", (8.0, 0.0)).await;
        room.until(|room| room.frame.swarm.drones.len() == 1).await;
        crash(&mut room, part).await;
        assert_eq!((room.frame.swarm.drones.len(), room.frame.scoreboard.run.score), (1, 10));
        room.until(|room| room.frame.swarm.drones.is_empty()).await;
        assert_eq!(room.score("Ada").kills, 2, "after {part:?}");
    }
}

/// The second room's board in each tick, with crashes of the host and of the first room or without.
async fn beside_another_room(has_crashes: bool) -> Vec<Scoreboard> {
    let (host, config) = (HostHandle::start(), Room::with([]).bots(&["hard"; 4]).config());
    host.open(RoomId::from_bytes([1; 16]), config.clone()).await.unwrap();
    host.open(RoomId::from_bytes([2; 16]), config).await.unwrap();
    let mut boards = Vec::new();
    for tick in 0..600 {
        if has_crashes && tick % 100 == 50 {
            crash_at(Actor::Host, "RunTick");
            crash_at(Actor::Match, "RunTick");
        }
        let frames = host.tick().await.unwrap().frames;
        assert!(frames.len() == 2 && (!has_crashes || tick < 50 || has_crashed()));
        boards.push(frames[1].1.scoreboard.clone());
    }
    boards
}

#[tokio::test]
async fn a_room_notices_no_crash_of_its_neighbor_or_of_the_host() {
    let quiet = beside_another_room(false).await;
    assert!(quiet[599].scores.iter().any(|score| score.kills > 0));
    assert_eq!(beside_another_room(true).await, quiet);
}
