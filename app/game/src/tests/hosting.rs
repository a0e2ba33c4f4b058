use bankshot_discovery::HostingOptions;
use bankshot_session::SessionPlan;
use bankshot_setup::{MatchArgs, RoomPurpose};
use miniquad::KeyCode::Enter;

use super::test_game::TestGame;

#[test]
fn the_host_screen_starts_on_private_and_then_on_the_last_choice() {
    let host_by_enter = |settings: &str| {
        let mut game = TestGame::open(settings, |_, _| None);
        game.click("Host");
        game.key(Enter);
        game.until("the lobby", |game| game.sees("It reaches only this computer"));
        game
    };
    assert!(host_by_enter("").sees("PRIVATE ROOM"));

    let mut game = TestGame::launch();
    game.click("Host");
    game.click("Local network");
    assert!(game.saved_settings().contains("visibility = \"local\""));
    assert!(host_by_enter(&game.saved_settings()).sees("LISTED ON YOUR NETWORK"));
}

#[test]
fn the_host_screen_says_whether_strangers_will_see_the_address() {
    let mut game = TestGame::launch();
    game.click("Host");
    assert!(game.words().iter().any(|words| words.contains("see no address")));

    let mut game = TestGame::launch();
    game.click("Settings");
    game.click("Direct paths to strangers");
    let mut game = TestGame::open(&game.saved_settings(), |_, _| None);
    game.click("Host");
    assert!(game.words().iter().any(|words| words.contains("learn your IP address")));
}

#[test]
fn the_invite_says_who_can_reach_the_room() {
    let (mut game, _) = TestGame::host(MatchArgs::default());
    game.click("Invite");
    game.until("the invite", |game| game.sees("Invite friends"));
    assert!(game.sees("It reaches only this computer"), "{:?}", game.words());
    assert!(game.sees("The room is private: only one of these lets anyone in."));
}

#[test]
fn two_whom_quick_match_left_hosting_alone_end_in_one_room() {
    let mut rigs = [(); 2].map(|()| {
        TestGame::open("", |setup, loaded| {
            let room = MatchArgs::default().room(&loaded.content, RoomPurpose::Practice).unwrap();
            Some(SessionPlan::Host {
                room,
                options: HostingOptions::quick_match(setup.net.options(None)),
            })
        })
    });
    let [ada, bo] = &mut rigs;
    let has_company =
        |game: &TestGame| game.phase().is_some() && game.view().room.present().count() == 2;
    ada.until("company", |ada| {
        bo.frame();
        has_company(ada) && has_company(bo)
    });
    assert_eq!(rigs.iter().filter(|game| game.sees("Quick Match found other players")).count(), 1);
}
