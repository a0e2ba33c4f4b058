use miniquad::KeyCode::{Down, Enter, Left, Right};

use super::test_game::TestGame;

#[test]
fn each_change_is_saved_and_holds_on_the_next_run() {
    let mut game = TestGame::open("# Mine\nformat = 1\n", |_, _| None);
    game.click("Settings");
    game.click("Sound");
    [Down, Left, Left].into_iter().for_each(|key| game.key(key));
    game.click("Picture");
    game.click("Reduce Motion");
    game.click("Game");
    [Down, Down, Right, Enter].into_iter().for_each(|key| game.key(key));
    game.click("System (English)");
    game.click("English");
    assert!(game.sees("Ajustes"), "{:?}", game.words());

    let saved = game.saved_settings();
    let lines = ["# Mine", "master = 90", "reduce_motion = true", "interface_scale = 125"];
    assert!(lines.iter().all(|line| saved.lines().any(|it| it == *line)), "{saved}");
    assert!(TestGame::open(&saved, |_, _| None).sees("Partida rápida"));
}

#[test]
fn one_bad_key_is_shown_and_the_rest_hold_and_are_saved() {
    let text = "name = 'Ada'\ninterface_scale = 200\n[volume]\nmaster = 0\n";
    let mut game = TestGame::open(text, |_, _| None);
    let said = "`interface_scale` on line 2 of settings.toml is ignored: \
                the value 200 is not a whole number from 80 to 150.";
    assert!(game.sees("Ada") && game.sees(said), "{:?}", game.words());
    assert_eq!(game.runner.app.chosen().volume.master.0, 0);
    game.choose_by_keys("Settings");
    [Down, Left].into_iter().for_each(|key| game.key(key));
    let saved = game.saved_settings();
    assert!(saved.contains("language = \"es\"") && text.lines().all(|it| saved.contains(it)));

    let said = "Se ignora `interface_scale`, en la línea 2 de settings.toml: \
                el valor 200 no es un número entero de 80 a 150.";
    assert!(TestGame::open(&saved, |_, _| None).sees(said));
}

#[test]
fn with_a_file_that_cannot_be_read_changes_hold_for_the_run_and_the_file_is_kept() {
    let mut game = TestGame::open("shake = 3,5", |_, _| None);
    assert!(game.sees("Your settings are not being saved"));
    assert!(game.words().iter().any(|words| words.contains("line 1: ")));
    game.click("Settings");
    [Down, Left].into_iter().for_each(|key| game.key(key));
    assert!(game.sees("Ajustes") && game.sees("Tus ajustes no se están guardando"));
    assert_eq!(game.saved_settings(), "shake = 3,5");

    // Once the file is mended, the next change saves the earlier ones too.
    std::fs::write(game.home.path().join("settings.toml"), "shake = 35\n").unwrap();
    [Down, Right].into_iter().for_each(|key| game.key(key));
    let saved = game.saved_settings();
    assert!(saved.contains("shake = 35") && saved.contains("language = \"es\""), "{saved}");
}
