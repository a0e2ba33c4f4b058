use bankshot_input::{DeviceEvent, PadButton, PadId};
use bankshot_rules::{Angle, MoveStick, Phase};
use bankshot_setup::MatchArgs;
use glam::{Vec2, vec2};
use miniquad::TouchPhase::*;

use super::test_game::TestGame;

const LEFT_THUMB: Vec2 = vec2(200.0, 500.0);
const RIGHT_THUMB: Vec2 = vec2(1000.0, 480.0);
/// Just past a stick's rim, and well outside it.
const UP: Vec2 = vec2(0.0, -80.0);
const FAR_UP: Vec2 = vec2(0.0, -260.0);
const PAUSE_BUTTON: Vec2 = vec2(1240.0, 144.0);
const SWAP_BUTTON: Vec2 = vec2(1240.0, 484.0);

fn holding(weapon: &str) -> TestGame {
    TestGame::practice("", MatchArgs { weapon: Some(weapon.to_owned()), ..MatchArgs::default() })
}

#[test]
fn touch_fires_on_release_and_cancels_well_outside_the_stick() {
    let mut game = holding("blaster");
    for (last, phase) in [(FAR_UP, Ended), (UP, Cancelled)] {
        game.touch(1, Started, RIGHT_THUMB);
        game.touch(1, Moved, RIGHT_THUMB + UP);
        game.until("the aim", |game| game.orb().aim == Angle::toward(Vec2::Y));
        game.touch(1, phase, RIGHT_THUMB + last);
        game.pass_ticks(15);
        assert_eq!(game.orb().launches, 0, "{phase:?}");
    }
    // A thumb that strays and comes back still fires, while the other one runs.
    game.touch(7, Started, LEFT_THUMB);
    game.touch(7, Moved, LEFT_THUMB + UP);
    game.touch(1, Started, RIGHT_THUMB);
    game.touch(1, Moved, RIGHT_THUMB + FAR_UP);
    game.touch(1, Ended, RIGHT_THUMB + vec2(-80.0, 0.0));
    game.until("a shot", |game| game.orb().launches > 0);
    game.pass_ticks(15);
    let orb = game.orb();
    assert_eq!((orb.launches, orb.aim), (1, Angle::toward(Vec2::NEG_X)));
    assert_eq!(orb.movement, MoveStick::new(Vec2::Y));
}

#[test]
fn a_thumb_draws_a_bow_and_lifting_it_shoots_once_or_lets_it_down() {
    let mut game = holding("bow");
    for (last, launches) in [(FAR_UP, 0), (UP, 1)] {
        game.touch(1, Started, RIGHT_THUMB);
        game.touch(1, Moved, RIGHT_THUMB + UP);
        game.until("the draw", |game| game.orb().action.is_some());
        game.touch(1, Ended, RIGHT_THUMB + last);
        game.until("the draw to end", |game| game.orb().action.is_none());
        game.pass_ticks(30);
        assert_eq!(game.orb().launches, launches);
    }
}

#[test]
fn a_bomb_goes_as_far_as_the_stick_was_tilted() {
    let mut game = holding("bomb");
    let radius = game.view().content().tuning.handling.touch.radius;
    game.swipe(RIGHT_THUMB, RIGHT_THUMB + Vec2::X * radius / 2.0);
    game.until("a throw", |game| game.orb().launches == 1);
    assert_eq!(game.orb().reach.meters(), 5.0);
}

#[test]
fn the_swap_button_the_wheel_and_y_each_change_weapons() {
    let portals = MatchArgs { mode: Some("portals".to_owned()), ..MatchArgs::default() };
    let mut game = TestGame::practice("", portals);
    game.plug(PadId(0));
    game.swipe(LEFT_THUMB, LEFT_THUMB);
    let swaps: [fn(&mut TestGame); 3] = [
        |game| game.swipe(SWAP_BUTTON, SWAP_BUTTON),
        |game| game.send([1.0; 5].map(DeviceEvent::Wheel)),
        |game| game.press(PadId(0), PadButton::North),
    ];
    for swap in swaps {
        let next = |game: &TestGame| game.orb().next_weapon(game.view().content());
        game.until("free hands", |game| next(game).is_some() && game.orb().action.is_none());
        let wanted = next(&game);
        swap(&mut game);
        game.until("the next weapon", |game| Some(game.orb().weapon) == wanted);
    }
    assert_eq!(game.orb().launches, 0);
}

#[test]
fn a_mouse_works_the_sticks_when_they_are_forced_on() {
    let mut game = TestGame::practice("[controls]\ntouch_sticks = true", MatchArgs::default());
    game.drag_mouse(RIGHT_THUMB, RIGHT_THUMB + FAR_UP);
    game.pass_ticks(15);
    assert_eq!(game.orb().launches, 0);
    game.drag_mouse(RIGHT_THUMB, RIGHT_THUMB - UP);
    game.until("a shot", |game| game.orb().launches == 1);
    assert_eq!(game.orb().aim, Angle::toward(Vec2::NEG_Y));
}

#[test]
fn a_finger_alone_types_a_name_plays_pauses_and_leaves() {
    let mut game = TestGame::launch();
    for words in ["Your name", "Shift", "J", "o", "é?!", "ñ", "Erase", "é", "Done", "Practice"] {
        game.tap(words);
    }
    game.until_phase(Phase::Lobby);
    assert_eq!(game.view().my_member().unwrap().name, "Joé");
    game.tap("Ready");
    game.until_phase(Phase::Play);

    // The thumb that was aiming is lifted under the menu.
    game.touch(1, Started, RIGHT_THUMB);
    game.swipe(PAUSE_BUTTON, PAUSE_BUTTON);
    game.touch(1, Ended, RIGHT_THUMB);
    game.tap("Resume");
    game.pass_ticks(15);
    assert_eq!(game.orb().launches, 0);
    game.swipe(PAUSE_BUTTON, PAUSE_BUTTON);
    game.tap("Leave");
    assert!(game.sees("Practice"));
}
