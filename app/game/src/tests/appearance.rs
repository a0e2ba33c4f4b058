use std::fs;

use bankshot_content::Color;
use bankshot_input::{PadButton, PadId};
use bankshot_rules::Phase;
use glam::Vec2;
use miniquad::KeyCode;

use super::test_game::TestGame;

const PAD: PadId = PadId(0);

/// The appearance's id and the palette's color, as the room has them.
fn worn_in_the_lobby(game: &mut TestGame) -> (String, Color) {
    game.until_phase(Phase::Lobby);
    let (content, me) = (game.view().content(), game.view().my_member().unwrap());
    (content.appearances[me.appearance].id().to_owned(), content.palettes[me.palette].color)
}

#[test]
fn a_pad_alone_picks_a_look_and_mixes_a_palette_that_is_then_worn() {
    let mut game = TestGame::launch();
    game.plug(PAD);
    game.choose(PAD, "Appearance");
    game.press(PAD, PadButton::Right);
    game.press(PAD, PadButton::South);
    assert!(game.sees("Hornet") && game.sees("Amber"), "{:?}", game.words());

    game.choose(PAD, "Copy");
    (0..8).for_each(|_| game.press(PAD, PadButton::Left));
    game.choose(PAD, "Save");
    assert!(game.sees("My Amber"), "{:?}", game.words());
    assert!(game.saved_settings().contains("palette = \"my-amber\""));

    game.press(PAD, PadButton::East);
    game.choose(PAD, "Practice");
    assert_eq!(worn_in_the_lobby(&mut game), ("hornet".to_owned(), Color::rgb(0xff_2e2e)));
}

#[test]
fn a_finger_alone_makes_a_palette_and_changes_it() {
    let mut game = TestGame::launch();
    for button in ["Appearance", "New palette", "Save", "Edit"] {
        game.tap(button);
    }
    let file = game.home.path().join("packs/my-palettes/palettes/my-palette.toml");
    let before = fs::read_to_string(&file).unwrap();
    let saturation = game.label("80%").area.center();
    game.swipe(saturation - Vec2::X * 100.0, saturation - Vec2::X * 200.0);
    game.tap("Save");
    assert_ne!(fs::read_to_string(&file).unwrap(), before);
    assert_eq!(fs::read_dir(file.parent().unwrap()).unwrap().count(), 1);
}

#[test]
fn a_palette_that_cannot_be_saved_says_why_and_stays_in_the_editor() {
    let mut game = TestGame::launch();
    fs::write(game.home.path().join("packs/my-palettes"), "in the way").unwrap();
    for button in ["Appearance", "Copy", "Save"] {
        game.click(button);
    }
    let says_why = game.words().iter().any(|words| words.starts_with("Cannot save"));
    assert!(says_why && game.sees("Palette editor"), "{:?}", game.words());
    game.key(KeyCode::Escape);
    assert!(game.sees("Aqua") && !game.saved_settings().contains("palette"));
}
