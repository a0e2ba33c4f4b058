use std::fs;

use bankshot_input::{PadButton, PadId};
use bankshot_rules::Phase;
use bankshot_setup::MatchArgs;
use bankshot_storage::files;
use miniquad::KeyCode;

use super::test_game::TestGame;

#[test]
fn a_pad_chooses_among_a_hundred_pictures_of_maps() {
    let (mut game, pad) = (TestGame::launch(), PadId(0));
    let map = "size = [20, 12]\nseats = 8\nspawns = [{ at = [-8, 0] }, { at = [8, 0] }]";
    for number in 10..90 {
        let path = game.home.path().join(format!("many/maps/yard-{number}.toml"));
        files::save(&path, format!("name = 'Yard {number}'\n{map}").as_bytes()).unwrap();
    }
    // All at once, or the game may reload a part of them in the middle of the test.
    files::rename(&game.home.path().join("many"), &game.home.path().join("packs/many")).unwrap();
    game.plug(pad);
    game.choose(pad, "Practice");
    game.until_phase(Phase::Lobby);
    assert!(game.view().content().maps.count() > 100);
    game.choose(pad, "All maps");
    // Only the rows in sight are drawn.
    for _ in 0..25 {
        if !game.sees("Yard 88") {
            game.press(pad, PadButton::Down);
        }
    }
    game.choose(pad, "Yard 88");
    game.until("the last row's map", |game| game.view().stage.map().id() == "yard-88");
}

#[test]
fn a_generated_arena_is_kept_as_a_file_that_the_editor_opens() {
    let args = MatchArgs { map: Some("random-5".to_owned()), ..MatchArgs::default() };
    let mut game = TestGame::practice("", args);
    let text = game.view().stage.map().file.text.clone();
    for _ in 0..2 {
        game.key(KeyCode::Escape);
        game.click("Keep this map");
    }
    assert_eq!(fs::read_dir(game.home.path().join("packs/kept/maps")).unwrap().count(), 1);
    let kept = game.home.path().join("packs/kept/maps/pillars-5.toml");
    assert_eq!(fs::read_to_string(kept).unwrap(), *text);

    game.key(KeyCode::Escape);
    for button in ["Leave", "Map editor", "Pillars 5"] {
        game.until(button, |game| game.sees(button));
        game.click(button);
    }
    assert!(game.sees("No problems"), "{:?}", game.words());
}
