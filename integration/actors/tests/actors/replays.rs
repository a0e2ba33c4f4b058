//! Matches of bots, recorded and played back.

use std::{collections::HashSet, io::Cursor, sync::LazyLock};

use bankshot_actor_tests::{
    block_on,
    harness::{Room, RoomBuilder},
    recording::{lines, open, record},
};
use bankshot_analysis::{
    report::{FrameReporter, ReportLine},
    simulate::Simulation,
};
use bankshot_client::{Event, ShotView};
use bankshot_content::ContentKind;
use bankshot_replay::{HighlightKind, Playhead, Replay, ReplayError, ReplaySummary};
use bankshot_rules::{Frame, ModeObject, Phase, SettingChange, Shot};
use fastrand::Rng;

struct Played {
    frames: Vec<Frame>,
    file: Vec<u8>,
}

fn play(room: RoomBuilder, bots: usize, seconds: u32) -> Played {
    let config =
        room.set(SettingChange::DurationSeconds(seconds)).set(SettingChange::Target(0)).config();
    let bots = vec![config.content.skills.find("normal").unwrap(); bots];
    let simulation = Simulation { content: config.content, settings: config.settings, bots };
    let mut frames = Vec::new();
    block_on(simulation.play(1, |frame| frames.push(frame.clone()))).unwrap();
    Played { file: record(&frames).remove(0), frames }
}

/// Every shipped mode and weapon, and pieces, kits, closing walls and another speed.
static MATCHES: LazyLock<Vec<Played>> = LazyLock::new(|| {
    let content = bankshot_content::Content::shipped();
    let weapons = content.weapons.iter().collect::<Vec<_>>().into_iter().cycle();
    let modes = content.modes.iter().collect::<Vec<_>>().into_iter().cycle();
    let pairs = modes.zip(weapons).take(content.modes.count().max(content.weapons.count()));
    let mut matches: Vec<_> = (pairs.map(|((_, mode), (_, weapon))| {
        let map = mode.map.map_or("crossfire", |map| content.maps[map].id());
        play(Room::with([]).mode(mode.id()).map(map).weapon(weapon.id()), mode.seats.min(6), 12)
    }))
    .collect();
    for (map, weapon) in [
        ("pinball", "splitter"),
        ("breakout", "grenade"),
        ("orrery", "seeker"),
        ("junction", "boomerang"),
    ] {
        matches.push(play(Room::with([]).map(map).weapon(weapon), 6, 12));
    }
    let raid = Room::with([]).mode("portals").map("triptych");
    let raid = raid.edit(ContentKind::Mode, "portals", "capture_time = 1.5", "capture_time = 0.1");
    matches.push(play(raid.edit(ContentKind::Mode, "portals", "seats = 10", "seats = 4"), 4, 15));
    let kits = Room::with([]).map("pinwheel").set(SettingChange::Kits(true));
    let kits = kits.edit(ContentKind::Tuning, "game", "time = 120", "time = 45");
    matches.push(play(
        kits.set(SettingChange::Shrinking(true)).set(SettingChange::SpeedPercent(150)),
        8,
        40,
    ));
    matches
});

static MINUTE: LazyLock<Played> = LazyLock::new(|| play(Room::with([]).map("crossfire"), 8, 60));

fn kind_of(event: &Event) -> String {
    if let Event::Object { event, .. } = event {
        return format!("{:?}", event.action);
    }
    format!("{event:?}").chars().take_while(char::is_ascii_alphabetic).collect()
}

#[test]
fn a_replay_prints_what_its_match_did() {
    for Played { frames, file } in MATCHES.iter().chain([&*MINUTE]) {
        let mut chronicle = FrameReporter::default();
        let live = frames.iter().skip_while(|frame| frame.room.phase == Phase::Lobby);
        let live: Vec<_> = live.flat_map(|frame| chronicle.lines(frame)).collect();
        assert!(matches!(live.last(), Some(ReportLine::Result { .. })));
        assert_eq!(lines(&open(file)), live);
    }
}

#[test]
fn a_replay_shows_everything_where_the_host_had_it() {
    let (mut kinds, mut seen) = (HashSet::new(), [0; 4]);
    for Played { frames, file } in MATCHES.iter() {
        let replay = open(file);
        let [mut playhead, mut just_after] = [(); 2].map(|()| Playhead::new(replay.clone()));
        for frame in frames.iter().filter(|it| it.room.phase == Phase::Play && it.tick % 2 == 0) {
            kinds.extend(playhead.play_to(frame.tick as f64).iter().map(kind_of));
            let (view, at) = (playhead.view(None), (frame.stage.mode().id(), frame.tick));
            // Feats are recorded only with the result.
            let mut scoreboard = frame.scoreboard.clone();
            for score in &mut scoreboard.scores {
                score.feats = Default::default();
            }
            assert_eq!((&view.scoreboard, &view.pickups), (&scoreboard, &frame.pickups), "{at:?}");
            assert_eq!(view.objects.len(), frame.objects.len(), "{at:?}");
            for (shown, object) in view.objects.iter().zip(&frame.objects) {
                let ModeObject { position, velocity, radius, .. } = *object;
                assert_eq!(ModeObject { position, velocity, radius, ..*shown }, *object, "{at:?}");
                assert!(shown.position.distance(position) + (shown.radius - radius).abs() < 0.01);
            }
            assert!((view.stage.arena.scale() - frame.stage.arena.scale()).abs() < 1e-5);
            assert!(
                view.stage.arena.walls().eq(frame.stage.arena.walls())
                    || frame.stage.arena.closes()
            );
            let counts = [view.orbs.len(), view.drones.len(), view.bombs.len()];
            assert_eq!(
                counts,
                [frame.orbs.len(), frame.swarm.drones.len(), frame.projectiles.bombs.len()],
                "{at:?}"
            );
            for (shown, orb) in view.orbs.iter().zip(&frame.orbs) {
                let gear = |orb: &bankshot_rules::Orb| {
                    let action = orb.action.map(|it| (it.action_kind, it.progress, it.elapsed));
                    (
                        orb.health,
                        orb.weapon,
                        orb.modifiers
                            .iter()
                            .map(|it| (it.source, it.left.0.div_ceil(1000)))
                            .collect::<Vec<_>>(),
                        orb.magazine.rounds,
                        orb.shield,
                        action,
                    )
                };
                assert_eq!(gear(shown), gear(orb), "{at:?}");
                assert!(shown.position.distance(orb.position) < 0.01, "{at:?}");
                assert!(shown.aim.turn_to(orb.aim).abs() < 0.002, "{at:?}");
            }
            for (shown, drone) in view.drones.iter().zip(&frame.swarm.drones) {
                assert_eq!((shown.drone.kind, shown.drone.mood), (drone.kind, drone.mood));
                assert!(shown.drone.position.distance(drone.position) < 0.01, "{at:?}");
            }
            for (shown, bomb) in view.bombs.iter().zip(&frame.projectiles.bombs) {
                assert!(shown.position.distance(bomb.position(view.time)) < 0.01, "{at:?}");
            }
            // Rounding decides whether a shot is still there on the very tick that its life ends.
            let is_spent = |shot: &Shot| {
                let mut flight = shot.flight;
                flight.sweep(&frame.stage.arena, flight.age() + 0.1).for_each(drop);
                flight.end().is_some() || shot.flight.is_hidden()
            };
            just_after.seek(view.time + 0.05);
            let is_live =
                |it: &ShotView| frame.projectiles.shots.iter().any(|shot| shot.id() == it.id);
            let was_shown = |it: &&ShotView| view.shots.iter().any(|shot| shot.id == it.id);
            assert!(just_after.view(None).shots.iter().filter(was_shown).all(is_live), "{at:?}");
            for shot in frame.projectiles.shots.iter().filter(|shot| !is_spent(shot)) {
                let shown = view.shots.iter().find(|it| it.id == shot.id());
                let miss = shown.map(|it| it.position.distance(shot.flight.position()));
                assert!(miss.is_some_and(|meters| meters < 0.05), "{at:?}: {miss:?}, {shot:?}");
            }
            let is_closing = frame.stage.arena.scale() < 1.0;
            let now = [view.shots.len(), view.bombs.len(), view.drones.len(), is_closing.into()];
            seen = std::array::from_fn(|index| seen[index] + now[index]);
        }
    }
    assert!(seen.iter().all(|&count| count > 100), "{seen:?}");
    let wanted = "Fired Bounced Fizzled Stuck Parried Exploded Drawing Swapped ShadeChanged Captured \
                  Hurt Killed Spawned PickedUp Scored Drone DroneArrived Wave WallSank Piece Second Room";
    let missing: Vec<_> = wanted.split(' ').filter(|&kind| !kinds.contains(kind)).collect();
    assert_eq!(missing, [""; 0]);
}

#[test]
fn seeking_from_anywhere_gives_the_frame_that_playing_gives() {
    let mut rng = Rng::with_seed(1);
    for Played { file, .. } in MATCHES.iter() {
        let replay = open(file);
        let [mut playing, mut seeking] = [(); 2].map(|()| Playhead::new(replay.clone()));
        let player = Some(playing.view(None).orbs[0].player);
        // A stage takes far too long to print, and only its scale ever changes.
        let frame = |playhead: &Playhead| {
            let view = playhead.view(player);
            let things =
                (view.orbs, view.shots, view.bombs, view.drones, view.scoreboard, view.preview);
            format!("{:?}", (view.time, view.room, view.stage.arena.scale(), view.focus, things))
        };
        while !playing.is_at_end() {
            for _ in 0..20 {
                drop(playing.play_to(playing.time() + 2.0 * rng.f64()));
            }
            seeking.seek(replay.end() * rng.f64());
            seeking.seek(playing.time());
            assert_eq!(frame(&seeking), frame(&playing));
        }
    }
}

#[test]
fn each_event_is_played_once_at_any_speed() {
    let replay = open(&MINUTE.file);
    let played = |step: f64| {
        let (mut playhead, mut events) = (Playhead::new(replay.clone()), Vec::new());
        while !playhead.is_at_end() {
            events.extend(
                playhead.play_to(playhead.time() + step).iter().map(|it| format!("{it:?}")),
            );
        }
        events.sort();
        events
    };
    assert_eq!(played(0.7), played(29.0));
}

#[test]
fn a_file_that_is_cut_off_or_damaged_plays_up_to_there() {
    let (file, mut rng) = (&MINUTE.file, Rng::with_seed(1));
    let whole = open(file);
    let (all_lines, mut whole_head, mut last_end) =
        (lines(&whole), Playhead::new(whole.clone()), 0.0);
    assert!(whole.is_whole());
    assert!(matches!(Replay::read(&file[..5]), Err(ReplayError::NotAReplay)));
    assert!(matches!(Replay::read(&file[..5000]), Err(ReplayError::Empty)));
    // Much of the first half is the content.
    for tenth in 5..=10 {
        let cut = file.len() * tenth / 10 - rng.usize(1..20);
        let mut damaged = file.clone();
        damaged[cut] ^= 4;
        let replay = open(&file[..cut]);
        assert!(!replay.is_whole() && replay.end() > last_end);
        assert!(all_lines.starts_with(&lines(&replay)));
        assert_eq!(open(&damaged).end(), replay.end());
        let summary = ReplaySummary::read(Cursor::new(&file[..cut])).unwrap();
        assert_eq!(summary.seconds, (replay.end() - replay.start()) as u32 / 60);
        last_end = replay.end();

        let mut head = Playhead::new(replay);
        head.seek(last_end);
        whole_head.seek(last_end);
        assert_eq!(head.view(None).orbs, whole_head.view(None).orbs);
    }
    assert!(whole.end() - last_end <= 60.0, "a cut costs no more than its own second");
}

#[test]
fn a_minute_of_eight_players_takes_under_200_kb() {
    assert_eq!(MINUTE.frames.iter().filter(|frame| frame.room.phase == Phase::Play).count(), 3600);
    assert!(MINUTE.file.len() < 200_000, "{} bytes", MINUTE.file.len());
}

#[test]
fn the_reel_has_the_kills_with_most_bounces_and_the_timeline_has_them_all() {
    let replay = open(&MINUTE.file);
    let kills = replay.story().filter_map(|(event, _)| match event {
        Event::Killed { kill, .. } => Some(kill),
        _ => None,
    });
    let mut kills: Vec<_> = kills.collect();
    let mut times: Vec<_> = kills.iter().map(|kill| kill.tick as f64).collect();
    times.dedup();
    assert_eq!(replay.marks().iter().map(|mark| mark.time).collect::<Vec<_>>(), times);

    kills.retain(|kill| kill.killer != kill.victim);
    kills.sort_by_key(|kill| std::cmp::Reverse(kill.bounces));
    let reel = replay.highlights();
    assert_eq!(reel.len(), 5);
    for (highlight, kill) in reel.iter().zip(kills) {
        assert!(
            matches!(highlight.feat, HighlightKind::Kill { bounces, .. } if bounces == kill.bounces)
        );
        assert!(highlight.times.contains(&highlight.lands));
        let path = replay.path_of(highlight, highlight.times.end);
        // The whole tick of the hit is flown, which may hold one more bounce.
        let off_walls = kill.bounces - u8::from(kill.feats.is_deflected);
        assert!(path.points.len() >= usize::from(off_walls) + 2);
    }
}
