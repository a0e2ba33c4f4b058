use bankshot_actor_tests::harness::{Name, Room};
use bankshot_content::ContentKind;
use bankshot_rules::{Phase, RoomRequest, SettingChange};

/// Ends a round of one life each, with everyone but `winner` shot where they stand.
pub(crate) async fn win_round(room: &mut Room, winner: Name, losers: &[Name]) {
    room.until_phase(Phase::Play).await;
    room.edit(winner, |orb| orb.shield = 9);
    for loser in losers {
        room.until(|room| room.orb(winner).can_fire(&room.content())).await;
        let at = room.orb(loser).position;
        room.place(loser, at.into()).edit(loser, |orb| (orb.health, orb.shield) = (1, 0));
        room.place(winner, (at.x, at.y + 0.01)).shoot(winner, loser).await;
        room.until(|room| !room.orb(loser).is_alive()).await;
    }
    room.until(|room| room.phase() != Phase::Play).await;
}

fn rounds_won(room: &Room, name: Name) -> u8 {
    room.frame.room.rounds_won(room.member(name).side())
}

#[tokio::test]
async fn last_man_standing_is_first_to_five_and_each_round_starts_by_itself() {
    let mut room = Room::with(["Ada", "Bo"]).mode("last-standing").play().await;
    for round in 1..=4 {
        assert_eq!(room.frame.room.at_match_point(), []);
        win_round(&mut room, "Ada", &["Bo"]).await;
        assert_eq!((room.phase(), rounds_won(&room, "Ada")), (Phase::Intermission, round));
        assert!(room.until_phase(Phase::Play).await <= 150);
        assert!(room.orb("Bo").is_alive());
    }
    assert_eq!(room.frame.room.at_match_point(), [room.member("Ada").side()]);
    win_round(&mut room, "Ada", &["Bo"]).await;
    assert_eq!((room.phase(), room.winner()), (Phase::FinalShot, Some("Ada")));
}

#[tokio::test]
async fn the_clock_times_one_round_scores_add_up_and_rounds_rank_above_them() {
    let builder = Room::with(["Ada", "Bo"]).set(SettingChange::DurationSeconds(10));
    let mut room = builder.set(SettingChange::FirstTo(2)).play().await;
    for (killer, victim, kills) in [("Bo", "Ada", 3), ("Ada", "Bo", 1), ("Ada", "Bo", 1)] {
        room.until_phase(Phase::Play).await;
        for _ in 0..kills {
            room.kill(killer, victim).await;
        }
        room.until(|room| room.phase() != Phase::Play).await;
    }
    let result = room.frame.room.result.as_ref().unwrap();
    let rows = result.standings.iter().map(|it| (&*it.name, it.score.rounds, it.score.points));
    assert_eq!(rows.collect::<Vec<_>>(), [("Ada", 2, 2), ("Bo", 1, 3)]);
    assert_eq!(result.ticks, 3 * 600);
}

#[tokio::test]
async fn three_drawn_rounds_in_a_row_end_the_match() {
    let builder = Room::with(["Ada", "Bo"]).set(SettingChange::DurationSeconds(1));
    let mut room = builder.set(SettingChange::FirstTo(5)).play().await;
    room.until_phase(Phase::Results).await;
    assert_eq!((room.frame.room.rounds_played(), room.winner()), (3, None));
}

#[tokio::test]
async fn the_walls_close_in_a_round_that_drags_and_open_again_for_the_next() {
    let mut room = Room::with(["Ada", "Bo"]).mode("last-standing").play().await;
    let scale = |room: &Room| room.frame.stage.arena.scale();
    assert_eq!(room.until(|room| scale(room) < 1.0).await / 60, 18);
    room.ticks(24 * 60).await;
    assert!(scale(&room) < 0.34);
    win_round(&mut room, "Ada", &["Bo"]).await;
    room.until_phase(Phase::Play).await;
    assert_eq!(scale(&room), 1.0);
}

#[tokio::test]
async fn whoever_is_left_between_two_rounds_wins_the_match() {
    let mut room = Room::with(["Ada", "Bo"]).mode("last-standing").play().await;
    win_round(&mut room, "Ada", &["Bo"]).await;
    room.leave("Ada").await;
    room.until_phase(Phase::Results).await;
    assert_eq!(room.winner(), Some("Bo"));
}

#[tokio::test]
async fn a_level_match_goes_on_until_someone_leads_only_with_sudden_death() {
    let short = Room::with(["Ada", "Bo"]).set(SettingChange::DurationSeconds(1));
    let mut room = short.clone().play().await;
    room.ticks(120).await;
    assert_eq!((room.phase(), room.winner()), (Phase::Results, None));

    let mut room = short.set(SettingChange::SuddenDeath(true)).play().await;
    room.ticks(120).await;
    assert!(room.phase() == Phase::Play && room.frame.room.rounds.is_sudden_death);
    room.kill("Bo", "Ada").await;
    assert_eq!((room.phase(), room.winner()), (Phase::FinalShot, Some("Bo")));
}

#[tokio::test]
async fn with_more_people_than_seats_the_winner_stays_on_and_the_others_take_turns() {
    let builder = Room::with(["Ada", "Bo", "Cy", "Di"]).mode("duel").set(SettingChange::Target(1));
    let builder = builder.edit(ContentKind::Tuning, "game", "results = 20", "results = 1");
    let mut room = builder.lobby().await;
    for (winner, loser) in [("Ada", "Bo"), ("Cy", "Ada"), ("Cy", "Di"), ("Cy", "Bo")] {
        let mut pair = [winner, loser];
        pair.sort_unstable();
        assert_eq!(room.frame.room.seated().map(|it| &it.name).collect::<Vec<_>>(), pair);
        for name in pair {
            room.request(name, RoomRequest::Ready(true)).await;
        }
        room.until_phase(Phase::Play).await;
        room.kill(winner, loser).await;
        room.until_phase(Phase::Lobby).await;
    }
}
