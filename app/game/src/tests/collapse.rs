use bankshot_input::DeviceEvent;
use bankshot_rules::Phase;
use bankshot_session::Plan;
use bankshot_setup::{MatchArgs, Purpose};
use bankshot_storage::best_scores::{BestScores, Contest};
use miniquad::{KeyCode, MouseButton};

use super::rig::Rig;

#[test]
fn the_menu_leads_straight_into_a_run() {
    let mut rig = Rig::launch();
    rig.click("Collapse");
    rig.until("the first wave", |rig| rig.phase().is_some() && !rig.view().drones.is_empty());
    assert_eq!((rig.view().stage.map().id(), rig.view().orbs.len()), ("cell", 1));
}

#[test]
fn a_run_is_saved_and_the_next_is_one_key_away_and_measured_against_it() {
    let mut rig = Rig::open("", |_, loaded| {
        let game = MatchArgs {
            mode: Some("collapse".to_owned()),
            duration: Some(1),
            ..MatchArgs::default()
        };
        let room = game.room(loaded, Purpose::Practice).unwrap();
        Some(Plan::Practice { room, skips_lobby: true })
    });
    rig.until("the first score", |rig| rig.sees("Your first score. Now beat it."));
    rig.key(KeyCode::R);
    rig.until_phase(Phase::Play);
    rig.until("the second score", |rig| rig.sees("Level with your best"));
    rig.click("Lobby");
    rig.until_phase(Phase::Lobby);
}

#[test]
fn a_run_that_is_broken_off_keeps_its_score() {
    let exits: [fn(&mut Rig); 3] = [
        |rig| {
            rig.click("End match");
            rig.until_phase(Phase::Lobby);
        },
        |rig| rig.click("Leave"),
        |rig| rig.shell.app.quit(),
    ];
    for exit in exits {
        let mut rig = Rig::launch();
        rig.click("Collapse");
        rig.until_phase(Phase::Play);
        rig.until("a drone to be shot", |rig| {
            let (view, orb) = (rig.view(), rig.orb().position);
            let (score, drones) =
                (view.board.run.score, view.drones.iter().map(|it| it.drone.position));
            if let Some(drone) = drones.min_by_key(|drone| drone.distance(orb) as u32) {
                let at = rig.shell.app.visit().unwrap().scene().world_to_screen(drone);
                let button = MouseButton::Left;
                rig.send([DeviceEvent::MouseMoved(at), DeviceEvent::MouseDown(button)]);
                rig.send([DeviceEvent::MouseUp(button)]);
            }
            score > 0
        });
        rig.key(KeyCode::Escape);
        let (view, file) = (rig.view().clone(), rig.home.path().join("best-scores.toml"));
        assert!(view.room.phase == Phase::Play && !file.exists());
        exit(&mut rig);
        let contest = Contest::of(&view.stage.settings, 1, view.content()).unwrap();
        assert!(BestScores::load(file).score(&contest) >= Some(view.board.run.score));
    }
}
