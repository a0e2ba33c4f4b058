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
