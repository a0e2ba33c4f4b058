use std::collections::BTreeSet;

use bankshot_actor_tests::harness::Room;
use bankshot_rules::{Phase, RoomRequest, SettingChange};

#[tokio::test]
async fn a_party_plays_five_modes_with_no_lobby_between_and_gives_points_by_place() {
    let builder = Room::with(["Ada"]).bots(&["hard"; 3]).set(SettingChange::Party(true));
    let mut room = builder.lobby().await;
    let lobby_settings = room.frame.room.settings;
    room.request("Ada", RoomRequest::Start).await;
    let (mut modes, mut total, mut last_map) = (BTreeSet::new(), 0, None);
    for _ in 0..5 {
        room.until(|room| matches!(room.phase(), Phase::Lobby | Phase::Play)).await;
        assert_eq!(room.phase(), Phase::Play);
        assert_ne!(Some(room.frame.room.settings.map), last_map);
        room.until_phase(Phase::Results).await;
        last_map = Some(room.frame.room.settings.map);
        let (party, result) = (&room.frame.room.party, &room.frame.room.result);
        let (party, result) = (party.as_ref().unwrap(), result.as_ref().unwrap());
        modes.insert(result.mode.clone());
        for score in &party.scores {
            let side = room.frame.room.member(score.player).unwrap().side();
            assert_eq!(score.gained, [5, 3, 2, 1][result.totals().place_of(side)]);
            total += score.gained;
        }
        assert_eq!(party.scores.iter().map(|score| score.points).sum::<u16>(), total);
    }
    let party = room.frame.room.party.clone().unwrap();
    assert!(party.is_over() && modes.len() == 5);
    assert!(party.wears_crown(party.scores[0].player) && !party.wears_crown(room.member("Ada").id));

    room.until_phase(Phase::Lobby).await;
    assert_eq!((&room.frame.room.party, room.frame.room.settings), (&None, lobby_settings));
}

#[tokio::test]
async fn a_party_opens_with_a_mode_that_has_respawns() {
    for seed in 0..12 {
        let builder = Room::with(["Ada", "Bo"]).seed(seed).set(SettingChange::Party(true));
        assert!(builder.play().await.frame.stage.spec.respawns, "with seed {seed}");
    }
}

#[tokio::test]
async fn ending_a_match_ends_its_party() {
    let mut room = Room::with(["Ada", "Bo"]).set(SettingChange::Party(true)).play().await;
    assert!(room.frame.room.party.is_some());
    room.request("Ada", RoomRequest::EndMatch).await;
    assert_eq!((room.phase(), &room.frame.room.party), (Phase::Lobby, &None));
}

#[tokio::test]
async fn people_move_and_shoot_in_a_warm_up_and_none_of_it_counts() {
    let mut room = Room::with(["Ada", "Bo"]).lobby().await;
    for name in ["Ada", "Bo"] {
        room.request(name, RoomRequest::WarmUp(true)).await;
    }
    room.until(|room| room.orb("Ada").is_alive()).await;
    assert_eq!(room.kill("Ada", "Bo").await.victim, "Bo");
    assert_eq!(room.phase(), Phase::Lobby);

    room.request("Ada", RoomRequest::Start).await;
    room.until_phase(Phase::Play).await;
    assert_eq!((room.score("Ada").kills, room.score("Bo").deaths), (0, 0));
}
