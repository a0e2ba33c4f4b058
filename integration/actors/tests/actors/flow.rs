use bankshot_actor_tests::harness::{North, Room};
use bankshot_content::ContentKind;
use bankshot_rules::{Phase, RoomRequest, SettingChange};
use glam::Vec2;

async fn at_results<const N: usize>(names: [&'static str; N]) -> Room {
    let mut room =
        Room::with(names).map("crossfire").set(SettingChange::DurationSeconds(1)).play().await;
    room.until_phase(Phase::Results).await;
    room
}

fn ballot(room: &Room) -> Vec<String> {
    room.frame.room.ballot.iter().map(|&map| map.id(&room.content())).collect()
}

#[tokio::test]
async fn the_countdown_waits_for_everyone_but_bots_and_lasts_three_seconds() {
    let mut room = Room::with(["Ada", "Bo", "Cy"]).bots(&["easy"]).lobby().await;
    for name in ["Ada", "Bo", "Cy"] {
        room.ticks(100).await;
        assert_eq!(room.phase(), Phase::Lobby);
        room.request(name, RoomRequest::Ready(true)).await;
    }
    assert_eq!(room.phase(), Phase::Countdown);
    assert_eq!(room.until_phase(Phase::Play).await, 180);
}

#[tokio::test]
async fn the_lobby_waits_for_an_opponent_and_for_the_people_asked_for() {
    let mut room = Room::with(["Ada"]).lobby_with(|config| config.min_people = 2).await;
    room.request("Ada", RoomRequest::Ready(true)).await;
    room.request("Ada", RoomRequest::AddBot).await;
    assert_eq!(room.phase(), Phase::Lobby);
    room.join("Bo").await;
    room.request("Bo", RoomRequest::Ready(true)).await;
    assert_eq!(room.phase(), Phase::Countdown);

    let mut alone = Room::with(["Ada"]).lobby().await;
    alone.request("Ada", RoomRequest::Ready(true)).await;
    assert_eq!(alone.phase(), Phase::Lobby);
}

#[tokio::test]
async fn bots_wait_for_a_person_and_stop_when_the_last_one_leaves() {
    let mut room =
        Room::with([]).bots(&["easy"; 2]).lobby_with(|config| config.min_people = 1).await;
    room.ticks(100).await;
    assert_eq!(room.phase(), Phase::Lobby);
    room.join("Ada").await;
    room.request("Ada", RoomRequest::Ready(true)).await;
    room.until_phase(Phase::Play).await;
    room.leave("Ada").await;
    assert_eq!(room.phase(), Phase::Lobby);
}

#[tokio::test]
async fn the_longest_present_person_has_the_controls_unless_the_host_forbids_it() {
    let mut room = Room::with(["Ada", "Bo"]).lobby().await;
    room.request("Bo", RoomRequest::AddBot).await;
    room.request("Bo", RoomRequest::Start).await;
    assert_eq!((room.phase(), room.names()), (Phase::Lobby, vec!["Ada", "Bo"]));
    room.leave("Ada").await;
    room.request("Bo", RoomRequest::Start).await;
    assert_eq!(room.phase(), Phase::Countdown);

    let mut strict = Room::with(["Ada"]).lobby_with(|config| config.has_leader = false).await;
    strict.request("Ada", RoomRequest::Start).await;
    assert_eq!(strict.phase(), Phase::Lobby);
}

#[tokio::test]
async fn the_lobbys_settings_are_the_ones_played() {
    let mut room = Room::with(["Ada"]).bots(&["easy"]).lobby().await;
    let content = room.content();
    room.set(SettingChange::Mode(content.modes.find("hill").unwrap())).await;
    room.set(SettingChange::Map(content.maps.find("gauntlet").unwrap().into())).await;
    room.set(SettingChange::Weapon(content.weapons.find("railgun").unwrap())).await;
    room.set(SettingChange::Skill(content.skills.find("hard").unwrap())).await;
    room.set(SettingChange::DurationSeconds(2)).await;
    room.request("Ada", RoomRequest::Start).await;
    room.until_phase(Phase::Play).await;
    assert_eq!(room.weapon("Ada"), "railgun");
    assert_eq!(room.until(|room| room.phase() != Phase::Play).await, 120);
    let result = room.frame.room.result.clone().unwrap();
    assert_eq!((result.mode.as_str(), result.map.as_str()), ("hill", "gauntlet"));
    assert!(result.standings.iter().any(|standing| standing.bot.as_deref() == Some("hard")));
}

#[tokio::test]
async fn a_request_in_the_wrong_phase_is_ignored() {
    let mut room = Room::empty_arena(["Ada", "Bo"]).await;
    let before = room.frame.room.clone();
    let requests = [
        RoomRequest::Vote(0),
        RoomRequest::Ready(true),
        RoomRequest::AddBot,
        RoomRequest::Start,
        RoomRequest::SkipFinalShot,
        RoomRequest::Watch(true),
        RoomRequest::Set(SettingChange::Target(1)),
    ];
    for request in requests {
        room.request("Ada", request).await;
    }
    assert_eq!(room.frame.room, before);
}

#[tokio::test]
async fn the_final_shot_is_the_last_kills_real_path_and_shows_for_three_seconds() {
    let mut room = Room::with(["Ada", "Bo"]).set(SettingChange::Target(2)).play().await;
    room.place("Ada", (-4.0, 0.0)).place("Bo", (4.0, 0.0)).bank_off(North, "Ada", "Bo").await;
    room.until_phase(Phase::FinalShot).await;
    let shot = room.frame.room.final_shot.clone().unwrap();
    let [start, bounce, touch] = shot.path.points[..] else { panic!("{shot:?}") };
    assert_eq!((start, shot.killer, shot.points), (Vec2::new(-4.0, 0.0), room.member("Ada").id, 2));
    assert!(bounce.distance(Vec2::new(0.0, 7.85)) < 0.01);
    assert!((touch.distance(Vec2::new(4.0, 0.0)) - 0.65).abs() < 0.001);
    assert_eq!(room.until_phase(Phase::Results).await, 180);
}

#[tokio::test]
async fn the_final_shot_is_skipped_once_everyone_asks() {
    let mut room = Room::with(["Ada", "Bo"]).set(SettingChange::Target(1)).play().await;
    room.kill("Ada", "Bo").await;
    room.request("Ada", RoomRequest::SkipFinalShot).await;
    assert_eq!(room.phase(), Phase::FinalShot);
    room.request("Bo", RoomRequest::SkipFinalShot).await;
    assert_eq!(room.phase(), Phase::Results);
}

#[tokio::test]
async fn the_map_changes_only_if_one_of_the_next_two_leads_outright() {
    let outcomes = [
        ([1, 1, 0], "gauntlet"),
        ([2, 0, 2], "halo"),
        ([0, 1, 2], "crossfire"),
        ([0, 0, 1], "crossfire"),
        ([1, 2, 9], "crossfire"),
    ];
    for (votes, map) in outcomes {
        let mut room = at_results(["Ada", "Bo", "Cy"]).await;
        assert_eq!(ballot(&room), ["crossfire", "gauntlet", "halo"]);
        for (name, vote) in ["Ada", "Bo", "Cy"].into_iter().zip(votes) {
            room.request(name, RoomRequest::Vote(vote)).await;
        }
        room.until_phase(Phase::Lobby).await;
        assert_eq!(room.frame.stage.map().id(), map, "{votes:?}");
        assert!(["Ada", "Bo", "Cy"].iter().all(|name| room.person(name).closed.is_none()));
    }
}

#[tokio::test]
async fn votes_are_counted_live_and_the_results_end_soon_after_the_last() {
    let mut room = at_results(["Ada", "Bo"]).await;
    room.request("Ada", RoomRequest::Vote(1)).await;
    room.request("Ada", RoomRequest::Vote(2)).await;
    room.ticks(300).await;
    assert_eq!(room.frame.room.vote_counts(), [0, 0, 1]);
    room.request("Bo", RoomRequest::Vote(2)).await;
    assert_eq!(room.until_phase(Phase::Lobby).await, 90);
}

#[tokio::test]
async fn a_rotation_moves_on_when_nobody_votes() {
    let builder = Room::with(["Ada"]).map("pinwheel").set(SettingChange::DurationSeconds(1));
    let find = |config: &bankshot_host::RoomConfig| {
        ["gauntlet", "pinwheel"].map(|id| config.content.maps.find(id).unwrap())
    };
    let mut room =
        builder.lobby_with(|config| config.rotation = find(config).map(Into::into).into()).await;
    room.request("Ada", RoomRequest::Start).await;
    room.until_phase(Phase::Results).await;
    assert_eq!(ballot(&room), ["pinwheel", "gauntlet"]);
    room.until_phase(Phase::Lobby).await;
    assert_eq!(room.frame.stage.map().id(), "gauntlet");
}

#[tokio::test]
async fn the_tally_runs_on_while_each_match_starts_afresh() {
    let mut room = Room::with(["Ada", "Bo"]).set(SettingChange::Target(1)).lobby().await;
    for (killer, victim) in [("Ada", "Bo"), ("Bo", "Ada"), ("Ada", "Bo")] {
        assert!(!room.member("Ada").is_ready);
        room.request("Ada", RoomRequest::Ready(true)).await;
        room.request("Bo", RoomRequest::Ready(true)).await;
        room.until_phase(Phase::Play).await;
        assert_eq!((room.score("Ada").points, room.score("Bo").deaths), (0, 0));
        room.kill(killer, victim).await;
        room.until_phase(Phase::Lobby).await;
    }
    assert_eq!(
        ["Ada", "Bo"].map(|name| (room.member(name).wins, room.member(name).total_points)),
        [(2, 2), (1, 1)]
    );
}

#[tokio::test]
async fn new_content_restarts_the_match_with_the_same_choices() {
    let builder = Room::with(["Ada", "Bo"]).weapon("railgun");
    let mut room = builder.clone().play().await;
    room.kill("Ada", "Bo").await;
    // The new weapon sorts first, so every weapon's index changes.
    let edited = (builder.edit(ContentKind::Weapon, "railgun", "rounds = 1", "rounds = 4")).file(
        ContentKind::Weapon,
        "aa",
        "rounds = 1\nreload = 1\nspeed = 9\ndamage = 9\nbounces = 1\nlife = 1",
    );
    room.handle.reload(edited.config().content).await.unwrap();
    room.ticks(2).await;
    assert_eq!(
        (room.phase(), room.weapon("Ada"), room.orb("Ada").magazine.rounds),
        (Phase::Play, "railgun", 4)
    );
    assert_eq!(room.score("Ada").points, 0);
}

#[tokio::test]
async fn a_new_look_does_not_restart_the_match() {
    let mut room = Room::empty_arena(["Ada", "Bo"]).await;
    room.kill("Ada", "Bo").await;
    let edited = Room::with([]).edit(ContentKind::Palette, "aqua", "Aqua", "Sea");
    room.handle.reload(edited.config().content).await.unwrap();
    room.ticks(2).await;
    assert_eq!(
        (
            room.content().palettes[room.member("Ada").palette].name.as_str(),
            room.score("Ada").points
        ),
        ("Sea", 1)
    );
}
