//! One walk through the screens, taken with each device alone.

use bankshot_input::PadId;
use bankshot_window::Application;
use glam::vec2;

use super::rig::Rig;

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
    ("Pinwheel", "My Pinwheel"),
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

fn tour(mut rig: Rig, press: impl Fn(&mut Rig, &str)) {
    for (words, then) in MENUS {
        rig.until(words, |rig| rig.sees(words));
        press(&mut rig, words);
        rig.until(then, |rig| rig.sees(then));
    }
    press(&mut rig, "Quit");
    assert!(rig.shell.app.has_quit());
}

#[test]
fn the_screens_work_by_mouse_alone() {
    tour(Rig::launch(), Rig::click);
}

#[test]
fn the_screens_work_by_keyboard_alone() {
    tour(Rig::launch(), Rig::choose_by_keys);
}

#[test]
fn the_screens_work_by_pad_alone() {
    let mut rig = Rig::launch();
    rig.plug(PadId(0));
    tour(rig, |rig, words| rig.choose(PadId(0), words));
}

#[test]
fn the_screens_work_by_touch_alone_on_a_phone() {
    let mut rig = Rig::launch();
    rig.size = vec2(844.0, 390.0);
    rig.settle();
    tour(rig, Rig::tap);
}
