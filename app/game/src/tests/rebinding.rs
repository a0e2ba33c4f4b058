use bankshot_input::{ControlSettings, PadButton, PadId};
use bankshot_rules::MoveStick;
use bankshot_setup::MatchArgs;
use glam::Vec2;
use miniquad::KeyCode;

use super::test_game::TestGame;

const PAD: PadId = PadId(0);

#[test]
fn a_rebound_key_is_saved_and_works_after_a_restart_until_it_is_reset() {
    let mut game = TestGame::launch();
    for words in ["Settings", "Controls", "W"] {
        game.click(words);
    }
    game.type_text("q");
    assert!(game.sees("Q was “Swap weapon”, which is now W."), "{:?}", game.words());
    game.click("Click");
    game.key(KeyCode::Escape);
    assert!(game.sees("Click"), "Esc gives up, and stays on the page");
    game.click("Click");
    game.type_text(" ");

    let mut again = TestGame::practice(&game.saved_settings(), MatchArgs::default());
    again.hold(KeyCode::Q);
    again.type_text(" ");
    again.until("a run", |game| game.orb().movement == MoveStick::new(Vec2::Y));
    again.until("a shot", |game| game.orb().launches == 1);

    game.click("Reset to defaults");
    let reset = TestGame::open(&game.saved_settings(), |_, _| None);
    assert_eq!(reset.runner.app.chosen().controls, ControlSettings::default());
}

#[test]
fn a_click_beside_a_waiting_slot_cancels_and_one_on_it_binds() {
    let mut game = TestGame::launch();
    for words in ["Settings", "Controls", "W", "Back"] {
        game.click(words);
    }
    assert_eq!(game.runner.app.chosen().controls, ControlSettings::default());
    assert!(!game.sees("Press a key…"));
    game.click("W");
    game.click("Press a key…");
    assert!(game.sees("Click was “Fire”, which is now W."), "{:?}", game.words());
}

#[test]
fn a_pad_rebinds_itself_in_mid_match_and_cannot_lose_its_way_to_the_menu() {
    let mut game = TestGame::practice("", MatchArgs::default());
    game.plug(PAD);
    game.press(PAD, PadButton::View);
    game.choose(PAD, "Settings");
    game.press(PAD, PadButton::LeftBumper);
    game.choose(PAD, "View");
    game.press(PAD, PadButton::View);
    assert!(game.sees("View is the only way to the menu. Give the menu another first."));
    game.choose(PAD, "RT");
    game.press(PAD, PadButton::East);
    assert!(game.sees("Fire"), "B is bound, and does not go back");

    // The press that closes the last menu is not a shot.
    (0..2).for_each(|_| game.press(PAD, PadButton::East));
    game.press(PAD, PadButton::RightTrigger);
    game.pass_ticks(15);
    assert_eq!(game.orb().launches, 0);
    game.press(PAD, PadButton::East);
    game.until("a shot", |game| game.orb().launches == 1);
}
