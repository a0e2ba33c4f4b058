//! The sound studio, from the main menu.

use std::{fs, path::PathBuf};

use bankshot_input::{DeviceEvent, PadButton, PadId};
use bankshot_ui::{Language, tr};
use glam::Vec2;
use miniquad::{KeyCode, KeyMods};

use super::{
    pages::{faults_at_every_size, settings},
    test_game::TestGame,
};

fn with_a_new_blip() -> TestGame {
    let mut game = TestGame::launch();
    for words in ["Sound studio", "New", "Blip"] {
        game.click(words);
    }
    game
}

fn blip_file(game: &TestGame) -> PathBuf {
    game.home.path().join("packs/studio/sounds/my-blip.toml")
}

fn with_ctrl(game: &mut TestGame, key: KeyCode) {
    let mods = KeyMods { ctrl: true, ..KeyMods::default() };
    game.send([DeviceEvent::KeyDown { key, mods, is_repeat: false }, DeviceEvent::KeyUp(key)]);
}

#[test]
fn a_dragged_number_is_one_step_to_undo_and_is_saved_with_the_comments() {
    let mut game = with_a_new_blip();
    let number = game.label("1250").area.center();
    game.drag_mouse(number, number + Vec2::X * 120.0);
    assert!(game.sees("2500") && !game.sees("1250"));
    game.click("Undo");
    assert!(game.sees("1250"));
    game.click("Redo");
    game.click("Save");

    let saved = fs::read_to_string(blip_file(&game)).unwrap();
    assert!(
        saved.starts_with("# A blip") && saved.contains("(sine_hz(2500) + sine_hz(2500)"),
        "{saved}"
    );
    game.click("Back");
    assert!(game.sees("Practice"));
}

#[test]
fn a_mistake_is_explained_as_it_is_typed_and_goes_with_undo() {
    let mut game = with_a_new_blip();
    game.click("ahd");
    game.type_text("x");
    game.until("the mistake", |game| game.reads("Line 5: unknown name"));
    assert!(game.reads("did you mean `ahd`?"));
    with_ctrl(&mut game, KeyCode::Z);
    assert!(game.sees("ahd") && !game.reads("unknown name"));
}

#[test]
fn leaving_with_unsaved_changes_asks_first() {
    let mut game = with_a_new_blip();
    game.click("Back");
    game.click("Cancel");
    game.click("Back");
    assert!(game.reads("Leave without saving?"));
    game.click("Leave");
    assert!(game.sees("Practice") && !blip_file(&game).exists());
    game.click("Sound studio");
    assert!(!game.sees("my-blip"));
}

#[test]
fn unsaved_work_is_there_again_after_the_window_was_closed() {
    let mut game = with_a_new_blip();
    let number = game.label("1250").area.center();
    game.drag_mouse(number, number + Vec2::X * 120.0);
    let backup = game.home.path().join("drafts/sounds/my-blip.toml");
    game.until("the backup", |_| fs::read_to_string(&backup).is_ok_and(|it| it.contains("2500")));

    let mut game = game.restart();
    game.click("Sound studio");
    assert!(game.sees("my-blip") && game.sees("2500"));
    game.click("Save");
    assert!(blip_file(&game).exists() && !backup.exists());
}

#[test]
fn what_was_typed_just_before_the_window_closed_is_there_again() {
    let mut game = with_a_new_blip();
    game.click("ahd");
    game.type_text("x");
    let mut game = game.restart();
    game.click("Sound studio");
    game.until("the mistake", |game| game.reads("Line 5: unknown name"));
}

#[test]
fn saving_turns_the_studios_pack_on() {
    let mut game = with_a_new_blip();
    let marker = game.home.path().join("packs/studio").join(bankshot_content::PACK_OFF_FILE);
    fs::create_dir_all(marker.parent().unwrap()).unwrap();
    fs::write(&marker, "").unwrap();
    game.click("Save");
    assert!(blip_file(&game).exists() && !marker.exists());
}

#[test]
fn a_backup_that_cannot_be_read_is_named_and_left_alone() {
    let mut game = TestGame::launch();
    let backup = game.home.path().join("drafts/sounds/my-blip.toml");
    fs::create_dir_all(backup.parent().unwrap()).unwrap();
    fs::write(&backup, b"# caf\xe9\n").unwrap();
    game.click("Sound studio");
    assert!(game.reads("my-blip.toml") && backup.exists());
}

#[test]
fn a_save_in_another_editor_is_shown_and_undo_brings_the_draft_back() {
    let mut game = with_a_new_blip();
    game.click("Save");
    let number = game.label("1250").area.center();
    game.drag_mouse(number, number - Vec2::X * 120.0);
    fs::write(blip_file(&game), "length = 0.1\ngraph = 'sine_hz(777) * 0.1'\n").unwrap();
    game.until("the other text", |game| game.sees("777") && game.reads("Another program"));
    game.click("Undo");
    assert!(game.sees("625"));
}

#[test]
fn a_broken_file_opens_with_its_own_text() {
    let mut game = TestGame::launch();
    fs::create_dir_all(blip_file(&game).parent().unwrap()).unwrap();
    fs::write(blip_file(&game), "length = 0.1\ngraph = 'sine_hx(777)'\n").unwrap();
    game.click("Sound studio");
    game.click("my-blip");
    assert!(game.sees("777") && game.reads("Line 2: unknown name `sine_hx`"));
}

#[test]
fn a_pad_makes_a_sound_and_changes_a_number() {
    let (mut game, pad) = (TestGame::launch(), PadId(0));
    game.plug(pad);
    for words in ["Sound studio", "New", "Blip", "1250"] {
        game.choose(pad, words);
    }
    for button in [PadButton::Down, PadButton::Right, PadButton::East] {
        game.press(pad, button);
    }
    game.choose(pad, "Save");
    let saved = fs::read_to_string(blip_file(&game)).unwrap();
    assert!(saved.contains("sine_hz(1340)"), "{saved}");
}

#[test]
fn it_fits() {
    for language in Language::all() {
        let mut game = TestGame::open(&settings(language), |_, _| None);
        let mut faults = Vec::new();
        for words in [tr!("studio-title"), tr!("studio-new"), tr!("studio-preset-music")] {
            game.click(&words);
            faults.extend(faults_at_every_size(&mut game));
        }
        for pane in [tr!("studio-sounds"), tr!("studio-plots"), tr!("studio-controls")] {
            game.size = Vec2::new(844.0, 390.0);
            game.settle();
            game.click(&pane);
            faults.extend(faults_at_every_size(&mut game));
        }
        assert_eq!(faults, [""; 0]);
    }
}
