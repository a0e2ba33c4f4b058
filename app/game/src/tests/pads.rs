use bankshot_input::{DeviceEvent, PadBrand, PadButton, PadEvent, PadId, StickSide};
use bankshot_rules::{Angle, MoveStick, Phase};
use bankshot_setup::MatchArgs;
use glam::{Vec2, vec2};

use super::test_game::TestGame;

const PAD: PadId = PadId(0);

fn in_play() -> TestGame {
    let mut game = TestGame::practice("", MatchArgs::default());
    game.plug(PAD);
    game
}

#[test]
fn a_pad_alone_gets_from_launch_to_a_rematch() {
    let mut game = TestGame::launch_for_matches_of(3);
    game.plug(PAD);
    game.choose(PAD, "Practice");
    game.until_phase(Phase::Lobby);
    let map = game.view().room.settings.map;
    game.press(PAD, PadButton::South);
    game.until_phase(Phase::Play);

    game.tilt(PAD, StickSide::Right, Vec2::Y);
    game.pad(PAD, PadEvent::Down(PadButton::RightTrigger));
    game.until_phase(Phase::Results);
    game.pad(PAD, PadEvent::Up(PadButton::RightTrigger));
    game.until("the vote to open", |game| game.view().phase_age() > 0.5);
    game.choose(PAD, "Rematch");
    game.until("the vote", |game| game.view().my_member().unwrap().vote == Some(0));
    game.until_phase(Phase::Lobby);
    game.press(PAD, PadButton::Start);
    game.until_phase(Phase::Play);
    assert_eq!((game.view().room.matches_played, game.view().room.settings.map), (1, map));
}

#[test]
fn sticks_steer_outside_their_dead_zone_and_a_trigger_fires_with_a_rumble() {
    let mut game = in_play();
    game.tilt(PAD, StickSide::Right, Vec2::NEG_Y);
    game.tilt(PAD, StickSide::Left, Vec2::X);
    game.until("a full run", |game| game.orb().movement == MoveStick::new(Vec2::X));
    assert_eq!(game.orb().aim, Angle::toward(Vec2::NEG_Y));

    game.tilt(PAD, StickSide::Left, vec2(0.13, -0.13));
    // Let go, it springs past its center.
    game.tilt(PAD, StickSide::Right, vec2(0.0, 0.3));
    game.until("a stop", |game| game.orb().movement == MoveStick::default());
    assert_eq!(game.orb().aim, Angle::toward(Vec2::NEG_Y));

    assert_eq!(game.runner.app.state.controls.take_rumbles().count(), 0);
    game.press(PAD, PadButton::RightBumper);
    game.until("a shot", |game| game.orb().launches == 1);
    game.until("a rumble", |game| {
        game.runner.app.state.controls.take_rumbles().any(|(pad, _)| pad == PAD)
    });
}

#[test]
fn aim_assist_bends_a_near_miss_toward_an_enemy_unless_it_is_switched_off() {
    for (settings, error) in [("", 4.5), ("controls.aim_assist = false", 6.0)] {
        let open_room = MatchArgs { map: Some("cell".to_owned()), ..MatchArgs::default() };
        let mut game = TestGame::practice(settings, open_room);
        game.plug(PAD);
        game.press(PAD, PadButton::South);
        let me = game.view().me;
        let guest = |game: &TestGame| game.view().orbs.iter().find(|orb| orb.player != me).copied();
        game.until("a second orb", |game| guest(game).is_some_and(|orb| orb.is_alive()));
        let straight = Angle::toward(game.orb().position - guest(&game).unwrap().position);
        game.tilt(PAD, StickSide::Right, straight.turned(6f32.to_radians()).direction());
        game.until(&format!("an error of {error}°"), |game| {
            (straight.turn_to(guest(game).unwrap().aim).to_degrees() - error).abs() < 0.3
        });
    }
}

#[test]
fn a_pad_that_is_plugged_in_mid_match_joins_and_one_that_is_pulled_is_waited_for() {
    let mut game = in_play();
    game.tilt(PAD, StickSide::Left, Vec2::Y);
    game.until("a run", |game| game.orb().movement == MoveStick::new(Vec2::Y));

    game.pad(PAD, PadEvent::Disconnected);
    assert!(game.sees("Paused") && game.sees("Gamepad disconnected"), "{:?}", game.words());
    game.plug(PAD);
    game.press(PAD, PadButton::Start);
    assert!(!game.sees("Paused"));
    game.until("a stop", |game| game.orb().movement == MoveStick::default());
    game.tilt(PAD, StickSide::Left, Vec2::NEG_X);
    game.until("a run", |game| game.orb().movement == MoveStick::new(Vec2::NEG_X));
}

#[test]
fn a_pad_does_nothing_to_a_window_without_the_focus() {
    let mut game = in_play();
    game.tilt(PAD, StickSide::Left, Vec2::Y);
    game.until("a run", |game| game.orb().movement == MoveStick::new(Vec2::Y));
    game.send([DeviceEvent::FocusLost]);
    game.press(PAD, PadButton::View);
    game.until("a stop", |game| game.orb().movement == MoveStick::default());
    assert!(!game.sees("Paused"));
}

#[test]
fn prompts_follow_the_device_in_use_and_a_jolted_mouse_does_not_take_over() {
    let mut game = in_play();
    game.tilt(PAD, StickSide::Left, Vec2::X);
    game.send([DeviceEvent::MouseMoved(Vec2::ZERO)]);
    game.until("a run", |game| game.orb().movement == MoveStick::new(Vec2::X));
    game.tilt(PAD, StickSide::Left, Vec2::ZERO);

    game.press(PAD, PadButton::View);
    assert!(game.sees("RT") && !game.sees("WASD"), "{:?}", game.words());
    game.pad(PadId(1), PadEvent::Connected(PadBrand::PlayStation));
    game.press(PadId(1), PadButton::Down);
    assert!(game.sees("R2") && !game.sees("RT"));
    game.send([DeviceEvent::MouseMoved(vec2(50.0, 50.0))]);
    assert!(game.sees("WASD") && !game.sees("R2"));
}

#[test]
fn a_pad_types_with_the_on_screen_keyboard() {
    let mut game = TestGame::launch();
    game.plug(PAD);
    game.choose(PAD, "Your name");
    // From q: down to a, which is then erased, and round the edge to Shift and back.
    use PadButton::*;
    for button in [Down, South, West, Down, Down, South, Up, Up, South, North, Left, Up, South] {
        game.press(PAD, button);
    }
    game.press(PAD, Start);
    assert_eq!(game.runner.app.chosen().name, "A p");
    assert!(!game.sees("Done"));
}
