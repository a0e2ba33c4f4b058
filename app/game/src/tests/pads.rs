use bankshot_input::{Brand, DeviceEvent, PadButton, PadEvent, PadId, Side};
use bankshot_rules::{Angle, Phase, Stick};
use bankshot_setup::MatchArgs;
use glam::{Vec2, vec2};

use super::rig::Rig;

const PAD: PadId = PadId(0);

fn in_play() -> Rig {
    let mut rig = Rig::practice("", MatchArgs::default());
    rig.plug(PAD);
    rig
}

#[test]
fn a_pad_alone_gets_from_launch_to_a_rematch() {
    let mut rig = Rig::launch_for_matches_of(3);
    rig.plug(PAD);
    rig.choose(PAD, "Practice");
    rig.until_phase(Phase::Lobby);
    let map = rig.view().room.settings.map;
    rig.press(PAD, PadButton::South);
    rig.until_phase(Phase::Play);
    let round = rig.view().room.round;

    rig.tilt(PAD, Side::Right, Vec2::Y);
    rig.pad(PAD, PadEvent::Down(PadButton::RightTrigger));
    rig.until_phase(Phase::Results);
    rig.pad(PAD, PadEvent::Up(PadButton::RightTrigger));
    rig.until("the vote to open", |rig| rig.view().phase_age() > 0.5);
    rig.choose(PAD, "Rematch");
    rig.until("the vote", |rig| rig.view().my_member().unwrap().vote == Some(0));
    rig.until_phase(Phase::Lobby);
    rig.press(PAD, PadButton::Start);
    rig.until_phase(Phase::Play);
    assert_eq!((rig.view().room.round, rig.view().room.settings.map), (round + 1, map));
}

#[test]
fn sticks_steer_outside_their_dead_zone_and_a_trigger_fires_with_a_rumble() {
    let mut rig = in_play();
    rig.tilt(PAD, Side::Right, Vec2::NEG_Y);
    rig.tilt(PAD, Side::Left, Vec2::X);
    rig.until("a full run", |rig| rig.orb().movement == Stick::new(Vec2::X));
    assert_eq!(rig.orb().aim, Angle::toward(Vec2::NEG_Y));

    rig.tilt(PAD, Side::Left, vec2(0.13, -0.13));
    // Let go, it springs past its center.
    rig.tilt(PAD, Side::Right, vec2(0.0, 0.3));
    rig.until("a stop", |rig| rig.orb().movement == Stick::default());
    assert_eq!(rig.orb().aim, Angle::toward(Vec2::NEG_Y));

    assert_eq!(rig.shell.controls.take_rumbles().count(), 0);
    rig.press(PAD, PadButton::RightBumper);
    rig.until("a shot", |rig| rig.orb().launches == 1);
    rig.until("a rumble", |rig| rig.shell.controls.take_rumbles().any(|(pad, _)| pad == PAD));
}

#[test]
fn aim_assist_bends_a_near_miss_toward_an_enemy_unless_it_is_switched_off() {
    for (settings, error) in [("", 4.5), ("controls.aim_assist = false", 6.0)] {
        let open_room = MatchArgs { map: Some("cell".to_owned()), ..MatchArgs::default() };
        let mut rig = Rig::practice(settings, open_room);
        rig.plug(PAD);
        rig.press(PAD, PadButton::South);
        let me = rig.view().me;
        let guest = |rig: &Rig| rig.view().orbs.iter().find(|orb| orb.player != me).copied();
        rig.until("a second orb", |rig| guest(rig).is_some_and(|orb| orb.is_alive()));
        let straight = Angle::toward(rig.orb().position - guest(&rig).unwrap().position);
        rig.tilt(PAD, Side::Right, straight.turned(6f32.to_radians()).direction());
        rig.until(&format!("an error of {error}°"), |rig| {
            (straight.turn_to(guest(rig).unwrap().aim).to_degrees() - error).abs() < 0.3
        });
    }
}

#[test]
fn a_pad_that_is_plugged_in_mid_match_joins_and_one_that_is_pulled_is_waited_for() {
    let mut rig = in_play();
    rig.tilt(PAD, Side::Left, Vec2::Y);
    rig.until("a run", |rig| rig.orb().movement == Stick::new(Vec2::Y));

    rig.pad(PAD, PadEvent::Disconnected);
    assert!(rig.sees("Paused") && rig.sees("Gamepad disconnected"), "{:?}", rig.words());
    rig.plug(PAD);
    rig.press(PAD, PadButton::Start);
    assert!(!rig.sees("Paused"));
    rig.until("a stop", |rig| rig.orb().movement == Stick::default());
    rig.tilt(PAD, Side::Left, Vec2::NEG_X);
    rig.until("a run", |rig| rig.orb().movement == Stick::new(Vec2::NEG_X));
}

#[test]
fn a_pad_does_nothing_to_a_window_without_the_focus() {
    let mut rig = in_play();
    rig.tilt(PAD, Side::Left, Vec2::Y);
    rig.until("a run", |rig| rig.orb().movement == Stick::new(Vec2::Y));
    rig.send([DeviceEvent::FocusLost]);
    rig.press(PAD, PadButton::View);
    rig.until("a stop", |rig| rig.orb().movement == Stick::default());
    assert!(!rig.sees("Paused"));
}

#[test]
fn prompts_follow_the_device_in_use_and_a_jolted_mouse_does_not_take_over() {
    let mut rig = in_play();
    rig.tilt(PAD, Side::Left, Vec2::X);
    rig.send([DeviceEvent::MouseMoved(Vec2::ZERO)]);
    rig.until("a run", |rig| rig.orb().movement == Stick::new(Vec2::X));
    rig.tilt(PAD, Side::Left, Vec2::ZERO);

    rig.press(PAD, PadButton::View);
    assert!(rig.sees("RT") && !rig.sees("WASD"), "{:?}", rig.words());
    rig.pad(PadId(1), PadEvent::Connected(Brand::PlayStation));
    rig.press(PadId(1), PadButton::Down);
    assert!(rig.sees("R2") && !rig.sees("RT"));
    rig.send([DeviceEvent::MouseMoved(vec2(50.0, 50.0))]);
    assert!(rig.sees("WASD") && !rig.sees("R2"));
}

#[test]
fn a_pad_types_with_the_on_screen_keyboard() {
    let mut rig = Rig::launch();
    rig.plug(PAD);
    rig.choose(PAD, "Your name");
    // From q: down to a, which is then erased, and round the edge to Shift and back.
    use PadButton::*;
    for button in [Down, South, West, Down, Down, South, Up, Up, South, North, Left, Up, South] {
        rig.press(PAD, button);
    }
    rig.press(PAD, Start);
    assert_eq!(rig.shell.app.chosen().name, "A p");
    assert!(!rig.sees("Done"));
}
