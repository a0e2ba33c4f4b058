use miniquad::KeyCode::{Down, Enter, Left, Right};

use super::rig::Rig;

#[test]
fn each_change_is_saved_and_holds_on_the_next_run() {
    let mut rig = Rig::open("# Mine\nformat = 1\n", |_, _| None);
    rig.click("Settings");
    rig.click("Sound");
    [Down, Left, Left].into_iter().for_each(|key| rig.key(key));
    rig.click("Picture");
    rig.click("Reduce Motion");
    rig.click("Game");
    [Down, Down, Right, Enter].into_iter().for_each(|key| rig.key(key));
    rig.click("System (English)");
    rig.click("English");
    assert!(rig.sees("Ajustes"), "{:?}", rig.words());

    let saved = rig.saved_settings();
    let lines = ["# Mine", "master = 90", "reduce_motion = true", "interface_scale = 125"];
    assert!(lines.iter().all(|line| saved.lines().any(|it| it == *line)), "{saved}");
    assert!(Rig::open(&saved, |_, _| None).sees("Partida rápida"));
}

#[test]
fn with_a_file_that_cannot_be_read_changes_hold_for_the_run_and_the_file_is_kept() {
    let mut rig = Rig::open("shake = 300", |_, _| None);
    assert!(rig.sees("Your settings are not being saved"));
    assert!(rig.words().iter().any(|words| words.contains("line 1: 300 is not a whole number")));
    rig.click("Settings");
    [Down, Left].into_iter().for_each(|key| rig.key(key));
    assert!(rig.sees("Ajustes") && rig.sees("Tus ajustes no se están guardando"));
    assert_eq!(rig.saved_settings(), "shake = 300");
}
