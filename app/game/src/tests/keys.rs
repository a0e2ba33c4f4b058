use bankshot_client::Status;
use bankshot_input::{DeviceEvent, Layout};
use bankshot_rules::{Phase, Stick};
use bankshot_setup::MatchArgs;
use glam::Vec2;
use miniquad::{KeyCode, KeyMods, MouseButton};

use super::rig::{Rig, key_down};

const AZERTY: &str = "²&é\"'(-è_çà)=azertyuiop^$*qsdfghjklmù<wxcvbn,;:!";
const DVORAK: &str = r"`1234567890[]',.pyfgcrl/=\aoeuidhtns-<;qjkxbmwvz";
const BEPO: &str = "$\"«»()@+-/*=%bépoè^vdljzwçauie,ctsrnmêàyx.k'qghf";

fn in_play() -> Rig {
    Rig::practice("", MatchArgs::default())
}

fn until_heading(rig: &mut Rig, way: Vec2) {
    rig.until(&format!("a heading of {way}"), |rig| rig.orb().movement == Stick::new(way));
}

#[test]
fn losing_the_focus_with_a_key_held_stops_the_orb() {
    let mut rig = in_play();
    // A letter and its arrow count as one key.
    rig.send([KeyCode::W, KeyCode::Up, KeyCode::D].map(key_down));
    until_heading(&mut rig, Vec2::ONE);
    rig.send([DeviceEvent::FocusLost]);
    until_heading(&mut rig, Vec2::ZERO);
    // miniquad never saw W come up, so it takes the next press for a repeat.
    let again = DeviceEvent::KeyDown { key: KeyCode::W, mods: KeyMods::default(), is_repeat: true };
    rig.send([DeviceEvent::FocusGained, again]);
    until_heading(&mut rig, Vec2::Y);
}

#[test]
fn a_click_within_one_frame_fires_once_and_one_on_a_menu_never_does() {
    let mut rig = in_play();
    rig.key(KeyCode::Escape);
    rig.click("Resume");
    rig.send([DeviceEvent::MouseDown, DeviceEvent::MouseUp].map(|it| it(MouseButton::Left)));
    rig.until("a shot", |rig| rig.orb().launches > 0);
    rig.pass_ticks(20);
    assert_eq!(rig.orb().launches, 1);
}

#[test]
fn a_bomb_goes_to_the_crosshair_and_no_farther_than_its_range() {
    let bomb = MatchArgs { weapon: Some("bomb".to_owned()), ..MatchArgs::default() };
    let mut rig = Rig::practice("", bomb);
    let pixel = |rig: &Rig, meters: f32| {
        let scene = rig.shell.app.visit().unwrap().scene();
        scene.world_to_screen(rig.orb().position + Vec2::X * meters)
    };
    for (away, reach) in [(3.0, 3.0), (25.0, 10.0)] {
        rig.send([DeviceEvent::MouseMoved(pixel(&rig, away))]);
        rig.until("the reach", |rig| rig.orb().reach.meters() == reach);
    }
}

#[test]
fn a_bow_that_is_drawn_when_the_focus_goes_is_let_down() {
    let bow = MatchArgs { weapon: Some("bow".to_owned()), ..MatchArgs::default() };
    let mut rig = Rig::practice("", bow);
    let release = DeviceEvent::MouseUp(MouseButton::Left);
    for (end, launches) in [(DeviceEvent::FocusLost, 0), (release, 1)] {
        rig.send([DeviceEvent::MouseDown(MouseButton::Left)]);
        rig.until("the draw", |rig| rig.orb().action.is_some());
        rig.send([end]);
        rig.until("the draw to end", |rig| rig.orb().action.is_none());
        assert_eq!(rig.orb().launches, launches);
    }
}

#[test]
fn on_any_layout_the_keys_in_the_wasd_positions_move_and_prompts_show_their_letters() {
    let mut rig = in_play();
    for (symbols, up, letters) in [
        (AZERTY, key_down(KeyCode::Z), "ZQSD"),
        (DVORAK, key_down(KeyCode::Comma), ",AOE"),
        (BEPO, DeviceEvent::UnnamedKeys(vec![KeyCode::W]), "ÉAUI"),
    ] {
        let layout = DeviceEvent::Layout(Layout::of_symbols(symbols.chars()));
        rig.send([layout, key_down(KeyCode::W), up]);
        until_heading(&mut rig, Vec2::Y);
        rig.send([DeviceEvent::FocusLost, DeviceEvent::FocusGained, key_down(KeyCode::W)]);
        until_heading(&mut rig, Vec2::ZERO);
        rig.key(KeyCode::Escape);
        assert!(rig.sees(letters), "{:?}", rig.words());
        rig.key(KeyCode::Escape);
    }
}

#[test]
fn where_keys_are_named_by_position_their_letters_are_learned_from_what_they_type() {
    let mut rig = in_play();
    for (key, character) in [(KeyCode::W, 'z'), (KeyCode::A, 'q')] {
        let text = DeviceEvent::Text { character, mods: KeyMods::default(), is_repeat: false };
        rig.send([key_down(key), text, DeviceEvent::KeyUp(key)]);
    }
    rig.key(KeyCode::Escape);
    assert!(rig.sees("ZQSD"), "{:?}", rig.words());
}

#[test]
fn a_shortcut_goes_by_its_letter_and_a_macs_arrow_types_nothing() {
    let mut rig = Rig::launch();
    rig.click("Join");
    rig.clipboard = "pasted".to_owned();
    let (ctrl, plain) = (KeyMods { ctrl: true, ..KeyMods::default() }, KeyMods::default());
    let shortcut = |key| DeviceEvent::KeyDown { key, mods: ctrl, is_repeat: false };
    // Dvorak has its V where a US keyboard has the period, and a K in place of the V.
    rig.send([DeviceEvent::Layout(Layout::of_positions(DVORAK.chars()))]);
    rig.send([KeyCode::V, KeyCode::Period].map(shortcut));
    let arrow = DeviceEvent::Text { character: '\u{f703}', mods: plain, is_repeat: false };
    rig.send([key_down(KeyCode::Right), arrow, DeviceEvent::KeyUp(KeyCode::Right)]);
    rig.clipboard.clear();
    rig.send([shortcut(KeyCode::I)]);
    assert_eq!(rig.clipboard, "pasted");
}

#[test]
fn the_pointer_is_confined_only_while_it_aims() {
    let mut rig = in_play();
    for (event, is_confined) in [
        (DeviceEvent::FocusLost, false),
        (DeviceEvent::FocusGained, true),
        (key_down(KeyCode::Escape), false),
    ] {
        rig.send([event]);
        assert_eq!(rig.shell.controls.aims_by_mouse(), is_confined);
    }
}

#[test]
fn a_bound_letter_is_its_command_on_a_page_and_text_in_a_field() {
    let (mut rig, _) = Rig::host(MatchArgs { min_players: Some(2), ..MatchArgs::default() });
    rig.type_text("ttry caf");
    rig.send([DeviceEvent::Accent('\u{301}')]);
    rig.type_text("e");
    rig.key(KeyCode::Enter);
    rig.until("the line", |rig| rig.sees("try café"));
    assert!(!rig.view().my_member().unwrap().is_ready);
    rig.key(KeyCode::Escape);
    rig.type_text("r");
    rig.until("readiness", |rig| rig.view().my_member().unwrap().is_ready);
}

#[test]
fn the_match_goes_on_while_the_hosts_window_is_held_or_minimized() {
    let game = MatchArgs { min_players: Some(2), duration: Some(3600), ..MatchArgs::default() };
    let (mut host, ticket) = Rig::host(game);
    let mut guest = Rig::join(ticket);
    guest.until_phase(Phase::Lobby);
    guest.type_text("r");
    host.type_text("r");
    guest.until("the match", |guest| {
        host.frame();
        [host.phase(), guest.phase()] == [Some(Phase::Play); 2]
    });

    // The host gets no frame for longer than anyone waits for a silent peer.
    let size = std::mem::replace(&mut host.size, Vec2::ONE);
    host.send([DeviceEvent::FocusLost]);
    let start = guest.orb().position;
    guest.hold(if start.x < 0.0 { KeyCode::D } else { KeyCode::A });
    guest.pass_ticks(210);
    let (me, position) = (guest.view().me, guest.orb().position);
    assert!(position != start);
    assert_eq!(guest.view().room.present().count(), 2);

    host.size = size;
    host.send([DeviceEvent::FocusGained]);
    assert_eq!(host.shell.app.visit().unwrap().session().status(), &Status::InRoom);
    host.until("the guest where they went", |host| {
        guest.frame();
        host.view().orb(me).unwrap().position.distance(guest.orb().position) < 0.5
    });
}
