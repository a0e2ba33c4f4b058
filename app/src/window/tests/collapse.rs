use bankshot_rules::Phase;
use miniquad::KeyCode;

use super::rig::Rig;
use crate::{flags::MatchArgs, session::Plan, setup::Purpose};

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
        Some(Plan::Practice { room, loaded: loaded.clone(), skips_lobby: true })
    });
    rig.until("the first score", |rig| rig.sees("Your first score. Now beat it."));
    rig.key(KeyCode::R);
    rig.until_phase(Phase::Play);
    rig.until("the second score", |rig| rig.sees("Level with your best"));
    rig.click("Lobby");
    rig.until_phase(Phase::Lobby);
}
