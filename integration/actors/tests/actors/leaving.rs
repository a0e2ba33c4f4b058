//! What becomes of a match, and of a player, when someone goes.

use bankshot_actor_tests::harness::{Name, Room};
use bankshot_rules::{Member, Phase, RoomRequest, SettingChange, Team};

fn standings(room: &Room) -> Vec<(&str, i32, bool)> {
    let result = room.frame.room.result.as_ref().unwrap();
    result.standings.iter().map(|it| (&*it.name, it.score.points, it.has_left)).collect()
}

#[tokio::test]
async fn a_duelist_who_quits_forfeits_and_the_bot_is_back_for_the_next_duel() {
    let mut room = Room::with(["Ada", "Bo"]).mode("duel").bots(&["easy"]).play().await;
    assert_eq!(room.names(), ["Ada", "Bo"]);
    room.kill("Bo", "Ada").await;
    room.leave("Bo").await;
    assert_eq!((room.phase(), room.winner()), (Phase::Results, Some("Ada")));
    assert_eq!(standings(&room), [("Ada", 0, false), ("Bo", 1, true)]);

    room.until_phase(Phase::Lobby).await;
    room.request("Ada", RoomRequest::Ready(true)).await;
    room.until_phase(Phase::Play).await;
    let bot = room.frame.room.seated().find_map(|member| member.bot).unwrap();
    assert_eq!(room.content().skills[bot].id(), "easy");
}

#[tokio::test]
async fn someone_who_leaves_in_the_very_first_tick_of_play_forfeits_too() {
    let mut room = Room::with(["Ada", "Bo"]).mode("duel").play().await;
    room.leave("Bo").await;
    assert!(room.frame.room.result.as_ref().unwrap().is_forfeit());
}

#[tokio::test]
async fn a_countdown_with_no_rival_stops_but_someone_who_began_alone_plays_on() {
    let mut room = Room::with(["Ada", "Bo"]).mode("duel").lobby().await;
    room.request("Ada", RoomRequest::Start).await;
    room.leave("Bo").await;
    assert_eq!((room.phase(), &room.frame.room.result), (Phase::Lobby, &None));

    room.request("Ada", RoomRequest::Start).await;
    room.until_phase(Phase::Play).await;
    room.join("Bo").await;
    room.leave("Bo").await;
    assert_eq!(room.phase(), Phase::Play);
}

#[tokio::test]
async fn the_same_key_gets_its_score_tally_and_color_back() {
    let mut room =
        Room::with(["Ada", "Bo", "Cy", "Eve"]).set(SettingChange::Target(2)).play().await;
    room.kill("Cy", "Ada").await;
    room.kill("Cy", "Ada").await;
    room.until_phase(Phase::Lobby).await;
    room.request("Ada", RoomRequest::Start).await;
    room.until_phase(Phase::Play).await;
    room.kill("Cy", "Ada").await;
    let (member, score) = (room.member("Cy").clone(), *room.score("Cy"));
    assert_eq!((member.wins, member.total_points, score.points), (1, 2, 1));

    room.leave("Cy").await;
    // Were it a stranger, it would now be given the color that Bo had.
    room.leave("Bo").await;
    room.join("Di").await;
    room.join("Cy").await;
    let member = Member { queue_number: room.member("Cy").queue_number, ..member };
    assert_eq!((room.member("Cy"), room.score("Cy")), (&member, &score));
}

#[tokio::test]
async fn the_result_lists_a_leaver_last_and_they_cannot_win() {
    let mut room =
        Room::with(["Ada", "Bo", "Cy"]).set(SettingChange::DurationSeconds(20)).play().await;
    for (killer, victim) in [("Cy", "Ada"), ("Cy", "Ada"), ("Bo", "Ada")] {
        room.kill(killer, victim).await;
    }
    room.leave("Cy").await;
    room.until_phase(Phase::Results).await;
    assert_eq!(standings(&room), [("Bo", 1, false), ("Ada", 0, false), ("Cy", 2, true)]);
    assert_eq!(
        (room.winner(), room.member("Cy").wins, room.member("Cy").total_points),
        (Some("Bo"), 0, 2)
    );
}

#[tokio::test]
async fn leaving_and_coming_back_is_no_way_to_outlast_the_others() {
    let mut room = Room::with(["Ada", "Bo", "Cy"]).mode("last-standing").play().await;
    room.leave("Cy").await;
    room.join("Cy").await;
    assert!(room.score("Cy").outlasted.is_some() && !room.orb("Cy").is_alive());
}

fn teams(room: &Room, names: [Name; 2]) -> [Option<Team>; 2] {
    names.map(|name| room.member(name).team)
}

#[tokio::test]
async fn people_who_chose_no_team_are_balanced_before_bots_are() {
    for chooses in [false, true] {
        let mut room = Room::with(["Ada", "Bo", "Cy", "Di"]).mode("team-deathmatch").lobby().await;
        if chooses {
            room.request("Ada", RoomRequest::JoinTeam(Team::First)).await;
            room.request("Cy", RoomRequest::JoinTeam(Team::First)).await;
        }
        room.request("Ada", RoomRequest::Start).await;
        room.until_phase(Phase::Play).await;
        assert_eq!(teams(&room, ["Ada", "Cy"]), [Some(Team::First); 2]);
        room.leave("Bo").await;
        room.leave("Di").await;

        let [adas, cys] = teams(&room, ["Ada", "Cy"]);
        assert_eq!((adas == cys, room.names().len()), if chooses { (true, 4) } else { (false, 2) });
        room.until(|room| room.orb("Cy").is_alive()).await;
        assert_eq!(room.orb("Cy").team, cys);
    }
}

#[tokio::test]
async fn a_held_place_never_keeps_a_present_person_out_of_the_room() {
    let gone = ["A", "B", "C", "D", "E", "F", "G", "H", "I", "J"];
    let mut room = Room::with(gone).mode("duel").lobby().await;
    room.join("Ada").await;
    assert!(room.person("Ada").close_reason().unwrap().contains("full"));
    for name in gone {
        room.person(name).vanish();
    }
    room.tick().await;
    for name in ["Ada", "Bo"] {
        room.join(name).await;
        room.request(name, RoomRequest::Ready(true)).await;
    }
    assert_eq!(room.phase(), Phase::Countdown);
    assert!(room.member("Ada").is_seated && room.member("Bo").is_seated);
}

#[tokio::test]
async fn someone_who_was_cut_off_for_longer_than_their_seat_was_held_still_gets_into_a_locked_room()
{
    let mut room = Room::with(["Ada", "Bo", "Cy"]).lobby().await;
    room.request("Ada", RoomRequest::Lock(true)).await;
    room.person("Bo").vanish();
    room.leave("Cy").await;
    room.until(|room| room.names() == ["Ada"]).await;
    room.join("Bo").await;
    room.join("Cy").await;
    assert_eq!(room.names(), ["Ada", "Bo"]);
}

#[tokio::test]
async fn a_shot_that_kills_after_its_shooter_has_left_is_in_their_result() {
    let mut room = Room::empty_arena(["Ada", "Bo", "Cy"]).await;
    room.place("Ada", (-8.0, 0.0)).place("Bo", (8.0, 0.0)).shoot("Ada", "Bo").await;
    room.leave("Ada").await;
    room.until_phase(Phase::Results).await;
    let leaver = room.frame.room.result.as_ref().unwrap().standings.last().unwrap();
    assert_eq!((&*leaver.name, leaver.score.points, leaver.score.kills), ("Ada", 1, 1));
}
