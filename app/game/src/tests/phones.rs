//! Phones as controllers, and what else a page asks of the screens.

use std::net::TcpListener;

use bankshot_input::{PadButton, PadId};
use bankshot_rules::{Phase, Settings};
use bankshot_setup::MatchArgs;
use bankshot_ui::KeyboardCloseReason;
use bankshot_window::Application;

use super::{pages::faults_at_every_size, test_game::TestGame};

const PAD: PadId = PadId(0);

#[test]
fn with_no_site_the_lobby_and_the_invite_say_how_to_get_one() {
    let mut game = TestGame::launch();
    game.click("Practice");
    game.until_phase(Phase::Lobby);
    game.click("Phones");
    assert!(game.reads("Publish the site as docs/web.md describes"));
    assert!(!game.runner.app.room().unwrap().session.is_host());

    let (mut host, _) = TestGame::host(MatchArgs::default());
    host.click("Invite");
    assert!(host.reads("see docs/web.md"));
}

#[test]
fn a_couch_goes_online_with_its_pads_and_settings_and_its_screen_follows_a_phone() {
    let silent_relay = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut couch = TestGame::launch();
    let net = &mut couch.runner.app.state.setup.net;
    net.site = "https://bankshot.example/".parse().ok();
    net.relay = format!("http://{}", silent_relay.local_addr().unwrap()).parse().ok();
    couch.click("Practice");
    couch.until_phase(Phase::Lobby);
    couch.plug(PAD);
    couch.press(PAD, PadButton::South);
    couch.click("Add bot");
    couch.until("a guest and a fourth bot", |game| game.view().room.members.len() == 6);
    let chosen = |game: &TestGame| Settings { random_seed: 0, ..game.view().room.settings };
    let settings = chosen(&couch);

    couch.click("Phones");
    couch.until("the same couch, online", |game| {
        game.sees("Copy link") && game.view().is_shared() && game.view().room.members.len() == 6
    });
    assert_eq!(chosen(&couch), settings);
    assert_eq!(faults_at_every_size(&mut couch), Vec::<String>::new());
    couch.click("Copy link");
    let owner = couch.view().me;
    assert!(couch.clipboard.ends_with(&format!("&controller={}", owner.0)));

    let ticket = couch.runner.app.room().unwrap().session.invite().unwrap().ticket.clone();
    let mut phone = TestGame::join_as_controller(ticket, owner);
    couch.click("Back");
    couch.until("the phone", |couch| {
        phone.frame();
        couch.view().room.members.iter().any(|member| member.screen_of == Some(owner))
    });
    couch.click("Start now");
    couch.until("play", |couch| {
        phone.frame();
        couch.phase() == Some(Phase::Play) && phone.sees("Watch the big screen")
    });
    assert_eq!(couch.view().screen_orbs().count(), 3);
    assert!(couch.view().screen_orbs().any(|orb| orb.player == phone.view().me));

    drop(couch);
    phone.until("an arena of its own", |phone| !phone.sees("Watch the big screen"));
    assert_eq!(phone.phase(), Some(Phase::Play));
}

#[test]
fn the_systems_keyboard_replaces_a_fields_text_within_its_limit() {
    let mut game = TestGame::launch();
    game.runner.interface.has_system_keyboard = true;
    game.tap("Your name");
    assert!(!game.sees("Done"), "the game's own keyboard stays down");
    let keyboard = game.runner.interface.system_keyboard.as_mut().unwrap();
    keyboard.set_typed("Ж".repeat(99));
    keyboard.end(KeyboardCloseReason::Submitted);
    game.settle();
    assert!(game.runner.interface.system_keyboard.is_none());
    assert_eq!(game.runner.app.chosen().name, "Ж".repeat(bankshot_rules::MAX_NAME_CHARS));
}

#[test]
fn hiding_the_window_pauses_an_offline_match() {
    let mut game = TestGame::practice("", MatchArgs::default());
    game.runner.app.on_hidden();
    game.settle();
    assert!(game.sees("Paused"));
}
