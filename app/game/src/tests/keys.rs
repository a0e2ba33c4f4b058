use bankshot_client::Status;
use bankshot_input::{DeviceEvent, KeyboardLayout};
use bankshot_rules::{MoveStick, Phase};
use bankshot_setup::MatchArgs;
use glam::Vec2;
use miniquad::{KeyCode, KeyMods, MouseButton};

use super::test_game::{TestGame, key_down};

const AZERTY: &str = "²&é\"'(-è_çà)=azertyuiop^$*qsdfghjklmù<wxcvbn,;:!";
const DVORAK: &str = r"`1234567890[]',.pyfgcrl/=\aoeuidhtns-<;qjkxbmwvz";
const BEPO: &str = "$\"«»()@+-/*=%bépoè^vdljzwçauie,ctsrnmêàyx.k'qghf";

fn in_play() -> TestGame {
    TestGame::practice("", MatchArgs::default())
}

fn until_heading(game: &mut TestGame, way: Vec2) {
    game.until(&format!("a heading of {way}"), |game| game.orb().movement == MoveStick::new(way));
}

#[test]
fn losing_the_focus_with_a_key_held_stops_the_orb() {
    let mut game = in_play();
    // A letter and its arrow count as one key.
    game.send([KeyCode::W, KeyCode::Up, KeyCode::D].map(key_down));
    until_heading(&mut game, Vec2::ONE);
    game.send([DeviceEvent::FocusLost]);
    until_heading(&mut game, Vec2::ZERO);
    // miniquad never saw W come up, so it takes the next press for a repeat.
    let again = DeviceEvent::KeyDown { key: KeyCode::W, mods: KeyMods::default(), is_repeat: true };
    game.send([DeviceEvent::FocusGained, again]);
    until_heading(&mut game, Vec2::Y);
}

#[test]
fn a_click_within_one_frame_fires_once_and_one_on_a_menu_never_does() {
    let mut game = in_play();
    game.key(KeyCode::Escape);
    game.click("Resume");
    game.send([DeviceEvent::MouseDown, DeviceEvent::MouseUp].map(|it| it(MouseButton::Left)));
    game.until("a shot", |game| game.orb().launches > 0);
    game.pass_ticks(20);
    assert_eq!(game.orb().launches, 1);
}

#[test]
fn a_bomb_goes_to_the_crosshair_and_no_farther_than_its_range() {
    let bomb = MatchArgs { weapon: Some("bomb".to_owned()), ..MatchArgs::default() };
    let mut game = TestGame::practice("", bomb);
    let pixel = |game: &TestGame, meters: f32| {
        let scene = &game.runner.app.room().unwrap().scene;
        scene.world_to_screen(game.orb().position + Vec2::X * meters)
    };
    for (away, reach) in [(3.0, 3.0), (25.0, 10.0)] {
        game.send([DeviceEvent::MouseMoved(pixel(&game, away))]);
        game.until("the reach", |game| game.orb().reach.meters() == reach);
    }
}

#[test]
fn a_bow_that_is_drawn_when_the_focus_goes_is_let_down() {
    let bow = MatchArgs { weapon: Some("bow".to_owned()), ..MatchArgs::default() };
    let mut game = TestGame::practice("", bow);
    let release = DeviceEvent::MouseUp(MouseButton::Left);
    for (end, launches) in [(DeviceEvent::FocusLost, 0), (release, 1)] {
        game.send([DeviceEvent::MouseDown(MouseButton::Left)]);
        game.until("the draw", |game| game.orb().action.is_some());
        game.send([end]);
        game.until("the draw to end", |game| game.orb().action.is_none());
        assert_eq!(game.orb().launches, launches);
    }
}

#[test]
fn on_any_layout_the_keys_in_the_wasd_positions_move_and_prompts_show_their_letters() {
    let mut game = in_play();
    for (symbols, up, letters) in [
        (AZERTY, key_down(KeyCode::Z), "ZQSD"),
        (DVORAK, key_down(KeyCode::Comma), ",AOE"),
        (BEPO, DeviceEvent::UnnamedKeys(vec![KeyCode::W]), "ÉAUI"),
    ] {
        let layout = DeviceEvent::Layout(KeyboardLayout::of_symbols(symbols.chars()));
        game.send([layout, key_down(KeyCode::W), up]);
        until_heading(&mut game, Vec2::Y);
        game.send([DeviceEvent::FocusLost, DeviceEvent::FocusGained, key_down(KeyCode::W)]);
        until_heading(&mut game, Vec2::ZERO);
        game.key(KeyCode::Escape);
        assert!(game.sees(letters), "{:?}", game.words());
        game.key(KeyCode::Escape);
    }
}

#[test]
fn where_keys_are_named_by_position_their_letters_are_learned_from_what_they_type() {
    let mut game = in_play();
    for (key, character) in [(KeyCode::W, 'z'), (KeyCode::A, 'q')] {
        let text = DeviceEvent::Text { character, mods: KeyMods::default(), is_repeat: false };
        game.send([key_down(key), text, DeviceEvent::KeyUp(key)]);
    }
    game.key(KeyCode::Escape);
    assert!(game.sees("ZQSD"), "{:?}", game.words());
}

#[test]
fn a_shortcut_goes_by_its_letter_and_a_macs_arrow_types_nothing() {
    let mut game = TestGame::launch();
    game.click("Join");
    game.clipboard = "pasted".to_owned();
    let (ctrl, plain) = (KeyMods { ctrl: true, ..KeyMods::default() }, KeyMods::default());
    let shortcut = |key| DeviceEvent::KeyDown { key, mods: ctrl, is_repeat: false };
    // Dvorak has its V where a US keyboard has the period, and a K in place of the V.
    game.send([DeviceEvent::Layout(KeyboardLayout::of_positions(DVORAK.chars()))]);
    game.send([KeyCode::V, KeyCode::Period].map(shortcut));
    let arrow = DeviceEvent::Text { character: '\u{f703}', mods: plain, is_repeat: false };
    game.send([key_down(KeyCode::Right), arrow, DeviceEvent::KeyUp(KeyCode::Right)]);
    game.clipboard.clear();
    game.send([shortcut(KeyCode::I)]);
    assert_eq!(game.clipboard, "pasted");
}

#[test]
fn the_pointer_is_confined_only_while_it_aims() {
    let mut game = in_play();
    for (event, is_confined) in [
        (DeviceEvent::FocusLost, false),
        (DeviceEvent::FocusGained, true),
        (key_down(KeyCode::Escape), false),
    ] {
        game.send([event]);
        assert_eq!(game.runner.app.state.controls.aims_by_mouse(), is_confined);
    }
}

#[test]
fn a_bound_letter_is_its_command_on_a_page_and_text_in_a_field() {
    let (mut game, _) = TestGame::host(MatchArgs { min_players: Some(2), ..MatchArgs::default() });
    game.type_text("ttry caf");
    game.send([DeviceEvent::Accent('\u{301}')]);
    game.type_text("e");
    game.key(KeyCode::Enter);
    game.until("the line", |game| game.sees("try café"));
    assert!(!game.view().my_member().unwrap().is_ready);
    game.key(KeyCode::Escape);
    game.type_text("r");
    game.until("readiness", |game| game.view().my_member().unwrap().is_ready);
}

#[test]
fn the_match_goes_on_while_the_hosts_window_is_held_or_minimized() {
    let args = MatchArgs { min_players: Some(2), duration: Some(3600), ..MatchArgs::default() };
    let (mut host, ticket) = TestGame::host(args);
    let mut guest = TestGame::join(ticket);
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
    assert_eq!(host.runner.app.room().unwrap().session.client().status(), &Status::InRoom);
    host.until("the guest where they went", |host| {
        guest.frame();
        host.view().orb(me).unwrap().position.distance(guest.orb().position) < 0.5
    });
}
