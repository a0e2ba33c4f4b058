use bankshot_input::{ControlSettings, PadButton, PadId};
use bankshot_rules::Stick;
use bankshot_setup::MatchArgs;
use glam::Vec2;
use miniquad::KeyCode;

use super::rig::Rig;

const PAD: PadId = PadId(0);

#[test]
fn a_rebound_key_is_saved_and_works_after_a_restart_until_it_is_reset() {
    let mut rig = Rig::launch();
    for words in ["Settings", "Controls", "W"] {
        rig.click(words);
    }
    rig.type_text("q");
    assert!(rig.sees("Q was “Swap weapon”, which is now W."), "{:?}", rig.words());
    rig.click("Click");
    rig.key(KeyCode::Escape);
    assert!(rig.sees("Click"), "Esc gives up, and stays on the page");
    rig.click("Click");
    rig.type_text(" ");

    let mut again = Rig::practice(&rig.saved_settings(), MatchArgs::default());
    again.hold(KeyCode::Q);
    again.type_text(" ");
    again.until("a run", |rig| rig.orb().movement == Stick::new(Vec2::Y));
    again.until("a shot", |rig| rig.orb().launches == 1);

    rig.click("Reset to defaults");
    let reset = Rig::open(&rig.saved_settings(), |_, _| None);
    assert_eq!(reset.shell.app.chosen().controls, ControlSettings::default());
}

#[test]
fn a_pad_rebinds_itself_in_mid_match_and_cannot_lose_its_way_to_the_menu() {
    let mut rig = Rig::practice("", MatchArgs::default());
    rig.plug(PAD);
    rig.press(PAD, PadButton::View);
    rig.choose(PAD, "Settings");
    rig.press(PAD, PadButton::LeftBumper);
    rig.choose(PAD, "View");
    rig.press(PAD, PadButton::View);
    assert!(rig.sees("View is the only way to the menu. Give the menu another first."));
    rig.choose(PAD, "RT");
    rig.press(PAD, PadButton::East);
    assert!(!rig.sees("RT") && rig.sees("Fire"), "B is bound, and does not go back");

    // The press that closes the last menu is not a shot.
    (0..2).for_each(|_| rig.press(PAD, PadButton::East));
    rig.press(PAD, PadButton::RightTrigger);
    rig.pass_ticks(15);
    assert_eq!(rig.orb().launches, 0);
    rig.press(PAD, PadButton::East);
    rig.until("a shot", |rig| rig.orb().launches == 1);
}
