use bankshot_input::DeviceEvent;
use bankshot_rules::Phase;
use bankshot_session::SessionPlan;
use bankshot_setup::{MatchArgs, RoomPurpose};
use bankshot_storage::best_scores::{BestScores, ScoreCategory};
use bankshot_window::Application;
use miniquad::{KeyCode, MouseButton};

use super::test_game::TestGame;

#[test]
fn the_menu_leads_straight_into_a_run() {
    let mut game = TestGame::launch();
    game.click("Collapse");
    game.until("the first wave", |game| game.phase().is_some() && !game.view().drones.is_empty());
    assert_eq!((game.view().stage.map().id(), game.view().orbs.len()), ("cell", 1));
}

#[test]
fn a_run_is_saved_and_the_next_is_one_key_away_and_measured_against_it() {
    let mut game = TestGame::open("", |_, loaded| {
        let args = MatchArgs {
            mode: Some("collapse".to_owned()),
            duration: Some(1),
            ..MatchArgs::default()
        };
        let room = args.room(&loaded.content, RoomPurpose::Practice).unwrap();
        Some(SessionPlan::Practice { room, skips_lobby: true })
    });
    game.until("the first score", |game| game.sees("Your first score. Now beat it."));
    game.key(KeyCode::R);
    game.until_phase(Phase::Play);
    game.until("the second score", |game| game.sees("Level with your best"));
    game.click("Lobby");
    game.until_phase(Phase::Lobby);
}

#[test]
fn a_run_that_is_broken_off_keeps_its_score() {
    let exits: [fn(&mut TestGame); 3] = [
        |game| {
            game.click("End match");
            game.until_phase(Phase::Lobby);
        },
        |game| game.click("Leave"),
        |game| game.runner.app.on_close(),
    ];
    for exit in exits {
        let mut game = TestGame::launch();
        game.click("Collapse");
        game.until_phase(Phase::Play);
        game.until("a drone to be shot", |game| {
            let (view, orb) = (game.view(), game.orb().position);
            let (score, drones) =
                (view.scoreboard.run.score, view.drones.iter().map(|it| it.drone.position));
            if let Some(drone) = drones.min_by_key(|drone| drone.distance(orb) as u32) {
                let at = game.runner.app.room().unwrap().scene.world_to_screen(drone);
                let button = MouseButton::Left;
                game.send([DeviceEvent::MouseMoved(at), DeviceEvent::MouseDown(button)]);
                game.send([DeviceEvent::MouseUp(button)]);
            }
            score > 0
        });
        game.key(KeyCode::Escape);
        let (view, file) = (game.view().clone(), game.home.path().join("best-scores.toml"));
        assert!(view.room.phase == Phase::Play && !file.exists());
        exit(&mut game);
        let category = ScoreCategory::of(&view.stage.settings, 1, view.content()).unwrap();
        assert!(BestScores::load(file).score(&category) >= Some(view.scoreboard.run.score));
    }
}
