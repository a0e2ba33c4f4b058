//! One walk through the screens, taken with each device alone.

use bankshot_input::PadId;
use bankshot_window::Application;
use glam::vec2;

use super::test_game::TestGame;

/// What to press, and words that then show.
const MENUS: &[(&str, &str)] = &[
    ("Browse", "Open rooms"),
    ("Back", "Practice"),
    ("Join", "Join a room"),
    ("Paste", "There is no text on the clipboard."),
    ("Back", "Practice"),
    ("Appearance", "New palette"),
    ("New palette", "Palette editor"),
    ("Cancel", "New palette"),
    ("Back", "Practice"),
    ("Map editor", "New map"),
    ("Billiards", "My Billiards"),
    ("Back", "New map"),
    ("Back", "Practice"),
    ("Troubleshoot", "Name server"),
    ("Copy report", "Copied"),
    ("Back", "Practice"),
    ("Settings", "Controls"),
    ("Back", "Practice"),
    ("Host", "Host a room"),
    ("Private", "Invite"),
    ("Invite", "Invite friends"),
    ("Copy link", "Copied"),
    ("Back", "Ready"),
    ("People", "Lock room"),
    ("Back", "Ready"),
    ("Add bot", "Normal bot"),
    ("Leave", "Practice"),
];

fn tour(mut game: TestGame, press: impl Fn(&mut TestGame, &str)) {
    for (words, then) in MENUS {
        game.until(words, |game| game.sees(words));
        press(&mut game, words);
        game.until(then, |game| game.sees(then));
    }
    press(&mut game, "Quit");
    assert!(game.runner.app.has_quit());
}

#[test]
fn the_screens_work_by_mouse_alone() {
    tour(TestGame::launch(), TestGame::click);
}

#[test]
fn the_screens_work_by_keyboard_alone() {
    tour(TestGame::launch(), TestGame::choose_by_keys);
}

#[test]
fn the_screens_work_by_pad_alone() {
    let mut game = TestGame::launch();
    game.plug(PadId(0));
    tour(game, |game, words| game.choose(PadId(0), words));
}

#[test]
fn the_screens_work_by_touch_alone_on_a_phone() {
    let mut game = TestGame::launch();
    game.size = vec2(844.0, 390.0);
    game.settle();
    tour(game, TestGame::tap);
}
