use std::{fs, path::PathBuf};

use bankshot_client::View;
use bankshot_gfx::Screenshot;
use bankshot_input::{PadButton, PadId};
use bankshot_rules::Phase;
use bankshot_setup::MatchArgs;
use bankshot_storage::files;
use bankshot_window::Application;
use glam::vec2;
use miniquad::KeyCode;

use super::test_game::TestGame;

const NAME: &str = "2026-01-01-000000-001-deathmatch-crossfire.bankshot";
const TITLE: &str = "Deathmatch on Crossfire";

/// Puts a replay in the rig's folder of them, and gives that folder.
pub(super) fn shelve(game: &TestGame) -> PathBuf {
    let folder = game.home.path().join("replays");
    let bytes = fs::read(
        PathBuf::from(env!("CARGO_MANIFEST_DIR"))
            .join("../fixtures")
            .join("0.1/replays/deathmatch.bankshot"),
    )
    .unwrap();
    files::save(&folder.join(NAME), &bytes).unwrap();
    folder
}

fn with_a_replay() -> (TestGame, PathBuf) {
    let game = TestGame::launch();
    let folder = shelve(&game);
    (game, folder)
}

fn watching() -> TestGame {
    let (mut game, _) = with_a_replay();
    game.click("Replays");
    game.click(TITLE);
    game
}

fn shown(game: &mut TestGame) -> View {
    let replays = game.runner.app.screen::<crate::replays::ReplaysScreen>();
    replays.and_then(|it| it.playback.as_ref()).expect("a replay").scene.view()
}

fn tour(mut game: TestGame, press: impl Fn(&mut TestGame, &str)) {
    for (words, then) in [
        ("Replays", TITLE),
        ("Keep", "Kept"),
        (TITLE, "Pause"),
        ("Pause", "Play"),
        ("Best shots", "#5 of 5"),
        ("Whole match", "Best shots"),
        ("Start clip", "Save clip"),
        ("Back", "Start clip"),
        ("Back", "Kept"),
        ("Back", "Practice"),
    ] {
        press(&mut game, words);
        assert!(game.sees(then), "{words} led to {:?}", game.words());
    }
    assert!(game.home.path().join("replays/kept").join(NAME).is_file());
}

#[test]
fn replays_work_by_mouse_and_by_touch_on_a_phone() {
    tour(with_a_replay().0, TestGame::click);
    let mut game = with_a_replay().0;
    game.size = vec2(844.0, 390.0);
    game.settle();
    tour(game, TestGame::tap);
}

#[test]
fn replays_work_by_keyboard_and_by_pad() {
    tour(with_a_replay().0, TestGame::choose_by_keys);
    let mut game = with_a_replay().0;
    game.plug(PadId(0));
    tour(game, |game, words| game.choose(PadId(0), words));
}

#[test]
fn the_player_pauses_seeks_either_way_changes_speed_and_follows_anyone() {
    let mut game = watching();
    game.type_text(" ");
    let paused = shown(&mut game).time;
    let moved = |game: &mut TestGame| shown(game).time - paused;
    [KeyCode::Right, KeyCode::Right, KeyCode::Left].into_iter().for_each(|key| game.key(key));
    assert!((moved(&mut game) - 120.0).abs() < 1e-6);

    game.plug(PadId(0));
    game.press(PadId(0), PadButton::RightBumper);
    let kills = |view: View| view.scoreboard.scores.iter().map(|it| it.deaths).sum::<u32>();
    assert_eq!(kills(shown(&mut game)), 0);
    game.key(KeyCode::Right);
    assert!(kills(shown(&mut game)) > 0, "the first kill comes just after the jump to it");

    game.type_text("== ");
    let before = moved(&mut game);
    game.frame();
    assert!(game.sees("400%") && (moved(&mut game) - before - 4.0 * 0.016 * 60.0).abs() < 1e-3);

    assert!(game.sees("Whole arena"));
    game.type_text(" vv");
    let view = shown(&mut game);
    assert!(view.me == view.orbs[1].player && game.sees(view.room.name_of(view.me)));

    let line = game.label("Play").area.center().y - 32.0;
    game.drag_mouse(vec2(600.0, line), vec2(1279.0, line - 200.0));
    assert!(
        shown(&mut game).room.phase == Phase::Results && game.sees("wins"),
        "{:?}",
        game.words()
    );
}

#[test]
fn the_reel_counts_down_to_the_best_shot_and_saves_it_as_a_clip() {
    let mut game = watching();
    game.type_text("===b");
    game.until("the end of the reel", |game| game.sees("#1 of 5") && game.sees("Play"));
    for expected in 1..=2 {
        game.click("Save clip");
        game.until("the clip", |game| {
            let mut render_offscreen =
                |_: &mut _| Screenshot { width: 1, height: 1, rgba: vec![255; 4] };
            game.runner.app.take_screenshots(&mut game.runner.canvas, &mut render_offscreen);
            let clips = fs::read_dir(game.home.path().join("clips")).map_or(0, Iterator::count);
            clips == expected && game.words().iter().any(|words| words.starts_with("Saved "))
        });
    }
}

#[test]
fn a_file_that_is_no_replay_is_explained_and_deleting_takes_two_presses() {
    let (mut game, folder) = with_a_replay();
    fs::write(folder.join(NAME), "not at all a replay").unwrap();
    game.click("Replays");
    assert!(game.sees("It is not a Bankshot replay."));
    [KeyCode::Right, KeyCode::Right, KeyCode::Enter].into_iter().for_each(|key| game.key(key));
    assert!(game.sees("Delete it?") && folder.join(NAME).exists());
    game.key(KeyCode::Enter);
    assert!(game.sees("No replays yet") && !folder.join(NAME).exists());
}

#[test]
fn a_practice_match_is_listed_as_soon_as_it_is_left_and_plays_in_your_own_view() {
    let mut game = TestGame::practice("name = 'Ada'", MatchArgs::default());
    game.pass_ticks(150);
    game.key(KeyCode::Escape);
    game.click("Leave");
    game.click("Replays");
    assert_eq!(game.words().iter().filter(|&&words| words == TITLE).count(), 1);
    assert!(game.sees("Not finished") && game.sees("Just now"));
    game.click(TITLE);
    assert!(game.sees("Ada"));
}
