//! That a match is decided by play: not by the start, by protection, by luck or by a kit.

use bankshot_actor_tests::{
    bot_trials,
    harness::Room,
    life_trials::{self, Lives},
};
use bankshot_rules::{Phase, SettingChange, Timer};

#[tokio::test]
async fn the_hill_does_not_count_for_an_orb_that_cannot_be_hit() {
    let mut room = Room::with(["Ada", "Bo"]).mode("hill").play().await;
    let hill = room.objects("hill")[0].position;
    room.place("Ada", hill.into()).edit("Ada", |orb| orb.protection = Timer::ticks(90));
    assert_eq!(room.until(|room| room.score("Ada").points > 0).await, 90 + 60 - 1);
}

#[tokio::test]
async fn four_players_start_alike_on_crossfire() {
    for seed in 0..6 {
        let builder = Room::with([]).map("crossfire").without_other_maps();
        let mut room = builder.bots(&["easy"; 4]).seed(seed).lobby().await;
        room.until_phase(Phase::Countdown).await;
        room.tick().await;
        let from_center: Vec<_> = room.frame.orbs.iter().map(|it| it.position.length()).collect();
        assert!(from_center.iter().all(|it| (it - from_center[0]).abs() < 1.0), "{from_center:?}");
    }
}

#[test]
fn lives_last_and_few_end_as_their_protection_does() {
    let lives = Lives::measure(Room::with([]).map("foundry"), 8, 0..6);
    assert!(lives.median_seconds() >= 5.0, "{lives:?}");
    assert!(lives.early_deaths * 20 < lives.deaths(), "{lives:?}");
}

#[test]
fn firing_blindly_mostly_comes_last() {
    assert!(life_trials::blind_comes_last(Room::with([]).map("crossfire"), 0..10) >= 7);
}

#[test]
fn nobody_hits_more_often_than_they_attack() {
    let room = Room::with([]).map("crossfire").set(SettingChange::Kits(true)).bots(&["normal"; 6]);
    for standing in bot_trials::results(&room, 0..4).iter().flat_map(|it| &it.standings) {
        assert!(standing.score.hits <= standing.score.shots, "{standing:?}");
    }
}

#[test]
fn awards_go_to_different_players_and_vary() {
    let room = Room::with([]).map("foundry").bots(&["normal"; 8]);
    let mut first_kinds = Vec::new();
    for result in bot_trials::results(&room, 0..4) {
        let awards = result.awards(4);
        let mut holders: Vec<_> = awards.iter().map(|award| award.player).collect();
        holders.sort_unstable();
        holders.dedup();
        assert!(holders.len() == awards.len() && awards.len() >= 3, "{awards:?}");
        first_kinds.push(awards[0].kind);
    }
    assert!(first_kinds.iter().any(|&kind| kind != first_kinds[0]));
}
