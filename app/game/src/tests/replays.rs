use std::{fs, path::PathBuf};

use bankshot_client::View;
use bankshot_gfx::Screenshot;
use bankshot_input::{PadButton, PadId};
use bankshot_rules::Phase;
use bankshot_setup::MatchArgs;
use bankshot_storage::files;
use glam::vec2;
use miniquad::KeyCode;

use super::rig::Rig;

const NAME: &str = "2026-01-01-000000-001-deathmatch-crossfire.bankshot";
const TITLE: &str = "Deathmatch on Crossfire";

/// Puts a replay in the rig's folder of them, and gives that folder.
pub(super) fn shelve(rig: &Rig) -> PathBuf {
    let folder = rig.home.path().join("replays");
    let bytes = fs::read(
        PathBuf::from(env!("CARGO_MANIFEST_DIR"))
            .join("../fixtures")
            .join("0.1/replays/deathmatch.bankshot"),
    )
    .unwrap();
    files::save(&folder.join(NAME), &bytes).unwrap();
    folder
}

fn with_a_replay() -> (Rig, PathBuf) {
    let rig = Rig::launch();
    let folder = shelve(&rig);
    (rig, folder)
}

fn watching() -> Rig {
    let (mut rig, _) = with_a_replay();
    rig.click("Replays");
    rig.click(TITLE);
    rig
}

fn shown(rig: &mut Rig) -> View {
    rig.shell.app.replays().and_then(|replays| replays.view()).expect("a replay")
}

fn tour(mut rig: Rig, press: impl Fn(&mut Rig, &str)) {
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
        press(&mut rig, words);
        assert!(rig.sees(then), "{words} led to {:?}", rig.words());
    }
    assert!(rig.home.path().join("replays/kept").join(NAME).is_file());
}

#[test]
fn replays_work_by_mouse_and_by_touch_on_a_phone() {
    tour(with_a_replay().0, Rig::click);
    let mut rig = with_a_replay().0;
    rig.size = vec2(844.0, 390.0);
    rig.settle();
    tour(rig, Rig::tap);
}

#[test]
fn replays_work_by_keyboard_and_by_pad() {
    tour(with_a_replay().0, Rig::choose_by_keys);
    let mut rig = with_a_replay().0;
    rig.plug(PadId(0));
    tour(rig, |rig, words| rig.choose(PadId(0), words));
}

#[test]
fn the_player_pauses_seeks_either_way_changes_speed_and_follows_anyone() {
    let mut rig = watching();
    rig.type_text(" ");
    let paused = shown(&mut rig).time;
    let moved = |rig: &mut Rig| shown(rig).time - paused;
    [KeyCode::Right, KeyCode::Right, KeyCode::Left].into_iter().for_each(|key| rig.key(key));
    assert!((moved(&mut rig) - 120.0).abs() < 1e-6);

    rig.plug(PadId(0));
    rig.press(PadId(0), PadButton::RightBumper);
    let kills = |view: View| view.board.scores.iter().map(|it| it.deaths).sum::<u32>();
    assert_eq!(kills(shown(&mut rig)), 0);
    rig.key(KeyCode::Right);
    assert!(kills(shown(&mut rig)) > 0, "the first kill comes just after the jump to it");

    rig.type_text("== ");
    let before = moved(&mut rig);
    rig.frame();
    assert!(rig.sees("400%") && (moved(&mut rig) - before - 4.0 * 0.016 * 60.0).abs() < 1e-3);

    assert!(rig.sees("Whole arena"));
    rig.type_text(" vv");
    let view = shown(&mut rig);
    assert!(view.me == view.orbs[1].player && rig.sees(view.room.name_of(view.me)));

    let line = rig.label("Play").area.center().y - 32.0;
    rig.drag_mouse(vec2(600.0, line), vec2(1279.0, line - 200.0));
    assert!(shown(&mut rig).room.phase == Phase::Results && rig.sees("wins"), "{:?}", rig.words());
}

#[test]
fn the_reel_counts_down_to_the_best_shot_and_saves_it_as_a_clip() {
    let mut rig = watching();
    rig.type_text("===b");
    rig.until("the end of the reel", |rig| rig.sees("#1 of 5") && rig.sees("Play"));
    for expected in 1..=2 {
        rig.click("Save clip");
        rig.until("the clip", |rig| {
            let mut camera = |_: &mut _| Screenshot { width: 1, height: 1, rgba: vec![255; 4] };
            rig.shell.app.replays().unwrap().film(&mut rig.shell.canvas, &mut camera);
            let clips = fs::read_dir(rig.home.path().join("clips")).map_or(0, Iterator::count);
            clips == expected && rig.words().iter().any(|words| words.starts_with("Saved "))
        });
    }
}

#[test]
fn a_file_that_is_no_replay_is_explained_and_deleting_takes_two_presses() {
    let (mut rig, folder) = with_a_replay();
    fs::write(folder.join(NAME), "not at all a replay").unwrap();
    rig.click("Replays");
    assert!(rig.sees("It is not a Bankshot replay."));
    [KeyCode::Right, KeyCode::Right, KeyCode::Enter].into_iter().for_each(|key| rig.key(key));
    assert!(rig.sees("Delete it?") && folder.join(NAME).exists());
    rig.key(KeyCode::Enter);
    assert!(rig.sees("No replays yet") && !folder.join(NAME).exists());
}

#[test]
fn a_practice_match_is_listed_as_soon_as_it_is_left_and_plays_in_your_own_view() {
    let mut rig = Rig::practice("name = 'Ada'", MatchArgs::default());
    rig.pass_ticks(150);
    rig.key(KeyCode::Escape);
    rig.click("Leave");
    rig.click("Replays");
    assert_eq!(rig.words().iter().filter(|&&words| words == TITLE).count(), 1);
    assert!(rig.sees("Not finished") && rig.sees("Just now"));
    rig.click(TITLE);
    assert!(rig.sees("Ada"));
}
