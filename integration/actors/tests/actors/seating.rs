use std::collections::BTreeSet;

use bankshot_actor_tests::harness::Room;
use bankshot_link::LinkClosed;
use bankshot_rules::{Phase, PlayerProfile, RoomRequest, SettingChange};

const CROWD: [&str; 24] = [
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r", "s",
    "t", "u", "v", "w", "x",
];

#[tokio::test]
async fn the_leader_adds_bots_up_to_the_seats_and_removes_bots_only() {
    let mut room = Room::with(["Ada", "Bo"]).arena("seats = 3").lobby().await;
    room.request("Ada", RoomRequest::AddBot).await;
    room.request("Ada", RoomRequest::AddBot).await;
    assert_eq!(room.names(), ["Ada", "Bo", "Vector"]);
    room.request("Ada", RoomRequest::RemoveBot(room.member("Bo").id)).await;
    room.request("Ada", RoomRequest::RemoveBot(room.member("Vector").id)).await;
    assert_eq!(room.names(), ["Ada", "Bo"]);
}

#[tokio::test]
async fn a_person_joining_a_full_room_replaces_a_bot_or_else_watches_until_a_seat_is_free() {
    let mut room = Room::with(["Ada"]).mode("duel").bots(&["easy"]).play().await;
    room.join("Bo").await;
    room.join("Cy").await;
    assert_eq!(room.names(), ["Ada", "Bo", "Cy"]);
    assert!(
        room.orb("Bo").is_alive() && !room.member("Cy").is_seated && room.frame.orbs.len() == 2
    );
    room.leave("Ada").await;
    room.fire_at("Cy", (0.0, 0.0)).await;
    assert_eq!(room.score("Cy").shots, 1);
}

#[tokio::test]
async fn past_sixteen_seats_and_eight_spectators_the_room_says_that_it_is_full() {
    let mut room = Room::with(CROWD).lobby().await;
    assert_eq!((room.frame.orbs.len(), room.names().len()), (16, 24));
    room.join("Late").await;
    let full = "the room is full: all 16 seats and 8 places to watch are taken";
    assert_eq!(room.person("Late").close_reason(), Some(full.to_owned()));
}

#[tokio::test]
async fn a_smaller_mode_unseats_bots_first_and_then_the_latest_people() {
    let mut room = Room::with(["Ada", "Bo", "Cy"]).bots(&["easy"]).lobby().await;
    room.set(SettingChange::Mode(room.content().modes.find("duel").unwrap())).await;
    assert_eq!(room.names(), ["Ada", "Bo", "Cy"]);
    assert_eq!(["Ada", "Bo", "Cy"].map(|name| room.member(name).is_seated), [true, true, false]);
}

#[tokio::test]
async fn a_spectator_takes_no_seat_and_is_not_waited_for() {
    let mut room = Room::with(["Ada", "Bo", "Cy"]).lobby().await;
    room.request("Cy", RoomRequest::Watch(true)).await;
    room.request("Ada", RoomRequest::Ready(true)).await;
    room.request("Bo", RoomRequest::Ready(true)).await;
    assert_eq!((room.phase(), room.frame.orbs.len()), (Phase::Countdown, 2));
}

#[tokio::test]
async fn every_name_comes_out_visible_and_unique() {
    let mut room = Room::with(["Ada"]).lobby().await;
    let long = "W".repeat(900);
    let asked = [
        "",
        "\u{200b}\u{3164}",
        "ADA",
        "A\u{200d}da",
        "\u{202e}מירה\n",
        "\u{1b}[31m",
        &long,
        &long,
        "blue",
    ];
    for (who, name) in CROWD.into_iter().zip(asked) {
        room.join_as(who, name).await;
    }
    let cut = ["W".repeat(20), "W".repeat(18) + " 2"];
    assert_eq!(
        room.names(),
        [
            "Ada",
            "Player",
            "Player 2",
            "ADA 2",
            "A\u{200d}da 3",
            "מירה",
            "[31m",
            &cut[0],
            &cut[1],
            "blue 2"
        ]
    );
}

#[tokio::test]
async fn a_chosen_palette_is_taken_from_a_bot_but_not_from_a_person() {
    let mut room = Room::with(["Ada", "Bo"]).lobby().await;
    room.request("Ada", RoomRequest::AddBot).await;
    let wish = room.member("Vector").palette;
    for name in ["Ada", "Bo"] {
        let palette = room.content().palettes[wish].id().to_owned();
        let profile = PlayerProfile { name: name.to_owned(), palette, ..PlayerProfile::default() };
        room.request(name, RoomRequest::Profile(profile)).await;
    }
    let has_it = ["Ada", "Bo", "Vector"].map(|name| room.member(name).palette == wish);
    assert_eq!(has_it, [true, false, false]);
}

#[tokio::test]
async fn players_of_one_appearance_get_different_palettes() {
    let mut room = Room::with(CROWD[..16].to_vec()).lobby().await;
    for name in &CROWD[..16] {
        room.request(
            name,
            RoomRequest::Profile(PlayerProfile {
                name: name.to_string(),
                appearance: "IMP".to_owned(),
                ..PlayerProfile::default()
            }),
        )
        .await;
    }
    let (members, imp) =
        (&room.frame.room.members, room.content().appearances.find("imp").unwrap());
    assert!(members.iter().all(|member| member.appearance == imp));
    assert_eq!(
        members.iter().map(|member| member.palette.index()).collect::<BTreeSet<_>>().len(),
        16
    );
}

#[tokio::test]
async fn a_lost_player_gets_seat_score_and_team_back_by_key_and_not_by_name() {
    let mut room = Room::with(["Ada", "Bo"]).mode("team-deathmatch").play().await;
    room.kill("Bo", "Ada").await;
    let (member, score) = (room.member("Bo").clone(), *room.score("Bo"));
    room.person("Bo").vanish();
    room.ticks(59 * 60).await;
    assert!(room.member("Bo").is_away());

    room.join_as("Impostor", "Bo").await;
    assert_eq!((room.member("Impostor").name.as_str(), room.score("Impostor").points), ("Bo 2", 0));
    room.join_as("Bo", "Another name").await;
    assert_eq!((room.member("Bo"), room.score("Bo")), (&member, &score));
}

#[tokio::test]
async fn a_seat_is_not_held_for_ever_nor_for_someone_who_left() {
    let mut room = Room::with(["Ada", "Bo", "Cy"]).lobby().await;
    room.leave("Cy").await;
    room.person("Bo").vanish();
    room.tick().await;
    assert_eq!(room.names(), ["Ada", "Bo"]);
    assert_eq!(room.until(|room| room.names() == ["Ada"]).await, 65 * 60);
}

#[tokio::test]
async fn a_silent_peer_is_noticed_in_three_seconds_and_its_orb_stops_and_stays_dead() {
    let mut room = Room::empty_arena(["Ada", "Bo"]).await;
    room.place("Bo", (0.0, 0.0)).walk("Bo", (1.0, 0.0)).tick().await;
    room.person("Bo").is_silent = true;
    assert_eq!(room.until(|room| room.member("Bo").is_away()).await, 180);
    assert!(room.orb("Bo").position.x < 2.0);
    room.kill("Ada", "Bo").await;
    room.ticks(300).await;
    assert!(!room.orb("Bo").is_alive());
}

#[tokio::test]
async fn coming_back_before_being_missed_takes_over_from_the_old_link() {
    let mut room = Room::empty_arena(["Ada", "Bo"]).await;
    let id = room.member("Bo").id;
    let second = bankshot_actor_tests::harness::Person::at_the_door(&room.handle, "Bo").await;
    second.send(bankshot_link::Packet::Reliable(bankshot_wire::Hello::default().encode().into()));
    room.ticks(2).await;
    assert!(matches!(room.person("Bo").closed, Some(LinkClosed::Deliberately(_))));
    assert!(room.names() == ["Ada", "Bo"] && room.frame.room.member(id).unwrap().is_present());
}

#[tokio::test]
async fn bots_that_a_duel_has_no_seats_for_come_back_with_the_next_mode() {
    let mut room = Room::with(["Ada"]).bots(&["normal"; 3]).lobby().await;
    for (mode, members) in [("duel", 2), ("duel", 2), ("hill", 4), ("deathmatch", 4)] {
        room.set(SettingChange::Mode(room.content().modes.find(mode).unwrap())).await;
        assert_eq!(room.names().len(), members, "in {mode}");
    }
}
