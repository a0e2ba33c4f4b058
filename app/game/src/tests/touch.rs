use bankshot_input::{DeviceEvent, PadButton, PadId};
use bankshot_rules::{Angle, Phase, Stick};
use bankshot_setup::MatchArgs;
use glam::{Vec2, vec2};
use miniquad::TouchPhase::*;

use super::rig::Rig;

const LEFT_THUMB: Vec2 = vec2(200.0, 500.0);
const RIGHT_THUMB: Vec2 = vec2(1000.0, 480.0);
/// Just past a stick's rim, and well outside it.
const UP: Vec2 = vec2(0.0, -80.0);
const FAR_UP: Vec2 = vec2(0.0, -260.0);
const PAUSE_BUTTON: Vec2 = vec2(1240.0, 144.0);
const SWAP_BUTTON: Vec2 = vec2(1240.0, 484.0);

fn holding(weapon: &str) -> Rig {
    Rig::practice("", MatchArgs { weapon: Some(weapon.to_owned()), ..MatchArgs::default() })
}

#[test]
fn touch_fires_on_release_and_cancels_well_outside_the_stick() {
    let mut rig = holding("blaster");
    for (last, phase) in [(FAR_UP, Ended), (UP, Cancelled)] {
        rig.touch(1, Started, RIGHT_THUMB);
        rig.touch(1, Moved, RIGHT_THUMB + UP);
        rig.until("the aim", |rig| rig.orb().aim == Angle::toward(Vec2::Y));
        rig.touch(1, phase, RIGHT_THUMB + last);
        rig.pass_ticks(15);
        assert_eq!(rig.orb().launches, 0, "{phase:?}");
    }
    // A thumb that strays and comes back still fires, while the other one runs.
    rig.touch(7, Started, LEFT_THUMB);
    rig.touch(7, Moved, LEFT_THUMB + UP);
    rig.touch(1, Started, RIGHT_THUMB);
    rig.touch(1, Moved, RIGHT_THUMB + FAR_UP);
    rig.touch(1, Ended, RIGHT_THUMB + vec2(-80.0, 0.0));
    rig.until("a shot", |rig| rig.orb().launches > 0);
    rig.pass_ticks(15);
    let orb = rig.orb();
    assert_eq!((orb.launches, orb.aim), (1, Angle::toward(Vec2::NEG_X)));
    assert_eq!(orb.movement, Stick::new(Vec2::Y));
}

#[test]
fn a_thumb_draws_a_bow_and_lifting_it_shoots_once_or_lets_it_down() {
    let mut rig = holding("bow");
    for (last, launches) in [(FAR_UP, 0), (UP, 1)] {
        rig.touch(1, Started, RIGHT_THUMB);
        rig.touch(1, Moved, RIGHT_THUMB + UP);
        rig.until("the draw", |rig| rig.orb().action.is_some());
        rig.touch(1, Ended, RIGHT_THUMB + last);
        rig.until("the draw to end", |rig| rig.orb().action.is_none());
        rig.pass_ticks(30);
        assert_eq!(rig.orb().launches, launches);
    }
}

#[test]
fn a_bomb_goes_as_far_as_the_stick_was_tilted() {
    let mut rig = holding("bomb");
    let radius = rig.view().content().tuning.handling.touch.radius;
    rig.swipe(RIGHT_THUMB, RIGHT_THUMB + Vec2::X * radius / 2.0);
    rig.until("a throw", |rig| rig.orb().launches == 1);
    assert_eq!(rig.orb().reach.meters(), 5.0);
}

#[test]
fn the_swap_button_the_wheel_and_y_each_change_weapons() {
    let portals = MatchArgs { mode: Some("portals".to_owned()), ..MatchArgs::default() };
    let mut rig = Rig::practice("", portals);
    rig.plug(PadId(0));
    rig.swipe(LEFT_THUMB, LEFT_THUMB);
    let swaps: [fn(&mut Rig); 3] = [
        |rig| rig.swipe(SWAP_BUTTON, SWAP_BUTTON),
        |rig| rig.send([1.0; 5].map(DeviceEvent::Wheel)),
        |rig| rig.press(PadId(0), PadButton::North),
    ];
    for swap in swaps {
        let next = |rig: &Rig| rig.orb().next_weapon(rig.view().content());
        rig.until("free hands", |rig| next(rig).is_some() && rig.orb().action.is_none());
        let wanted = next(&rig);
        swap(&mut rig);
        rig.until("the next weapon", |rig| Some(rig.orb().weapon) == wanted);
    }
    assert_eq!(rig.orb().launches, 0);
}

#[test]
fn a_mouse_works_the_sticks_when_they_are_forced_on() {
    let mut rig = Rig::practice("[controls]\ntouch_sticks = true", MatchArgs::default());
    rig.drag_mouse(RIGHT_THUMB, RIGHT_THUMB + FAR_UP);
    rig.pass_ticks(15);
    assert_eq!(rig.orb().launches, 0);
    rig.drag_mouse(RIGHT_THUMB, RIGHT_THUMB - UP);
    rig.until("a shot", |rig| rig.orb().launches == 1);
    assert_eq!(rig.orb().aim, Angle::toward(Vec2::NEG_Y));
}

#[test]
fn a_finger_alone_types_a_name_plays_pauses_and_leaves() {
    let mut rig = Rig::launch();
    for words in ["Your name", "Shift", "J", "o", "é?!", "ñ", "Erase", "é", "Done", "Practice"] {
        rig.tap(words);
    }
    rig.until_phase(Phase::Lobby);
    assert_eq!(rig.view().my_member().unwrap().name, "Joé");
    rig.tap("Ready");
    rig.until_phase(Phase::Play);

    // The thumb that was aiming is lifted under the menu.
    rig.touch(1, Started, RIGHT_THUMB);
    rig.swipe(PAUSE_BUTTON, PAUSE_BUTTON);
    rig.touch(1, Ended, RIGHT_THUMB);
    rig.tap("Resume");
    rig.pass_ticks(15);
    assert_eq!(rig.orb().launches, 0);
    rig.swipe(PAUSE_BUTTON, PAUSE_BUTTON);
    rig.tap("Leave");
    assert!(rig.sees("Practice"));
}
