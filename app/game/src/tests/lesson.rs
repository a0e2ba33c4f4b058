use bankshot_client::ShotView;
use bankshot_input::{PadButton, PadId, StickSide};
use bankshot_rules::Phase;
use glam::{Vec2, vec2};

use super::test_game::TestGame;

const PAD: PadId = PadId(0);

fn dummy(game: &TestGame) -> Option<Vec2> {
    let view = game.view();
    view.orbs.iter().find(|orb| orb.player != view.me && orb.is_alive()).map(|orb| orb.position)
}

/// Heads for `goal` until these words show.
fn walk(game: &mut TestGame, goal: impl Fn(&TestGame) -> Vec2, words: &str) {
    game.until(words, |game| {
        game.tilt(PAD, StickSide::Left, (goal(game) - game.orb().position).normalize_or_zero());
        game.sees(words)
    });
    game.tilt(PAD, StickSide::Left, Vec2::ZERO);
}

/// Fires at `goal`, but never the last `spared` rounds, until these words show.
fn fire(game: &mut TestGame, goal: impl Fn(Vec2) -> Vec2, spared: u8, words: &str) {
    game.until(words, |game| {
        let may_fire = !game.sees(words) && game.orb().magazine.rounds > spared;
        if let Some(dummy) = dummy(game).filter(|_| may_fire) {
            game.tilt(PAD, StickSide::Right, (goal(dummy) - game.orb().position).normalize());
            game.press(PAD, PadButton::RightBumper);
        }
        game.sees(words)
    });
}

/// Fires at the far wall, and deflects the shot as it comes back.
fn deflect_own_shot(game: &mut TestGame) {
    game.until("the task", |game| game.sees("Deflect a shot"));
    game.until("a deflect", |game| {
        let me = game.orb();
        let is_close =
            |shot: &ShotView| shot.bounces > 0 && shot.position.distance(me.position) < 3.5;
        if game.view().shots.iter().any(is_close) {
            game.press(PAD, PadButton::LeftTrigger);
        } else if game.view().shots.is_empty() && me.deflect.is_ready() {
            game.tilt(PAD, StickSide::Right, Vec2::X * -me.position.x.signum());
            game.press(PAD, PadButton::RightBumper);
        }
        !game.sees("Deflect a shot")
    });
}

#[test]
fn the_first_run_offers_a_lesson_that_a_pad_plays_through() {
    let mut game = TestGame::first_run();
    game.plug(PAD);
    game.choose(PAD, "Start the lesson");
    game.until_phase(Phase::Play);
    let start = dummy(&game).unwrap();
    walk(&mut game, |_| vec2(0.0, 4.5), "Shoot the target");
    assert!(dummy(&game).unwrap().distance(start) < 0.01, "the dummy stands still");
    // To run dry on the way would meet the next task before it is seen.
    fire(&mut game, |dummy| dummy, 2, "Fire until you run dry");
    fire(&mut game, |dummy| dummy, 0, "Now wait, and keep moving");
    deflect_own_shot(&mut game);
    let cover =
        |game: &TestGame| dummy(game).map_or(vec2(0.0, 4.5), |dummy| dummy * vec2(-1.0, 1.0));
    walk(&mut game, cover, "Hit the target off a wall");
    fire(&mut game, |dummy| vec2(dummy.x, 11.7 - dummy.y), 0, "That's a bank shot!");

    game.choose(PAD, "Play against bots");
    game.until_phase(Phase::Lobby);
    assert!(game.sees("Crossfire"), "{:?}", game.words());
}

#[test]
fn the_lesson_is_offered_once_and_can_be_repeated_and_skipped() {
    let mut game = TestGame::first_run();
    game.tap("Not now");
    let mut game = TestGame::open(&game.saved_settings(), |_, _| None);
    game.click("Learn to play");
    game.until("the first task", |game| game.sees("Move into the ring"));
    // The start of a match closes any menu.
    game.until_phase(Phase::Play);
    game.key(miniquad::KeyCode::Escape);
    game.click("Skip the lesson");
    assert!(game.sees("Learn to play"));
}
