use bankshot_actor_tests::harness::Room;
use bankshot_rules::{Phase, RoomRequest};

fn sent_away(reason: &str) -> Option<String> {
    Some(reason.to_owned())
}

#[tokio::test]
async fn chat_reaches_the_room_in_the_lobby_and_in_play_as_one_line_of_plain_text() {
    for mut room in
        [Room::with(["Ada", "Bo"]).lobby().await, Room::empty_arena(["Ada", "Bo"]).await]
    {
        for text in ["gg <b>{wp}</b>", " \u{200b}", "two\nlines\u{1b}[2J\u{202e}"] {
            room.person("Ada").say(text);
        }
        room.tick().await;
        assert_eq!(room.person("Bo").heard, ["gg <b>{wp}</b>", "two lines[2J"]);
    }
}

#[tokio::test]
async fn too_much_chat_is_refused_with_the_limit_and_costs_nothing_else() {
    let mut room = Room::with(["Ada", "Bo"]).lobby().await;
    room.person("Ada").say(&"é".repeat(201));
    for _ in 0..6 {
        room.person("Ada").say(&"é".repeat(200));
    }
    room.ticks(299).await;
    room.person("Ada").say("too soon");
    room.tick().await;
    room.person("Ada").say("again");
    room.tick().await;
    assert_eq!((room.person("Bo").heard.len(), room.person("Bo").heard[5].as_str()), (6, "again"));
    let refusals: Vec<_> = room
        .person("Ada")
        .heard
        .iter()
        .filter_map(|line| line.strip_prefix("Not sent: "))
        .collect();
    let too_fast = "the limit is 5 lines in 5 seconds";
    assert_eq!(refusals, ["a line has at most 200 characters", too_fast, too_fast]);
}

#[tokio::test]
async fn a_kicked_player_may_come_back_and_a_banned_one_stays_out_under_any_name() {
    let mut room = Room::empty_arena(["Ada", "Bo"]).await;
    room.request("Ada", RoomRequest::Kick(room.member("Bo").id)).await;
    assert_eq!(room.person("Bo").close_reason(), sent_away("you were kicked from the room"));
    room.join("Bo").await;
    room.request("Ada", RoomRequest::Ban(room.member("Bo").id)).await;
    assert_eq!(room.person("Bo").close_reason(), sent_away("you were banned from the room"));
    room.join_as("Bo", "Not Bo").await;
    assert_eq!(room.person("Bo").close_reason(), sent_away("you are banned from this room"));
    room.join_as("Cy", "Bo").await;
    assert_eq!(room.names(), ["Ada", "Bo"]);
}

#[tokio::test]
async fn only_the_leader_moderates() {
    let mut room = Room::with(["Ada", "Eve"]).lobby().await;
    let ada = room.member("Ada").id;
    for request in [RoomRequest::Kick(ada), RoomRequest::Ban(ada), RoomRequest::Lock(true)] {
        room.request("Eve", request).await;
    }
    room.join("Cy").await;
    assert_eq!(room.names(), ["Ada", "Eve", "Cy"]);
}

#[tokio::test]
async fn a_locked_room_lets_in_only_those_whose_seat_it_holds() {
    let mut room = Room::with(["Ada", "Bo"]).lobby().await;
    room.request("Ada", RoomRequest::Lock(true)).await;
    room.person("Bo").vanish();
    room.join("Cy").await;
    room.join("Bo").await;
    assert_eq!(room.person("Cy").close_reason(), sent_away("the room is locked"));
    assert!(room.member("Bo").is_present());
    room.request("Ada", RoomRequest::Lock(false)).await;
    room.join("Cy").await;
    assert_eq!(room.names(), ["Ada", "Bo", "Cy"]);
}

#[tokio::test]
async fn someone_who_keeps_a_ready_player_waiting_for_90_seconds_loses_the_seat() {
    let mut room = Room::with(["Ada", "Bo"]).bots(&["easy"]).lobby().await;
    room.ticks(6000).await;
    room.request("Ada", RoomRequest::Ready(true)).await;
    assert_eq!(room.until_phase(Phase::Countdown).await, 90 * 60);
    assert!(!room.member("Bo").is_seated && room.person("Bo").closed.is_none());
}

#[tokio::test]
async fn most_of_the_others_can_vote_someone_out_for_ten_minutes() {
    let mut room = Room::with(["Eve", "Ada", "Bo", "Cy", "Di"]).lobby().await;
    let vote = RoomRequest::VoteKick(Some(room.member("Eve").id));
    for (name, request) in [
        ("Ada", &vote),
        ("Ada", &vote),
        ("Bo", &vote),
        ("Bo", &RoomRequest::VoteKick(None)),
        ("Cy", &vote),
    ] {
        room.request(name, request.clone()).await;
    }
    assert_eq!((room.leader(), room.frame.room.kick_votes_needed()), (Some("Eve"), 3));
    room.request("Di", vote).await;
    let why = sent_away("the other players voted you out of the room, for ten minutes");
    assert_eq!((room.person("Eve").close_reason(), room.leader()), (why.clone(), Some("Ada")));

    room.ticks(599 * 60).await;
    room.join("Eve").await;
    assert_eq!(room.person("Eve").close_reason(), why);
    room.ticks(60).await;
    room.join("Eve").await;
    assert!(room.member("Eve").is_present());
}

#[tokio::test]
async fn one_vote_is_never_enough_and_no_vote_touches_the_host() {
    let mut room = Room::with([]).lobby_with(|config| config.min_people = 1).await;
    room.join_as_host("Host").await;
    room.join("Ada").await;
    room.request("Host", RoomRequest::VoteKick(Some(room.member("Ada").id))).await;
    room.join("Bo").await;
    for name in ["Ada", "Bo"] {
        room.request(name, RoomRequest::VoteKick(Some(room.member("Host").id))).await;
    }
    assert_eq!(room.names(), ["Host", "Ada", "Bo"]);
}

#[tokio::test]
async fn the_controls_can_be_passed_on_and_a_host_can_take_them_back() {
    let mut room = Room::with([]).lobby_with(|config| config.min_people = 1).await;
    room.join_as_host("Host").await;
    room.join("Ada").await;
    room.join("Bo").await;
    for (from, to, leader) in [
        ("Bo", "Bo", "Host"),
        ("Host", "Ada", "Ada"),
        ("Ada", "Bo", "Bo"),
        ("Ada", "Ada", "Bo"),
        ("Host", "Host", "Host"),
        ("Host", "Bo", "Bo"),
    ] {
        room.request(from, RoomRequest::PassControls(room.member(to).id)).await;
        assert_eq!(room.leader(), Some(leader), "from {from} to {to}");
    }
    room.request("Bo", RoomRequest::Kick(room.member("Host").id)).await;
    room.leave("Bo").await;
    assert_eq!((room.names(), room.leader()), (vec!["Host", "Ada"], Some("Host")));
}

#[tokio::test]
async fn a_replaced_invite_lets_nobody_new_in_and_keeps_those_who_are_in() {
    let mut room = Room::with(["Ada", "Bo"]).lobby().await;
    room.request("Bo", RoomRequest::ReplaceInvite(5)).await;
    room.request("Ada", RoomRequest::ReplaceInvite(7)).await;
    room.person("Bo").vanish();
    for (name, password) in [("Bo", 0), ("Eve", 0), ("Mal", 5), ("Cy", 7)] {
        room.join_with_password(name, password).await;
    }
    assert_eq!(room.names(), ["Ada", "Bo", "Cy"]);
    assert_eq!(
        room.person("Eve").close_reason(),
        sent_away("that invite has been replaced; ask for the new one")
    );
}

#[tokio::test]
async fn team_chat_reaches_only_the_team_and_with_no_teams_everyone() {
    for (mode, heard) in [("team-deathmatch", [1, 0, 1, 0]), ("deathmatch", [1; 4])] {
        let names = ["Ada", "Bo", "Cy", "Di"];
        let mut room = Room::with(names).mode(mode).play().await;
        room.person("Ada").say_to_team("left side");
        room.tick().await;
        assert_eq!(names.map(|name| room.person(name).heard.len()), heard, "{mode}");
    }
}
