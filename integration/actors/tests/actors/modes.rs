use bankshot_actor_tests::harness::{North, Room};
use bankshot_content::{Content, ContentKind};
use bankshot_rules::{Phase, RoomRequest, SettingChange, Team};

fn ranking(room: &Room) -> Vec<&str> {
    room.frame
        .room
        .result
        .as_ref()
        .unwrap()
        .standings
        .iter()
        .map(|standing| standing.name.as_str())
        .collect()
}

fn team_sizes(room: &Room) -> [usize; 2] {
    Team::BOTH.map(|team| room.frame.orbs.iter().filter(|orb| orb.team == Some(team)).count())
}

#[tokio::test]
async fn each_mode_has_its_clock_target_and_seats() {
    let modes = [
        ("duel", 90, 10, 2),
        ("deathmatch", 60, 0, 16),
        ("team-deathmatch", 120, 0, 16),
        ("last-standing", 90, 0, 16),
        ("gun-game", 180, 0, 16),
        ("hill", 120, 45, 16),
    ];
    for (mode, seconds, target, seats) in modes {
        let room = Room::with(["Ada", "Bo"]).mode(mode).play().await;
        let state = &room.frame.room;
        assert_eq!(state.phase_ends, Some(state.phase_started + seconds * 60), "{mode}");
        assert_eq!(
            (state.settings.target, state.seats(&room.content())),
            (target, seats),
            "{mode}"
        );
    }
}

#[tokio::test]
async fn a_duel_ends_at_ten_points() {
    let mut room = Room::with(["Ada", "Bo"]).mode("duel").play().await;
    for _ in 0..10 {
        assert_eq!(room.phase(), Phase::Play);
        room.kill("Ada", "Bo").await;
    }
    assert_eq!((room.phase(), room.winner()), (Phase::FinalShot, Some("Ada")));
}

#[tokio::test]
async fn ranking_is_by_score_then_kills_then_fewest_deaths() {
    let mut room =
        Room::with(["Ada", "Bo", "Cy", "Di"]).set(SettingChange::DurationSeconds(20)).play().await;
    room.place("Bo", (-4.0, 0.0)).place("Ada", (4.0, 0.0)).bank_off(North, "Bo", "Ada").await;
    room.until_kill().await;
    room.place("Bo", (-8.0, -5.0));
    for (killer, victim) in [("Di", "Ada"), ("Di", "Cy"), ("Cy", "Ada"), ("Cy", "Ada")] {
        room.until(|room| room.orb(killer).is_alive()).await;
        room.kill(killer, victim).await;
        room.place(killer, (8.0, -5.0));
    }
    room.until_phase(Phase::Results).await;
    assert_eq!(["Bo", "Cy", "Di"].map(|name| room.score(name).points), [2, 2, 2]);
    assert_eq!((ranking(&room), room.winner()), (vec!["Di", "Cy", "Bo", "Ada"], Some("Di")));
}

#[tokio::test]
async fn still_level_is_a_draw() {
    let mut room = Room::with(["Ada", "Bo"]).set(SettingChange::DurationSeconds(6)).play().await;
    room.kill("Ada", "Bo").await;
    room.until(|room| room.orb("Bo").is_alive()).await;
    room.kill("Bo", "Ada").await;
    room.until_phase(Phase::Results).await;
    assert_eq!((room.winner(), room.member("Ada").wins), (None, 0));
}

#[tokio::test]
async fn a_team_adds_its_scores_and_keeps_those_of_a_leaver() {
    let builder = Room::with(["Ada", "Bo", "Cy", "Di"]).mode("team-deathmatch");
    let mut room = builder.set(SettingChange::Target(2)).play().await;
    room.kill("Ada", "Bo").await;
    room.leave("Ada").await;
    room.kill("Cy", "Di").await;
    assert_eq!(room.frame.scoreboard.team_points, [2, 0]);
    assert_eq!((room.phase(), room.winner()), (Phase::FinalShot, Some("Blue")));
}

#[tokio::test]
async fn bots_fill_in_to_even_the_teams_and_give_way_to_people() {
    let mut room = Room::with(["Ada", "Bo", "Cy"]).mode("team-deathmatch").play().await;
    assert_eq!((team_sizes(&room), room.names()), ([2, 2], vec!["Ada", "Bo", "Cy", "Vector"]));
    room.join("Di").await;
    assert_eq!((team_sizes(&room), room.names()), ([2, 2], vec!["Ada", "Bo", "Cy", "Di"]));
    room.leave("Bo").await;
    assert_eq!((team_sizes(&room), room.names()), ([2, 2], vec!["Ada", "Cy", "Di", "Vector"]));
    room.request("Ada", RoomRequest::EndMatch).await;
    assert_eq!(room.names(), ["Ada", "Cy", "Di"]);
}

#[tokio::test]
async fn friends_can_pick_one_team_and_the_bots_move_to_the_other() {
    let mut room =
        Room::with(["Ada", "Bo"]).mode("team-deathmatch").bots(&["easy"; 2]).lobby().await;
    for name in ["Ada", "Bo"] {
        room.request(name, RoomRequest::JoinTeam(Team::Second)).await;
    }
    room.request("Ada", RoomRequest::Start).await;
    assert_eq!(
        ["Ada", "Bo", "Vector", "Carom"].map(|name| room.orb(name).team.unwrap().index()),
        [1, 1, 0, 0]
    );
}

#[tokio::test]
async fn with_no_seat_for_a_bot_people_are_moved_to_even_the_teams() {
    let builder = Room::with(["Ada", "Bo", "Cy", "Di"]).arena("seats = 4").mode("team-deathmatch");
    let mut room = builder.lobby().await;
    for name in ["Bo", "Di"] {
        room.request(name, RoomRequest::JoinTeam(Team::First)).await;
    }
    room.request("Ada", RoomRequest::Start).await;
    assert_eq!(team_sizes(&room), [2, 2]);
}

#[tokio::test]
async fn the_last_one_alive_wins_whatever_the_scores() {
    let builder = Room::with(["Ada", "Bo", "Cy"]).mode("last-standing");
    let mut room = builder.set(SettingChange::FirstTo(1)).play().await;
    room.place("Ada", (-4.0, 0.0)).place("Bo", (4.0, 0.0)).bank_off(North, "Ada", "Bo").await;
    room.ticks(300).await;
    assert!(!room.orb("Bo").is_alive() && room.phase() == Phase::Play);
    room.until_kill().await;
    room.kill("Cy", "Ada").await;
    assert_eq!((ranking(&room), room.winner()), (vec!["Cy", "Ada", "Bo"], Some("Cy")));
}

#[tokio::test]
async fn a_latecomer_drops_in_or_watches_where_there_are_no_respawns() {
    for (mode, drops_in) in [("deathmatch", true), ("last-standing", false)] {
        let mut room = Room::with(["Ada", "Bo"]).mode(mode).play().await;
        room.tick().await;
        room.join("Cy").await;
        assert_eq!(room.orb("Cy").is_alive(), drops_in, "{mode}");
        room.kill("Ada", "Bo").await;
        assert_eq!(room.phase() == Phase::Play, drops_in, "{mode}");
    }
}

#[tokio::test]
async fn each_kill_moves_you_up_the_ladder_and_the_first_to_finish_wins() {
    let mut room = Room::with(["Ada", "Bo"]).mode("gun-game").play().await;
    let mut weapons = Vec::new();
    while room.phase() == Phase::Play {
        weapons.push(room.weapon("Ada").to_owned());
        room.kill("Ada", "Bo").await;
    }
    assert_eq!((weapons.len(), room.winner(), room.weapon("Bo")), (10, Some("Ada"), "repeater"));
    weapons.dedup();
    assert_eq!(weapons, ["repeater", "scatter", "railgun", "blaster"]);
}

#[tokio::test]
async fn the_hill_gives_a_point_for_each_second_alone_on_it() {
    let mut room = Room::with(["Ada", "Bo"]).mode("hill").play().await;
    room.place("Ada", (1.0, 0.0));
    assert_eq!(room.until(|room| room.score("Ada").points == 2).await, 120);
    room.place("Bo", (-1.0, 0.0)).ticks(200).await;
    assert_eq!((room.score("Ada").points, room.score("Bo").points), (2, 0));
    room.place("Ada", (2.6, 0.0));
    assert_eq!(room.until(|room| room.phase() != Phase::Play).await, 45 * 60);
    assert_eq!(room.winner(), Some("Bo"));
}

#[tokio::test]
async fn a_mode_file_sets_the_points_and_can_combine_teams_with_any_rule() {
    let mode = "rule = \"hill\"\nteams = true\nclock = 30\npoints = { hill = 5, straight = 3 }";
    let builder = Room::with(["Ada", "Bo", "Cy", "Di"]).file(ContentKind::Mode, "team-hill", mode);
    let mut room = builder.mode("team-hill").play().await;
    room.place("Ada", (1.0, 0.0)).place("Cy", (-1.0, 0.0)).ticks(60).await;
    assert_eq!(room.frame.scoreboard.team_points, [5, 0]);
    assert_eq!(room.place("Cy", (8.0, 0.0)).kill("Bo", "Ada").await.points, 3);
}

/// `cargo xtask arenas` plays every mode on every map.
#[tokio::test]
async fn a_full_room_of_bots_finishes_every_mode_with_scoring() {
    let shipped = Content::shipped();
    let mut maps = shipped.maps.ids().collect::<Vec<_>>().into_iter().cycle();
    for (_, mode) in shipped.modes.iter() {
        for map in [mode.map.or(maps.next()), Some(shipped.tuning.defaults.map)] {
            let map = &shipped.maps[map.unwrap()];
            let room = Room::with([]).mode(mode.id()).map(map.id()).set(SettingChange::FirstTo(1));
            let mut room = room.bots(&["normal"; 16]).play().await;
            assert_eq!(room.frame.orbs.len(), mode.seats.min(map.seats));
            room.until_phase(Phase::Results).await;
            let standings = &room.frame.room.result.as_ref().unwrap().standings;
            let has_scored = standings.iter().any(|standing| standing.score.points > 0);
            let has_killed = !room.kills().is_empty() || !room.strikes().is_empty();
            // On a map made for other modes, five defenders can keep a portal all match long.
            // Nor is anyone ever alone on a hill among more than the map suits.
            let may_be_scoreless = (mode.id() == "portals" && map.id() != "triptych")
                || (mode.id() == "hill" && !map.suits(room.frame.orbs.len()));
            assert!(has_scored || may_be_scoreless, "no score in {} on {}", mode.id(), map.id());
            assert!(has_killed || mode.damage == 0.0, "no kill in {} on {}", mode.id(), map.id());
        }
    }
}
