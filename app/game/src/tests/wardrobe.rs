use std::fs;

use bankshot_content::Color;
use bankshot_input::{PadButton, PadId};
use bankshot_rules::Phase;
use glam::Vec2;
use miniquad::KeyCode;

use super::rig::Rig;

const PAD: PadId = PadId(0);

/// The appearance's id and the palette's color, as the room has them.
fn worn_in_the_lobby(rig: &mut Rig) -> (String, Color) {
    rig.until_phase(Phase::Lobby);
    let (content, me) = (rig.view().content(), rig.view().my_member().unwrap());
    (content.appearances[me.appearance].id().to_owned(), content.palettes[me.palette].color)
}

#[test]
fn a_pad_alone_picks_a_look_and_mixes_a_palette_that_is_then_worn() {
    let mut rig = Rig::launch();
    rig.plug(PAD);
    rig.choose(PAD, "Appearance");
    rig.press(PAD, PadButton::Right);
    rig.press(PAD, PadButton::South);
    assert!(rig.sees("Hornet") && rig.sees("Amber"), "{:?}", rig.words());

    rig.choose(PAD, "Copy");
    (0..8).for_each(|_| rig.press(PAD, PadButton::Left));
    rig.choose(PAD, "Save");
    assert!(rig.sees("My Amber"), "{:?}", rig.words());
    assert!(rig.saved_settings().contains("palette = \"my-amber\""));

    rig.press(PAD, PadButton::East);
    rig.choose(PAD, "Practice");
    assert_eq!(worn_in_the_lobby(&mut rig), ("hornet".to_owned(), Color::rgb(0xff_2e2e)));
}

#[test]
fn a_finger_alone_makes_a_palette_and_changes_it() {
    let mut rig = Rig::launch();
    for button in ["Appearance", "New palette", "Save", "Edit"] {
        rig.tap(button);
    }
    let file = rig.home.path().join("packs/my-palettes/palettes/my-palette.toml");
    let before = fs::read_to_string(&file).unwrap();
    let saturation = rig.label("80%").area.center();
    rig.swipe(saturation - Vec2::X * 100.0, saturation - Vec2::X * 200.0);
    rig.tap("Save");
    assert_ne!(fs::read_to_string(&file).unwrap(), before);
    assert_eq!(fs::read_dir(file.parent().unwrap()).unwrap().count(), 1);
}

#[test]
fn a_palette_that_cannot_be_saved_says_why_and_stays_in_the_editor() {
    let mut rig = Rig::launch();
    fs::write(rig.home.path().join("packs/my-palettes"), "in the way").unwrap();
    for button in ["Appearance", "Copy", "Save"] {
        rig.click(button);
    }
    let says_why = rig.words().iter().any(|words| words.starts_with("Cannot save"));
    assert!(says_why && rig.sees("Palette editor"), "{:?}", rig.words());
    rig.key(KeyCode::Escape);
    assert!(rig.sees("Aqua") && !rig.saved_settings().contains("palette"));
}
